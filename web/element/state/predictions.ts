/** A fit's answers for many rows, worked out in slices so that the page goes on answering its reader. */
import { gatherRows, type Rows } from "../../core/matrix.js";
import { afterMacrotask } from "../../worker/macrotask.js";
import type { Classified } from "../data/dataset.js";
import { pause, type Job } from "./derived.js";
import type { Fit } from "./fit.js";

/** Milliseconds of work between two turns of the browser. */
const SLICE = 10;

/** `fit.decide(X)`. The cost of a row is not known beforehand, so batches start small and double while they are quick. */
export async function decideInSlices(fit: Fit, X: Rows, signal: AbortSignal): Promise<Float64Array> {
  const width = fit.pairs.length;
  const values = new Float64Array(X.rows * width);
  let sliceStart = performance.now();
  for (let done = 0, batch = 32; done < X.rows;) {
    signal.throwIfAborted();
    const batchStart = performance.now();
    const rows = Array.from({ length: Math.min(batch, X.rows - done) }, (_, at) => done + at);
    values.set(fit.decide(gatherRows(X, rows)), done * width);
    done += rows.length;
    if (performance.now() - batchStart < SLICE / 3) batch *= 2;
    if (performance.now() - sliceStart < SLICE) continue;
    await new Promise<void>(afterMacrotask);
    sliceStart = performance.now();
  }
  return values;
}

/** For each row of decision values, the place of the class with the most votes. A tie goes to the earlier. */
export function winners({ pairs, dataset }: Fit, decisions: Float64Array): Int32Array {
  if (pairs.length === 1) {
    const [{ negative, positive }] = pairs;
    return new Int32Array(decisions.length).map((_, row) => (decisions[row] > 0 ? positive : negative));
  }
  const votes = new Int32Array(dataset.classes.length);
  return new Int32Array(decisions.length / pairs.length).map((_, row) => {
    votes.fill(0);
    pairs.forEach(
      ({ negative, positive }, at) => votes[decisions[row * pairs.length + at] > 0 ? positive : negative]++,
    );
    return votes.indexOf(Math.max(...votes));
  });
}

/** What a fit predicts for some labelled rows. */
export interface Assessment {
  readonly fit: Fit;
  /** For each row, the place of its predicted class. */
  readonly predicted: Int32Array;
  readonly mistakes: number;
}

/** Predicts some labelled rows. For those of a two-class solution, f is known already. */
export async function assess(fit: Fit, { X, classOf }: Classified, signal: AbortSignal): Promise<Assessment> {
  const isKnown = X === fit.dataset.X && fit.solutions.length === 1 && fit.solutions[0].rows.length === X.rows;
  const decisions = isKnown
    ? fit.solutions[0].margin.map((margin, row) => (classOf[row] === fit.pairs[0].positive ? margin : -margin))
    : await decideInSlices(fit, X, signal);
  const predicted = winners(fit, decisions);
  return { fit, predicted, mistakes: predicted.reduce((sum, place, row) => sum + Number(place !== classOf[row]), 0) };
}

/** The job that predicts a fit's own rows. */
export const assessTraining: Job<[Fit], Assessment> = ({ signal }, fit) => assess(fit, fit.dataset, signal);

/** The job that predicts test rows. It lets the picture go first. */
export const assessTest: Job<[Fit, Classified], Assessment> = async ({ signal }, fit, test) => {
  await pause(30, signal);
  return assess(fit, test, signal);
};
