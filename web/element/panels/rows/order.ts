import type { Dataset } from "../../../figure/data/dataset.js";
import type { Settings } from "../../../figure/settings/settings.js";
import { sortedIndexOf, type FitSolution } from "../../../figure/state/fit.js";

/** A column of the table of rows. */
export type Column = Settings["sort"];

const CATEGORIES = ["non-sv", "free", "bounded"];

/** Whether a column starts with its largest values, those being the ones of interest. */
export function startsHigh(column: Column): boolean {
  return column === "alpha" || column === "slack" || column === "category";
}

/** The rows in the order of a column. Ties keep the order of the data, and rows that have no value come last. */
export function orderRows(
  { classOf, targets }: Dataset,
  solution: FitSolution | undefined,
  ranks: Int32Array | undefined,
  column: Column,
  isDescending: boolean,
): Int32Array {
  const keys = new Float64Array(classOf.length).fill(Infinity);
  const put = (row: number, value: number): number => (keys[row] = isDescending ? -value : value);
  if (column === "row" || column === "class")
    classOf.forEach((classIndex, row) => put(row, column === "row" ? row : (targets?.[row] ?? classIndex)));
  else if (column === "suspect") ranks?.forEach((rank, row) => put(row, rank));
  else {
    solution?.rows.forEach((row, at) =>
      put(row, column === "category" ? CATEGORIES.indexOf(solution.category[at]) : solution[column][at]),
    );
  }
  return orderOf(keys);
}

/** The rank of each value, from 1 for the lowest. */
export function ranksOf(values: Float64Array): Int32Array {
  const ranks = new Int32Array(values.length);
  orderOf(values).forEach((row, at) => (ranks[row] = at + 1));
  return ranks;
}

/** Sorts the keys alone and then finds each again, since sorting 100,000 indices by a callback would be a long task. */
function orderOf(keys: Float64Array): Int32Array {
  const sorted = keys.slice().sort();
  const [order, taken] = [new Int32Array(keys.length), new Int32Array(keys.length)];
  keys.forEach((key, row) => {
    const first = sortedIndexOf(sorted, key);
    order[first + taken[first]++] = row;
  });
  return order;
}
