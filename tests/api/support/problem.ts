/** Training problems as plain arrays, and the ways to make and rearrange them. */
import type { Label, SparseMatrix, TrainOptions } from "softmargin";
import type { Random } from "./random.js";

/** The arguments of `train`. */
export interface Problem<L extends Label = number> {
  readonly X: number[][];
  readonly y: L[];
  readonly options: TrainOptions;
}

/** Labelled rows. */
export type Sample = Pick<Problem, "X" | "y">;

/** The array f(0), f(1) … f(length − 1). */
export function tabulate<Item>(length: number, f: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => f(index));
}

/** Σ f(index) for index from 0 to length − 1. */
export function sumOver(length: number, f: (index: number) => number): number {
  let sum = 0;
  for (let index = 0; index < length; index++) sum += f(index);
  return sum;
}

/** The inner product. */
export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return sumOver(a.length, (index) => a[index] * b[index]);
}

/** The largest |a − b| / max(1, |b|). NaN if the lengths differ, so that no comparison with it passes. */
export function distance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let largest = a.length === b.length ? 0 : NaN;
  for (let index = 0; index < a.length; index++) {
    largest = Math.max(largest, Math.abs(a[index] - b[index]) / Math.max(1, Math.abs(b[index])));
  }
  return largest;
}

/** Two Gaussian clouds of unit spread, whose centres are `apart` on each axis. Labels alternate, −1 first. */
export function clouds(random: Random, rows: number, cols = 2, apart = 1): Sample {
  const y = tabulate(rows, (row) => (row % 2 ? 1 : -1));
  return { X: y.map((label) => tabulate(cols, () => random.normal((label * apart) / 2))), y };
}

/** Overlapping clouds labelled 0 to `classes` − 1, in rotation. */
export function manyClouds(random: Random, rows: number, cols: number, classes: number): Sample {
  const centres = tabulate(classes, () => tabulate(cols, () => random.normal(0, 1.5)));
  const y = tabulate(rows, (row) => row % classes);
  return { X: y.map((label) => centres[label].map((centre) => random.normal(centre))), y };
}

/** Rows of 0 and 1, mostly 0, in which each class favours some columns. Labels are as in `manyClouds`. */
export function indicators(random: Random, rows: number, cols: number, classes: number): Sample {
  const rates = tabulate(classes, () => tabulate(cols, () => random.pick([0.02, 0.05, 0.3])));
  const y = tabulate(rows, (row) => row % classes);
  return { X: y.map((label) => rates[label].map((rate) => Number(random.chance(rate)))), y };
}

/** The sample with f applied to every value. */
export function mapValues({ X, y }: Sample, f: (value: number, column: number) => number): Sample {
  return { X: X.map((row) => row.map(f)), y };
}

/** The given rows of a sample, in the given order. */
export function pickRows({ X, y }: Sample, rows: readonly number[]): Sample {
  return { X: rows.map((row) => X[row]), y: rows.map((row) => y[row]) };
}

/** The rows in compressed sparse form. */
export function toSparse(X: readonly number[][]): SparseMatrix {
  const data: number[] = [];
  const indices: number[] = [];
  const indptr = [0];
  for (const row of X) {
    row.forEach((value, column) => {
      if (value === 0) return;
      data.push(value);
      indices.push(column);
    });
    indptr.push(data.length);
  }
  return { data, indices, indptr, cols: X[0].length };
}

/** The three forms of X. */
export const LAYOUTS = {
  rows: (X: number[][]) => X,
  flat: (X: number[][]) => ({ data: Float64Array.from(X.flat()), rows: X.length, cols: X[0].length }),
  sparse: toSparse,
} as const;
