/** Whether the columns of X are on uneven scales, and the scaling that `train` therefore chooses by default. */
import { isSparse, type Rows, type SparseRows } from "./matrix.js";
import type { ColumnScaling, CommonOptions } from "./options.js";

/** A column with this many times the range of others outweighs them in every distance and dot product. */
const UNEVEN_RATIO = 100;

/**
 * A table's units are arbitrary, so it is standardised at this lower ratio already, or at the second between its widest
 * and its very narrowest column. That one spares pixels from 0 to 255, of which some hardly vary.
 */
const [TABLE_RATIO, EXTREME_TABLE_RATIO] = [20, 1000];

/** Normalised values, such as those of TF-IDF, span no more than this. */
const NORMALISED_RANGE = 2;

/** Values that differ by no more than this share of their size differ only by rounding, as in the engine's scaling. */
const ROUNDING = 64 * Number.EPSILON;

/** A column of X, and its highest value less its lowest. */
export interface ColumnRange {
  readonly column: number;
  readonly range: number;
}

/** Among the columns that vary, the one with the widest range and the one at the lower quartile of the ranges. */
export interface ColumnRanges {
  readonly wide: ColumnRange;
  readonly narrow: ColumnRange;
  /** The least of the ranges. */
  readonly least: number;
}

/**
 * The scaling of a table for which the caller named none. A number for γ is in the units of the columns, and a
 * precomputed kernel has no columns to scale.
 */
export function tableScaling(
  X: Rows,
  { kernel, gamma }: Pick<CommonOptions, "kernel" | "gamma">,
  sampleWeight?: ArrayLike<number>,
): ColumnScaling {
  const ranges = kernel !== "precomputed" && typeof gamma !== "number" && columnRanges(X, sampleWeight);
  if (!ranges || isNormalised(X, ranges)) return "none";
  // Only a table with text is sparse. Standardising would magnify its rarest words the most.
  if (isSparse(X)) return ranges.wide.range > NORMALISED_RANGE ? "minmax" : "none";
  const { wide, narrow, least } = ranges;
  return wide.range > Math.min(TABLE_RATIO * narrow.range, EXTREME_TABLE_RATIO * least) ? "standard" : "none";
}

/** The two columns that show X to be uneven, if it is. Rows of weight 0 do not count. */
export function unevenColumns(X: Rows, sampleWeight?: ArrayLike<number>): ColumnRanges | undefined {
  // This much shows X to be normalised, at a fraction of the cost of its ranges.
  if (X.data.length < (X.rows * X.cols) / 4 && largestSize(X.data) <= NORMALISED_RANGE / 2) return undefined;
  const ranges = columnRanges(X, sampleWeight);
  return ranges && ranges.wide.range > UNEVEN_RATIO * ranges.narrow.range && !isNormalised(X, ranges)
    ? ranges
    : undefined;
}

/** In TF-IDF and other normalised sparse data, a rare feature has a small range by design. */
function isNormalised(X: Rows, { wide }: ColumnRanges): boolean {
  return wide.range <= NORMALISED_RANGE && countNonZeros(X.data) < (X.rows * X.cols) / 4;
}

/** The ranges over the rows that have weight, each times its column's `factor`. Undefined if no column varies. */
export function columnRanges(
  X: Rows,
  sampleWeight?: ArrayLike<number>,
  factor?: Float64Array,
): ColumnRanges | undefined {
  const { columns, lowest, highest } = columnExtremes(X, sampleWeight);
  const all = new Float64Array(columns.length);
  let count = 0;
  for (let at = 0; at < columns.length; at++) {
    const column = columns[at];
    const range = highest[column] - lowest[column];
    if (!(range > ROUNDING * Math.abs(highest[column]))) continue;
    columns[count] = column;
    all[count++] = range * (factor?.[column] ?? 1);
  }
  if (count === 0) return undefined;
  const ranges = all.subarray(0, count);
  const ascending = ranges.slice().sort();
  const ranked = (rank: number): ColumnRange => ({
    column: columns[ranges.indexOf(ascending[rank])],
    range: ascending[rank],
  });
  return { wide: ranked(count - 1), narrow: ranked((count - 1) >> 2), least: ascending[0] };
}

/** The columns that have a stored value, which in a sparse X may be few, and the extremes of each by its number. */
function columnExtremes(
  X: Rows,
  sampleWeight: ArrayLike<number> | undefined,
): { columns: Int32Array; lowest: Float64Array; highest: Float64Array } {
  const { data, cols } = X;
  const { indptr, indices } = X as Partial<SparseRows>;
  const [lowest, highest, stored] = [new Float64Array(cols), new Float64Array(cols), new Int32Array(cols)];
  const columns = new Int32Array(Math.min(cols, data.length));
  let [rows, count] = [0, 0];
  // V8 optimises a small function much sooner than the loop of a large one.
  const include = (start: number, end: number): void => {
    for (let at = start; at < end; at++) {
      const column = indices ? indices[at] : at - start;
      const value = data[at];
      if (stored[column]++ === 0) {
        columns[count++] = column;
        lowest[column] = highest[column] = value;
      } else if (value < lowest[column]) lowest[column] = value;
      else if (value > highest[column]) highest[column] = value;
    }
  };
  for (let row = 0; row < X.rows; row++) {
    if (sampleWeight?.[row] === 0) continue;
    rows++;
    include(indptr?.[row] ?? row * cols, indptr?.[row + 1] ?? (row + 1) * cols);
  }
  for (let at = 0; at < count; at++) {
    const column = columns[at];
    if (stored[column] === rows) continue;
    lowest[column] = Math.min(lowest[column], 0);
    highest[column] = Math.max(highest[column], 0);
  }
  return { columns: columns.subarray(0, count).sort(), lowest, highest };
}

/** The largest absolute value. */
export function largestSize(values: Float64Array): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++) if (Math.abs(values[at]) > largest) largest = Math.abs(values[at]);
  return largest;
}

function countNonZeros(values: Float64Array): number {
  let count = 0;
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) count++;
  return count;
}
