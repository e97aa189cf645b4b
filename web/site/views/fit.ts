import { html, nothing, type TemplateResult } from "lit";
import { rounded } from "../numbers.js";
import { adviceOn } from "../state/advice.js";
import type { Fit, Fitter } from "../state/fitter.js";
import type { Playground } from "../state/playground.js";
import { STRINGS } from "../strings.js";

const TEXT = STRINGS.fit;

/** How the fit stands, its main numbers, and any advice on it. */
export function fitView(playground: Playground): TemplateResult {
  const { dataset, fitter } = playground;
  const { fit, phase } = fitter;
  const canResume = phase === "unconverged" && fit?.solution.report.status === "limit";
  const advice = fit ? adviceOn(fit, dataset) : [];
  return html`
    <section class="fit" aria-label=${TEXT.title}>
      <p class="status" role="status">${status(fitter)}</p>
      ${canResume ? html`<button @click=${() => playground.keepTraining()}>${TEXT.resume}</button>` : nothing}
      ${phase === "failed" ? html`<p class="notice failure" role="alert">${fitter.failure}</p>` : nothing}
      ${fit ? readouts(fit) : nothing}
      ${advice.map((sentence) => html`<p class="notice warning of-fit">${sentence}</p>`)}
    </section>
  `;
}

function status({ fit, phase }: Fitter): string {
  return phase === "converged" ? TEXT.converged(fit?.solution.report.iterations ?? 0) : TEXT[phase];
}

function readouts({ solution, support, options }: Fit): TemplateResult {
  const { margin, counts, bias, biasInterval, normW } = solution;
  const [low, high] = biasInterval.map((end) => rounded(end));
  // Only a positive semidefinite kernel has a feature space for w to lie in.
  const hasW = options.kernel !== "sigmoid" && !(options.kernel === "poly" && options.coef0 < 0);
  const rows = [
    [TEXT.errors, TEXT.share(margin.filter((value) => value <= 0).length, margin.length)],
    [TEXT.supportVectors, TEXT.share(support.length, margin.length)],
    [TEXT.normW, hasW ? rounded(normW) : TEXT.noW],
    [TEXT.bias, counts.free > 0 || low === high ? rounded(bias) : TEXT.biasInterval(low, high)],
  ];
  return html`<dl class="of-fit">
    ${rows.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}
