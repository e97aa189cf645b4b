/** A fit's answers for many rows, worked out in slices so that the page goes on answering its reader. */
import type { RegressionScores } from "../../api/index.js";
import { range } from "../../core/lists.js";
import { gatherRows, type Rows } from "../../core/matrix.js";
import { Batches, timeSlicer } from "../../plot/slices.js";
import { vote } from "../../core/vote.js";
import { regressionScores } from "../../selection/scores.js";
import type { Classified } from "../data/dataset.js";
import type { JobState, Job, Jobs } from "../base/jobs.js";
import { debounce } from "../base/pacing.js";
import type { Fit } from "./fit.js";

/** `fit.decide(X)`, with turns for the browser. */
export async function decideInSlices(fit: Fit, X: Rows, signal: AbortSignal): Promise<Float64Array> {
  const width = fit.pairs.length;
  const values = new Float64Array(X.rows * width);
  const yieldIfDue = timeSlicer(signal);
  const batches = new Batches().over(X.rows, (from, to) => {
    const rows = range(to - from).map((at) => from + at);
    values.set(fit.decide(gatherRows(X, rows)), from * width);
  });
  do await yieldIfDue();
  while (!batches.next().done);
  return values;
}

/** For each row of a fit's decision values, the index of the class that it predicts. */
export function winners(fit: Fit, decisions: Float64Array): Int32Array {
  const { task, classes } = fit.dataset;
  if (task === "classification") return vote(fit.pairs, classes.length, decisions);
  return Int32Array.from(decisions, (f) => Number(isOnPositiveSide(fit, f)));
}

/** Whether a value of f means the positive class of its pair. In a regression, every row is of that class. */
export function isOnPositiveSide({ dataset, accuracy = Infinity }: Fit, f: number): boolean {
  return dataset.task === "classification" ? f > 0 : f >= -accuracy;
}

/** f at one of a solution's rows, from its margin. */
export function decisionAt(
  { dataset: { targets, classOf }, pairs }: Fit,
  pair: number,
  row: number,
  margin: number,
): number {
  return targets ? targets[row] - margin : classOf[row] === pairs[pair].positive ? margin : -margin;
}

/** What a fit predicts for some labelled rows. */
export interface Assessment {
  readonly fit: Fit;
  /** f for each row and pair, row-major. */
  readonly decisions: Float64Array;
  /** For each row, the index of its predicted class. */
  readonly predicted: Int32Array;
  /** For a one-class SVM, the outliers. */
  readonly mistakes: number;
  /** Of a regression. */
  readonly scores?: RegressionScores | undefined;
}

/** Predicts some labelled rows. For those of the only solution, f is known already. */
export async function assess(fit: Fit, { X, classOf, targets }: Classified, signal: AbortSignal): Promise<Assessment> {
  const isKnown = X === fit.dataset.X && fit.solutions.length === 1 && fit.solutions[0].rows.length === X.rows;
  const decisions = isKnown
    ? fit.solutions[0].margin.map((margin, row) => decisionAt(fit, 0, row, margin))
    : await decideInSlices(fit, X, signal);
  const predicted = winners(fit, decisions);
  return {
    fit,
    decisions,
    predicted,
    scores: targets && regressionScores(targets, decisions),
    mistakes: predicted.reduce((sum, classIndex, row) => sum + Number(classIndex !== classOf[row]), 0),
  };
}

/** How a fit does on its own rows or on its test rows. It requests a job. */
export function assessmentOf(jobs: Jobs, fit: Fit, test?: Classified): JobState<Assessment> {
  const derived = test ? jobs.request(assessTest, fit, test) : jobs.request(assessTraining, fit);
  // An earlier fit may stand in while a slider moves, but not one of other data.
  return derived.value?.fit.dataset.table === fit.dataset.table ? derived : { ...derived, value: undefined };
}

const assessTraining: Job<[Fit], Assessment> = ({ signal }, fit) => assess(fit, fit.dataset, signal);

/** It lets the picture go first. */
const assessTest: Job<[Fit, Classified], Assessment> = async ({ signal }, fit, test) => {
  await debounce(30, signal);
  return assess(fit, test, signal);
};
