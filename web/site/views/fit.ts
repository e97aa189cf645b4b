import { html, nothing, type TemplateResult } from "lit";
import { rounded } from "../numbers.js";
import type { Fit, Fitter } from "../state/fitter.js";
import type { Playground } from "../state/playground.js";
import { STRINGS } from "../strings.js";

const TEXT = STRINGS.fit;

/** How the fit stands, its main numbers, and whatever the library has to say about it. */
export function fitView(playground: Playground): TemplateResult {
  const { fitter } = playground;
  const { fit, phase } = fitter;
  const canResume = phase === "unconverged" && fit?.solution.report.status === "limit";
  return html`
    <section class="fit" aria-label=${TEXT.title}>
      <p class="status" role="status">${status(fitter)}</p>
      ${canResume ? html`<button @click=${() => playground.keepTraining()}>${TEXT.resume}</button>` : nothing}
      ${phase === "failed" ? html`<p class="notice failure" role="alert">${fitter.failure}</p>` : nothing}
      ${fit ? readouts(fit) : nothing}
      ${fit?.warnings.map((warning) => html`<p class="notice warning of-fit">${warning}</p>`)}
    </section>
  `;
}

function status({ fit, phase }: Fitter): string {
  return phase === "converged" ? TEXT.converged(fit?.solution.report.iterations ?? 0) : TEXT[phase];
}

function readouts({ solution, support }: Fit): TemplateResult {
  const { margin, counts, bias, biasInterval, normW } = solution;
  const [low, high] = biasInterval.map((end) => rounded(end));
  const rows = [
    [TEXT.errors, TEXT.share(margin.filter((value) => value <= 0).length, margin.length)],
    [TEXT.supportVectors, TEXT.share(support.length, margin.length)],
    [TEXT.normW, rounded(normW)],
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
