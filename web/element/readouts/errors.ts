/** The readouts of how often a fit is wrong. */
import { html } from "lit/html.js";
import { leaveOneOut, type LeaveOneOut } from "../../api/index.js";
import { labelsOf } from "../../figure/data/dataset.js";
import type { JobState, Job } from "../../figure/base/jobs.js";
import { debounce } from "../../figure/base/pacing.js";
import type { Figure } from "../../figure/state/figure.js";
import { hasFeatureSpace, type Fit } from "../../figure/state/fit.js";
import { assessmentOf, type Assessment } from "../../figure/state/predictions.js";
import type { Language } from "../../figure/text/language.js";
import { count, percent, rounded } from "../../figure/text/numbers.js";
import { errorMessage } from "../../figure/text/errors.js";
import { WORDS } from "../../figure/text/words/index.js";
import type { Line } from "./line.js";

/** Above this many rows, leave-one-out may take seconds, so it waits to be asked for. */
const MAX_ROWS_UNASKED = 2000;
const askedFor = new WeakSet<Fit>();

/** How many of its own rows the fit gets wrong or calls outliers, or how far off a regression is. */
export function trainingErrors({ fit, jobs, language }: Figure): Line | undefined {
  if (!fit) return undefined;
  const { errors, share } = WORDS[language].readouts;
  return errorLine(errors[fit.dataset.task], assessmentOf(jobs, fit), language, (part, all) =>
    share(count(part), count(all)),
  );
}

/** The same of the test rows, if there are any. */
export function testError({ fit, jobs, language }: Figure): Line | undefined {
  const test = fit?.dataset.test;
  if (!fit || !test?.X.rows) return undefined;
  const name = WORDS[language].readouts.testErrors[fit.dataset.task];
  return errorLine(name, assessmentOf(jobs, fit, test), language, (part, all) => percent(part / all));
}

function errorLine(
  name: string,
  state: JobState<Assessment>,
  language: Language,
  writeShare: (part: number, all: number) => string,
): Line {
  const scores = state.value?.scores;
  const write = ({ mistakes, predicted }: Assessment): string =>
    scores ? rounded(scores.rmse, 3) : writeShare(mistakes, predicted.length);
  const note = scores ? `MAE = ${rounded(scores.mae, 3)}, R² = ${rounded(scores.r2, 3)}` : "";
  return { note, ...lineOf(name, state, language, write) };
}

/** How many rows are support vectors of any pair. */
export function supportVectors({ fit, solution, language }: Figure): Line | undefined {
  if (!fit || !solution) return undefined;
  const { support, share } = WORDS[language].readouts;
  const total = fit.model?.support.length ?? solution.counts.free + solution.counts.bounded;
  const isApproximate = fit.isFinal && fit.solutions.some(({ report }) => !report.exact);
  return { name: support, value: (isApproximate ? "≈ " : "") + share(count(total), count(fit.dataset.X.rows)) };
}

/** The exact leave-one-out error, against its bound. */
export function leaveOneOutError(figure: Figure): Line | undefined {
  const { fit, jobs, language } = figure;
  if (fit?.model?.task !== "classification" || !fit.isFinal) return undefined;
  const { loo, bound, unsettled, compute } = WORDS[language].readouts;
  // The bound needs a positive semidefinite kernel.
  const note = hasFeatureSpace(fit.options) ? bound(percent(fit.model.support.length / fit.dataset.X.rows)) : "";
  if (fit.dataset.X.rows > MAX_ROWS_UNASKED && !askedFor.has(fit)) {
    const ask = (): void => {
      askedFor.add(fit);
      figure.changed();
    };
    return { name: loo, value: html`<button @click=${ask}>${compute}</button>`, note };
  }
  const result = jobs.request(leaveEachOut, fit);
  // Rows that were not settled count as wrong, which may take the error past the bound.
  const isCutShort = result.value !== undefined && result.value.status !== "optimal";
  const write = ({ error }: LeaveOneOut): string => (isCutShort ? "≤ " : "") + percent(error);
  return { note: isCutShort ? unsettled : note, ...lineOf(loo, result, language, write) };
}

/** The readout of a job: its value once it has one, and why if it has failed. */
function lineOf<Value>(
  name: string,
  { value, isStale, failure }: JobState<Value>,
  language: Language,
  write: (value: Value) => string,
): Line {
  const line = { name, value: value ? write(value) : "…", isStale };
  return failure ? { ...line, note: errorMessage(failure, language) } : line;
}

const leaveEachOut: Job<[Fit], LeaveOneOut> = async ({ signal }, { dataset, options }) => {
  await debounce(120, signal);
  return leaveOneOut(dataset.X, labelsOf(dataset), { ...options, task: "classification", signal });
};
