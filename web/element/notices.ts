/** What a figure must say whichever parts its author chose: what was refused, and why there is no final fit. */
import { keyed } from "lit/directives/keyed.js";
import { html, nothing } from "lit/html.js";
import { SvmError } from "../api/index.js";
import type { Markup } from "./parts/part.js";
import { suggestion, type Remedy } from "./readouts/remedies.js";
import type { Figure } from "../figure/state/figure.js";
import { errorMessage, type Sentence } from "../figure/text/errors.js";
import { WORDS } from "../figure/text/words/index.js";

/** The C that is offered in place of an impossible hard margin. */
const SUGGESTED_C = 100;

/** The bad attributes, and the data that could not be loaded. */
export function inputErrorsView(figure: Figure, problems: readonly Sentence[]): Markup {
  const { data, dataset, language } = figure;
  const { dismiss, problems: words } = WORDS[language];
  const failure = html`<p class="notice failure" data-may-float>
    <span>${errorMessage(data.failure, language)} ${dataset ? words.unchanged : nothing}</span>
    ${dataset ? html`<button @click=${() => data.dismissFailure()}>${dismiss}</button>` : nothing}
  </p>`;
  return html`<div class="input-errors" role="alert">
    ${problems.map((sentence) => html`<p class="notice failure">${sentence(language)}</p>`)}
    ${data.failure ? keyed(data.failure, failure) : nothing}
  </div>`;
}

/** Why the solver gave no fit or stopped short, with the way on. */
export function fitProblemView(figure: Figure): Markup {
  const { fitter, options, language } = figure;
  const { advice, failures } = WORDS[language];
  const { failure, fit } = fitter;
  const suggest = (...remedies: Remedy[]): string => (options ? suggestion(remedies, options, language) : "");
  if (failure instanceof SvmError && failure.code === "NOT_SEPARABLE") {
    const reason = failure.notice?.code === "indefiniteKernel" ? failures.indefinite : failures.inseparable;
    return fitProblem(reason, failures.soften(String(SUGGESTED_C)), () => figure.set({ c: SUGGESTED_C }));
  }
  if (failure instanceof SvmError && failure.code === "KERNEL_OVERFLOW") {
    return fitProblem(failures.overflow + suggest("smallerGamma", "smallerDegree", "scaling"));
  }
  if (failure) return fitProblem(errorMessage(failure, language));
  if (!fit || fit.isWarm || fitter.isBusy) return nothing;
  if (fit.isFinal) {
    const isExact = fit.solutions.every(({ report }) => report.exact);
    return isExact ? nothing : html`<p class="notice approximate">${advice.approximate}</p>`;
  }
  return fit.solutions.some(({ report }) => report.status === "limit")
    ? fitProblem(advice.limit, advice.resume, () => fitter.keepTraining())
    : fitProblem(advice.stalled + suggest("smallerC", "smallerDegree", "scaling"));
}

function fitProblem(sentence: string, label?: string, onClick?: () => void): Markup {
  const notice = html`<p class="notice warning fit-problem" role="alert" data-may-float>
    <span>${sentence}</span> ${label ? html`<button @click=${onClick}>${label}</button>` : nothing}
  </p>`;
  return html`${keyed(sentence, notice)}`;
}
