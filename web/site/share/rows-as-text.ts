/** Rows as text that a figure reads back to the same numbers and labels. */
import Papa from "papaparse";
import type { Label } from "../../core/labels.js";
import { forEachNonZero, isSparse } from "../../core/matrix.js";
import { featureWidth, type Feature } from "../../core/schema.js";
import type { Sample } from "../../figure/data/table.js";

/** Stands for a category of a test row that no training row has. */
const UNSEEN_CATEGORY = "(other)";

/** For each row, the value of each feature and then any label. Missing values stay filled in, as they were trained on. */
export function cellsOf({ X, y }: Sample, features: readonly Feature[], hasLabel: boolean): Label[][] {
  let at = 0;
  return y.map((label) => {
    const values = features.map((feature) => {
      const own = X.data.subarray(at, (at += featureWidth(feature)));
      return feature.type === "category" ? (feature.categories[own.indexOf(1)] ?? UNSEEN_CATEGORY) : own[0];
    });
    return hasLabel ? [...values, label] : values;
  });
}

/** A table as CSV, which is short and easy to read. */
export function csvOf(header: readonly string[], cells: readonly Label[][]): string {
  return Papa.unparse([header, ...cells], { newline: "\n" });
}

/** A table as JSON records, which are longer, but of which none can be taken for anything but a row. */
export function recordsOf(header: readonly string[], cells: readonly Label[][]): string {
  return JSON.stringify(cells.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]]))));
}

/** The first line names the first and the last index, so that the file has the columns of X whatever it holds. */
export function libsvmOf({ X, y }: Sample, firstIndex: number): string {
  const lines = y.map((label, row) => {
    const values = new Map<number, number>(row === 0 ? [[0, 0]] : []);
    forEachNonZero(X, row, (value, column) => values.set(column, value));
    if (row === 0 && !values.has(X.cols - 1)) values.set(X.cols - 1, 0);
    return [label, ...[...values].map(([column, value]) => `${firstIndex + column}:${value}`)].join(" ");
  });
  return lines.join("\n");
}

/** The JSON of `Arrays`. Sparse rows may have millions of features, which go by their numbers. */
export function jsonOf({ X, y }: Sample, featureNames: readonly string[]): string {
  const matrix = { data: [...X.data], rows: X.rows, cols: X.cols };
  if (!isSparse(X)) return JSON.stringify({ X: matrix, y, featureNames });
  return JSON.stringify({ X: { ...matrix, indices: [...X.indices], indptr: [...X.indptr] }, y });
}
