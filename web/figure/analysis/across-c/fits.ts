/** Exact fits across a range of C. The path and the leave-one-out bound share them, so that the two always agree. */
import type { AnyTrainedModel } from "../../../api/index.js";
import { sum } from "../../../core/lists.js";
import type { BaseSolution } from "../../../core/solution.js";
import { decimal } from "../../../plot/scale.js";
import { memoizeLast, memoizePerObject } from "../../base/memoize.js";
import type { Dataset } from "../../data/dataset.js";
import type { ModelSettings } from "../../settings/settings.js";
import { fitDataset, fitOptions, unitOf, type FitOptions } from "../../state/fit.js";
import type { TaskControl, TaskSpec } from "../background-task.js";

/** The values of C where its unit is 1: three steps to a decade. */
export const C_VALUES: readonly number[] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

/** What C trades: ‖w‖, Σξ and #SV. */
export type Totals = readonly [normW: number, slack: number, support: number];

/** The little that is kept of a fit, as hundreds of models would fill the memory. */
export interface FitAtC {
  readonly c: number;
  readonly isFinal: boolean;
  /** How many rows are support vectors of any pair. */
  readonly support: number;
  readonly pairs: readonly {
    readonly rows: readonly number[];
    /** The first letter of the category of each of `rows`. */
    readonly categories: string;
    readonly totals: Totals;
  }[];
}

/** Work across C. It does not depend on the C that is loaded. */
export interface SweepSpec extends TaskSpec {
  readonly settings: ModelSettings;
  readonly options: FitOptions;
  /** `C_VALUES` in the unit of the data. */
  readonly cs: readonly number[];
  /** The fits so far, by C. Specs of the same rows and options have the same map. */
  readonly known: Map<number, FitAtC>;
}

const knownFits = memoizePerObject((_: Dataset) => memoizeLast((_key: string) => new Map<number, FitAtC>()));

/** The sweep that some settings ask for on some rows, if it costs about so many `fits`. */
export function sweepSpec(given: ModelSettings, dataset: Dataset, fits: number): SweepSpec {
  const settings = { ...given, mode: "svm", c: 1 } as const;
  const options = fitOptions(settings, dataset);
  const key = JSON.stringify(options);
  const cs = C_VALUES.map((c) => decimal(c, powerOfUnit(dataset)));
  return { dataset, key, fits, settings, options, cs, known: knownFits(dataset)(key) };
}

/** The power of ten that is nearest to the unit of C, which in a regression is that of y. */
export function powerOfUnit(dataset: Dataset): number {
  return Math.round(Math.log10(unitOf(dataset)));
}

/** The totals of a solution. */
export function totalsOf({ normW, slack, counts }: BaseSolution): Totals {
  return [normW, sum(slack), counts.free + counts.bounded];
}

/** A fit, with its model if it has only just been made. */
export interface Fitted extends FitAtC {
  readonly model?: AnyTrainedModel | undefined;
}

/** The fit at a C, started from a nearby one, unless it is known already. */
export async function fitAt(
  { signal, timeLeft }: Pick<TaskControl<unknown>, "signal" | "timeLeft">,
  { dataset, settings, known }: SweepSpec,
  c: number,
  nearby: Fitted | undefined,
): Promise<Fitted> {
  const kept = known.get(c);
  if (kept?.isFinal) return kept;
  const run = { signal, timeLimit: timeLeft(), warmStart: nearby?.model };
  const { model, solutions, isFinal } = await fitDataset(dataset, { ...settings, c }, run);
  const pairs = solutions.map((solution, pair) => ({
    rows: nearby?.pairs[pair].rows ?? solution.rows,
    categories: solution.category.map((category) => category[0]).join(""),
    totals: totalsOf(solution),
  }));
  const fit = { c, isFinal, support: model?.support.length ?? 0, pairs };
  known.set(c, fit);
  return { ...fit, model };
}
