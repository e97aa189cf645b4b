/** Which cells a grid has, and how they are validated. It never depends on the C and γ that are loaded. */
import type { HoldOuts } from "../../../api/index.js";
import { KERNELS } from "../../../core/kernels.js";
import { range } from "../../../core/lists.js";
import { gatherRows } from "../../../core/matrix.js";
import type { Scaling } from "../../../core/options.js";
import { decimal } from "../../../plot/scale.js";
import { typicalGamma } from "../../../selection/grid.js";
import { isPlane, originOf, type Dataset } from "../../data/dataset.js";
import { MODEL_FIELDS, only, type Kernel, type ModelSettings, type Settings } from "../../settings/settings.js";
import { scalingOf } from "../../state/fit.js";
import { memoizePerObject } from "../../base/memoize.js";
import { powerOfUnit } from "../across-c/fits.js";
import type { TaskSpec } from "../background-task.js";

/** With more cells than this along a side, thumbnails would be too small to read. */
const MAX_THUMBNAILS = 5;
/** The scale of the data is judged from about this many values. */
const SAMPLE = 50_000;
/** The share of the rows in a hold-out, unless the settings give one. */
const HOLD_OUT_SIZE = 0.2;

/** The values of one cell. The linear kernel has no γ. */
export interface Choice {
  readonly c: number;
  readonly gamma?: number;
}

/** A grid to work out. */
export interface GridSpec extends TaskSpec {
  /** Ascending, as are `gammas`. The linear kernel has none of those. */
  readonly cs: readonly number[];
  readonly gammas: readonly number[];
  /** Row by row from the least γ, with C changing fastest. */
  readonly choices: readonly Choice[];
  /** What all the cells share. */
  readonly model: ModelSettings;
  readonly splits: { readonly folds: number } | { readonly holdOuts: HoldOuts };
  readonly hasThumbnails: boolean;
}

/** The grid that some settings ask for on some rows. */
export function gridSpec(settings: Settings, dataset: Dataset): GridSpec {
  const { kernel, gridC, gridGamma, holdOuts: count, holdOutSize: size = HOLD_OUT_SIZE } = settings;
  // A cell has a number for γ, which would turn the default scaling off.
  const scale = scalingOf(settings, dataset);
  const suited = suitedValues(kernel, scale, dataset);
  const cs = ascending(
    gridC,
    suited.cs.map((c) => decimal(c, powerOfUnit(dataset))),
  );
  const gammas = KERNELS[kernel].parameters.includes("gamma") ? ascending(gridGamma, suited.gammas) : [];
  const choices = gammas.length ? gammas.flatMap((gamma) => cs.map((c) => ({ c, gamma }))) : cs.map((c) => ({ c }));
  const model = { ...only(MODEL_FIELDS, settings), mode: "svm", c: 1, gamma: undefined, scale } as const;
  const folds = Math.max(2, Math.min(settings.folds, dataset.X.rows));
  const splits = count ? { holdOuts: { count, size } } : { folds };
  return {
    dataset,
    key: JSON.stringify([cs, gammas, model, splits]),
    fits: choices.length * ((count ?? folds) + 2),
    cs,
    gammas,
    choices,
    model,
    splits,
    hasThumbnails: isPlane(dataset) && Math.max(cs.length, gammas.length) <= MAX_THUMBNAILS,
  };
}

function ascending(given: readonly number[] | undefined, otherwise: number[]): number[] {
  return given?.length ? [...new Set(given)].sort((a, b) => a - b) : otherwise;
}

/** A plane gets few cells, far apart, for its thumbnails. Other data gets finer steps of γ, mostly below its scale. */
function suitedValues(kernel: Kernel, scale: Scaling, dataset: Dataset): { cs: number[]; gammas: number[] } {
  const centre = Math.log10(centralGamma(originOf(dataset), scale));
  if (KERNELS[kernel].argument === "dot")
    return { cs: powers(-2, 5), gammas: powers(Math.round(centre) - (kernel === "poly" ? 1 : 2), 3) };
  if (isPlane(dataset))
    return { cs: powers(-1, 4), gammas: powers(Math.round(centre) - 1, dataset.table.isSynthetic ? 3 : 4) };
  const halves = range(6).map((step) => Math.round(2 * centre) - 3 + step);
  return { cs: powers(-1, 5), gammas: halves.map((half) => decimal(half % 2 ? 3 : 1, Math.floor(half / 2))) };
}

function powers(first: number, count: number): number[] {
  return range(count).map((step) => decimal(1, first + step));
}

function centralGamma(dataset: Dataset, scale: Scaling): number {
  if (dataset.table.isSynthetic) return 1;
  // Scaled columns have a known spread, so only their number matters, and one row tells that.
  return scale === "none" ? unscaled(dataset).gamma : typicalGamma(gatherRows(dataset.X, [0]), scale);
}

/** A spec is made on every view, so what takes a pass over the rows is kept. */
const unscaled = memoizePerObject(({ X }: Dataset) => {
  const count = Math.min(X.rows, Math.ceil((SAMPLE * X.rows) / X.data.length));
  const rows = range(count).map((at) => Math.floor((at * X.rows) / count));
  return { gamma: typicalGamma(gatherRows(X, rows), "none") };
});
