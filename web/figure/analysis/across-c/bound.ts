/** Exact leave-one-out error and its bound, across a range of C. */
import { leaveOneOut, type TrainOptions } from "../../../api/index.js";
import { labelsOf, type Dataset } from "../../data/dataset.js";
import type { ModelSettings } from "../../settings/settings.js";
import type { PartialResult, TaskControl } from "../background-task.js";
import { C_VALUES, fitAt, sweepSpec, type Fitted, type SweepSpec } from "./fits.js";

/** Most rows need no refit and the others a short one, so that a value of C costs about this many fits. */
const FITS_PER_C = 8;

/** What is found at one value of C. */
export interface BoundPoint {
  readonly error: number;
  /** #SV / N, which bounds nothing unless the point is final. */
  readonly bound: number;
  readonly isFinal: boolean;
}

/** The error and its bound, as far as they are known. */
export interface Bound extends PartialResult {
  /** For the first values of `C_VALUES`. */
  readonly points: readonly BoundPoint[];
}

/** The work that some settings ask for on some rows. */
export function boundSpec(settings: ModelSettings, dataset: Dataset): SweepSpec {
  return sweepSpec(settings, dataset, C_VALUES.length * FITS_PER_C);
}

/** Goes through `C_VALUES` upward, which is from the quick fits to the slow. */
export async function computeBound(control: TaskControl<Bound>, spec: SweepSpec): Promise<void> {
  const { signal, report, timeLeft, found } = control;
  const { dataset, options, cs } = spec;
  const points = [...(found?.points ?? [])];
  let fit: Fitted | undefined;
  for (const [index, C] of cs.entries()) {
    if (!points.at(index)?.isFinal) {
      fit = await fitAt(control, spec, C, fit);
      const run = { ...options, C, signal, timeLimit: timeLeft() } as TrainOptions;
      const { error, status } = await leaveOneOut(dataset.X, labelsOf(dataset), run);
      const isFinal = fit.isFinal && status === "optimal";
      points[index] = { error, bound: isFinal ? fit.support / dataset.X.rows : 1, isFinal };
    }
    report({
      points: [...points],
      progress: (index + 1) / cs.length,
      isCutShort: points.some(({ isFinal }) => !isFinal),
    });
  }
}
