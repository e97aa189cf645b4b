/**
 * The category of every row at every C. While no category changes, α is linear in C, so a mixture of two optima with the
 * same categories is the optimum at the C between them. Only two fits that differ need another one between them.
 */
import type { Category } from "../../../api/index.js";
import { sum } from "../../../core/lists.js";
import type { Dataset } from "../../data/dataset.js";
import type { ModelSettings } from "../../settings/settings.js";
import type { PartialResult, TaskControl } from "../background-task.js";
import { fitAt, sweepSpec, type FitAtC, type Fitted, type SweepSpec } from "./fits.js";

/** A change is put midway between two values of C in at most this ratio: right to a pixel on a chart 800 pixels wide. */
const NARROW = 1.035;
/** About the most fits that this takes: one for each such ratio in five decades. */
const MAX_FITS = 350;
const CATEGORIES: Readonly<Record<string, Category>> = { n: "non-sv", f: "free", b: "bounded" };

/** A path as far as it has been narrowed. */
export interface Path extends PartialResult {
  readonly spec: SweepSpec;
  /** Those that have converged, by ascending C. */
  readonly fits: readonly FitAtC[];
}

/** A range of C over which a row keeps its category. */
export interface Stretch {
  readonly category: Category;
  readonly from: number;
  to: number;
}

/** The stretches of the row with some id, by ascending C. A change that has not been narrowed yet leaves a gap. */
export interface Band {
  readonly id: number;
  readonly stretches: readonly Stretch[];
}

/** The work that some settings ask for on some rows. */
export function pathSpec(settings: ModelSettings, dataset: Dataset): SweepSpec {
  return sweepSpec(settings, dataset, MAX_FITS);
}

/** Fits the spec's values of C, which gives the outline, and then narrows the changes from left to right. */
export async function computePath(control: TaskControl<Path>, spec: SweepSpec): Promise<void> {
  const { cs, known } = spec;
  const report = (progress: number): void => {
    const fits = [...known.values()].filter(({ isFinal }) => isFinal).sort((a, b) => a.c - b.c);
    control.report({ spec, fits, progress, isCutShort: fits.length < known.size });
  };
  const narrow = async (low: Fitted, high: Fitted): Promise<void> => {
    const differs = low.pairs.some(({ categories }, pair) => categories !== high.pairs[pair].categories);
    if (!differs || !low.isFinal || !high.isFinal || high.c <= NARROW * low.c) return;
    // A start from above is scaled down into the new bounds, so its bounded SVs stay bounded.
    const middle = await fitAt(control, spec, midway(low.c, high.c), high);
    await narrow(low, middle);
    await narrow(middle, high);
  };

  const outline: Fitted[] = [];
  for (const c of cs) {
    outline.push(await fitAt(control, spec, c, outline.at(-1)));
    report(0);
  }
  for (let at = 1; at < cs.length; at++) {
    await narrow(outline[at - 1], outline[at]);
    report(at / (cs.length - 1));
  }
}

/** The bands of one pair, from the row that stays a support vector longest to the one that never is. */
export function bandsOf({ spec, fits }: Path, pair: number): Band[] {
  const bands = (fits.at(0)?.pairs[pair].rows ?? []).map((row, item) => {
    const stretches: Stretch[] = [];
    let last: Stretch | undefined;
    for (const fit of fits) {
      const category = categoryAt(fit, pair, item);
      if (last?.category === category) {
        last.to = fit.c;
        continue;
      }
      const from = last && fit.c <= NARROW * last.to ? (last.to = Math.sqrt(last.to * fit.c)) : fit.c;
      stretches.push((last = { category, from, to: fit.c }));
    }
    const weights = { "non-sv": 0, free: 1, bounded: 2 };
    const rank = sum(stretches.map(({ category, from, to }) => weights[category] * Math.log(to / from)));
    return { id: spec.dataset.ids[row], stretches, rank };
  });
  return bands.sort((a, b) => b.rank - a.rank);
}

/** The C just past a change, and the rows that change there. */
export interface Step {
  readonly c: number;
  readonly changes: readonly { readonly id: number; readonly from: Category; readonly to: Category }[];
}

/** The first change that lies above a C or, if `direction` is −1, below it. */
export function nextStep({ spec, fits }: Path, pair: number, c: number, direction: number): Step | undefined {
  const ordered = direction > 0 ? fits : fits.toReversed();
  const at = ordered.findIndex(
    (fit, index) =>
      index > 0 &&
      direction * (fit.c - c) > 0 &&
      fit.pairs[pair].categories !== ordered[index - 1].pairs[pair].categories,
  );
  if (at < 0) return undefined;
  const changes = ordered[at].pairs[pair].rows.map((row, item) => ({
    id: spec.dataset.ids[row],
    from: categoryAt(ordered[at - 1], pair, item),
    to: categoryAt(ordered[at], pair, item),
  }));
  return { c: ordered[at].c, changes: changes.filter(({ from, to }) => from !== to) };
}

function categoryAt({ pairs }: FitAtC, pair: number, item: number): Category {
  return CATEGORIES[pairs[pair].categories[item]];
}

/** Divides an interval near its middle, into parts that each take a whole number of narrow steps. It can be shown in full. */
function midway(low: number, high: number): number {
  const steps = Math.ceil(Math.log(high / low) / Math.log(NARROW));
  return Number((low * (high / low) ** (Math.floor(steps / 2) / steps)).toPrecision(4));
}
