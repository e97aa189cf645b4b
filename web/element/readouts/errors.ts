/** The readouts of how often a fit is wrong. */
import { html } from "lit/html.js";
import { leaveOneOut, type LeaveOneOut } from "../../api/index.js";
import { labelsOf } from "../data/dataset.js";
import { pause, type Job } from "../state/derived.js";
import type { Figure } from "../state/figure.js";
import type { Fit } from "../state/fit.js";
import { assessTest, assessTraining } from "../state/predictions.js";
import { count, percent } from "../text/numbers.js";
import { explain } from "../text/trouble.js";
import { WORDS } from "../words/index.js";
import type { Line } from "./line.js";

const PENDING = "…";
/** Above this many rows, leave-one-out may take seconds, so it waits to be asked for. */
const MOST_ROWS_UNASKED = 2000;
const askedFor = new WeakSet<Fit>();

/** How many of its own rows the fit gets wrong. */
export function trainingErrors({ fit, jobs, language }: Figure): Line | undefined {
  if (!fit) return undefined;
  const { error, share } = WORDS[language].readouts;
  const { value, isStale } = jobs.derive(assessTraining, fit);
  return {
    name: error,
    value:
      value?.fit.dataset.table === fit.dataset.table
        ? share(count(value.mistakes), count(value.predicted.length))
        : PENDING,
    isStale,
  };
}

/** The fraction of the test rows that it gets wrong, if there are any. */
export function testError({ fit, jobs, language }: Figure): Line | undefined {
  const test = fit?.dataset.test;
  if (!fit || !test?.X.rows) return undefined;
  const { value, isStale, failure } = jobs.derive(assessTest, fit, test);
  return {
    name: WORDS[language].readouts.testError,
    value: value?.fit.dataset.table === fit.dataset.table ? percent(value.mistakes / value.predicted.length) : PENDING,
    note: failure ? explain(failure, language) : "",
    isStale,
  };
}

/** How many rows are support vectors of any pair. */
export function supportVectors({ fit, solution, language }: Figure): Line | undefined {
  if (!fit || !solution) return undefined;
  const { support, share } = WORDS[language].readouts;
  const total = fit.model?.support.length ?? solution.counts.free + solution.counts.bounded;
  return { name: support, value: share(count(total), count(fit.dataset.X.rows)) };
}

/** The exact leave-one-out error, against its bound. */
export function leaveOneOutError(figure: Figure): Line | undefined {
  const { fit, jobs, language } = figure;
  if (!fit?.model || !fit.isFinal) return undefined;
  const { loo, bound, compute } = WORDS[language].readouts;
  const note = bound(percent(fit.model.support.length / fit.dataset.X.rows));
  if (fit.dataset.X.rows > MOST_ROWS_UNASKED && !askedFor.has(fit)) {
    const ask = (): void => {
      askedFor.add(fit);
      figure.changed();
    };
    return { name: loo, value: html`<button @click=${ask}>${compute}</button>`, note };
  }
  const { value, isStale, failure } = jobs.derive(leaveEachOut, fit);
  return {
    name: loo,
    value: value ? percent(value.error) : PENDING,
    note: failure ? explain(failure, language) : note,
    isStale,
  };
}

const leaveEachOut: Job<[Fit], LeaveOneOut> = async ({ signal }, { dataset, options }) => {
  await pause(120, signal);
  return leaveOneOut(dataset.X, labelsOf(dataset), { ...options, signal });
};
