/** What a figure must say whichever parts its author chose: what was refused, and why there is no final fit. */
import { html, nothing } from "lit/html.js";
import { SvmError } from "../api/index.js";
import type { Markup } from "./parts/part.js";
import type { Figure } from "./state/figure.js";
import { explain, type Sentence } from "./text/trouble.js";
import { WORDS } from "./words/index.js";

/** The price that is offered in place of an impossible hard margin. */
const SOFT_PRICE = 100;

/** The bad attributes, and the data that could not be loaded. */
export function refusalsView(figure: Figure, problems: readonly Sentence[]): Markup {
  const { data, dataset, language } = figure;
  const { dismiss, problems: words } = WORDS[language];
  const failure = html`<p class="notice failure">
    <span>${explain(data.failure, language)} ${dataset ? words.unchanged : nothing}</span>
    ${dataset ? html`<button @click=${() => data.dismissFailure()}>${dismiss}</button>` : nothing}
  </p>`;
  return html`<div class="refusals" role="alert">
    ${problems.map((tell) => html`<p class="notice failure">${tell(language)}</p>`)} ${data.failure ? failure : nothing}
  </div>`;
}

/** Why the solver gave no fit or stopped short, with the way on. */
export function setbackView(figure: Figure): Markup {
  const { fitter, language } = figure;
  const { advice, failures } = WORDS[language];
  const { failure, fit } = fitter;
  if (failure instanceof SvmError && failure.code === "NOT_SEPARABLE") {
    return setback(failures.inseparable, failures.soften(String(SOFT_PRICE)), () => figure.set({ c: SOFT_PRICE }));
  }
  if (failure instanceof SvmError && failure.code === "KERNEL_OVERFLOW") return setback(failures.overflow);
  if (failure) return setback(explain(failure, language));
  if (!fit || fit.isFinal || fitter.isBusy) return nothing;
  const ranOut = fit.solutions.some(({ report }) => report.status === "limit");
  return ranOut ? setback(advice.limit, advice.resume, () => fitter.keepTraining()) : setback(advice.stalled);
}

function setback(sentence: string, label?: string, onClick?: () => void): Markup {
  return html`<p class="notice warning setback" role="alert">
    <span>${sentence}</span> ${label ? html`<button @click=${onClick}>${label}</button>` : nothing}
  </p>`;
}
