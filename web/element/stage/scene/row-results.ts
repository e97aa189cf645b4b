import type { Category } from "../../../api/index.js";
import type { Dataset } from "../../../figure/data/dataset.js";
import { isOnMargin, type Fit } from "../../../figure/state/fit.js";
import { decisionAt, isOnPositiveSide } from "../../../figure/state/predictions.js";

/** What one pair of a fit says of each row of a dataset. It says nothing of a newer row, or one of a third class. */
export interface RowResults {
  /** NaN where it says nothing. */
  readonly f: Float64Array;
  readonly slack: Float64Array;
  readonly categories: readonly (Category | undefined)[];
  readonly isWrong: Uint8Array;
  readonly mistakes: number;
}

/** Matches a fit to rows that may have been edited since. */
export function rowResultsOf({ ids }: Dataset, fit: Fit | undefined, pair: number): RowResults {
  const f = new Float64Array(ids.length).fill(NaN);
  const slack = new Float64Array(ids.length);
  const categories = new Array<Category | undefined>(ids.length).fill(undefined);
  const isWrong = new Uint8Array(ids.length);
  let mistakes = 0;
  if (!fit) return { f, slack, categories, isWrong, mistakes };

  const solution = fit.solutions.at(pair);
  const values = solution?.margin ?? fit.decide(fit.dataset.X);
  for (let at = 0, row = 0; at < values.length; at++) {
    const fitted = solution ? solution.rows[at] : at;
    while (ids[row] < fit.dataset.ids[fitted]) row++;
    if (ids[row] !== fit.dataset.ids[fitted]) continue;
    f[row] = solution ? decisionAt(fit, pair, fitted, values[at]) : values[at];
    const isPositive = fit.dataset.classOf[fitted] === fit.pairs[pair].positive;
    mistakes += isWrong[row] = Number(isOnPositiveSide(fit, f[row]) !== isPositive);
    if (!solution) continue;
    categories[row] = solution.category[at];
    if (!fit.isFinal || !isOnMargin(fit.options, solution.category[at], values[at])) slack[row] = solution.slack[at];
  }
  return { f, slack, categories, isWrong, mistakes };
}
