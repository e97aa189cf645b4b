/** Which rows are the most likely to be mislabelled: those that a fit made without them gets the most wrong. */
import { crossValidate, type TrainOptions } from "../../api/index.js";
import { labelsOf } from "../data/dataset.js";
import type { Job } from "../base/jobs.js";
import { debounce } from "../base/pacing.js";
import type { Fit } from "../state/fit.js";

/** Above this many rows, ranking may take seconds, so it waits to be asked for. */
export const MAX_ROWS_UNASKED = 5000;
const FOLDS = 5;

/** For each fit that has been ranked, the rank of each row, from 1. */
export const RANKS = new WeakMap<Fit, Int32Array>();

/** Ranks the rows of a fit by their held-out y·f, the lowest first, or by their held-out residual, the largest first. */
export async function rankSuspects(fit: Fit, signal?: AbortSignal): Promise<Int32Array> {
  const { dataset, options } = fit;
  const ranks = new Int32Array(dataset.X.rows);
  const folds = Math.min(FOLDS, ranks.length);
  const { suspects } = await crossValidate(dataset.X, labelsOf(dataset), {
    ...(options as TrainOptions),
    folds,
    signal,
  });
  suspects.forEach((row, at) => (ranks[row] = at + 1));
  RANKS.set(fit, ranks);
  return ranks;
}

/** The job that fills `RANKS`, once a slider has come to rest. */
export const rankSoon: Job<[Fit], Int32Array> = async ({ signal }, fit) => {
  await debounce(150, signal);
  return rankSuspects(fit, signal);
};
