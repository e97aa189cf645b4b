/** Kernel sums in plain double precision, each with a bound on its rounding. Shares nothing with the solver. */
import type { ResolvedOptions } from "softmargin";
import { dot, sumOver, tabulate } from "./problem.js";

/** A kernel with its numbers. */
export type Formula = Pick<ResolvedOptions, "kernel" | "gamma" | "degree" | "coef0">;

/** A number known to lie within `error` of `value`. */
export interface Estimate {
  readonly value: number;
  readonly error: number;
}

/** K(x, z), and the size of which its rounding error is a small multiple of ε: |K|, unless terms cancel inside K. */
export function kernelValue(formula: Formula, x: readonly number[], z: readonly number[]): [K: number, size: number] {
  const { kernel, gamma, degree, coef0 } = formula;
  let product = 0;
  let productSize = 0;
  let squaredDistance = 0;
  for (let column = 0; column < x.length; column++) {
    product += x[column] * z[column];
    productSize += Math.abs(x[column] * z[column]);
    squaredDistance += (x[column] - z[column]) * (x[column] - z[column]);
  }
  const base = gamma * product + coef0;
  const baseSize = gamma * productSize + Math.abs(coef0);
  if (kernel === "linear") return [product, productSize];
  if (kernel === "sigmoid") return [Math.tanh(base), baseSize];
  if (kernel === "poly") return [power(base, degree), Math.max(1, degree) * power(baseSize, degree)];
  const K = Math.exp(-gamma * squaredDistance);
  return [K, K * (1 + gamma * squaredDistance)];
}

function power(base: number, degree: number): number {
  let result = 1;
  for (let left = degree; left > 0; left--) result *= base;
  return result;
}

/** Σ β K(x, ·) over some rows of X. For the linear kernel, those rows are first centred on their mean. */
export class Expansion {
  /** The relative rounding of a sum with a term for each support vector: the textbook bound, for them and for us. */
  readonly rounding: number;
  /** The sum at each of the rows. */
  readonly values: readonly Estimate[];
  /** Σ β × centred row. Empty unless the kernel is linear. */
  readonly w: readonly Estimate[];
  /** What centring adds to the bias: w · mean. */
  readonly biasShift: Estimate;

  constructor(formula: Formula, X: readonly number[][], rows: readonly number[], beta: readonly number[]) {
    const precomputed = formula.kernel === "precomputed";
    const centredCols = formula.kernel === "linear" ? X[0].length : 0;
    const mean = tabulate(centredCols, (column) => sumOver(rows.length, (n) => X[rows[n]][column]) / rows.length);
    const points = rows.map((row) => (centredCols ? X[row].map((x, column) => x - mean[column]) : X[row]));
    const support = tabulate(rows.length, (n) => n).filter((n) => beta[n] !== 0);
    this.rounding = (support.length + (precomputed ? 0 : X[0].length) + 16) * Number.EPSILON;

    const sum = (term: (n: number) => [value: number, size: number]): Estimate => {
      let value = 0;
      let size = 0;
      for (const n of support) {
        const next = term(n);
        value += beta[n] * next[0];
        size += Math.abs(beta[n]) * next[1];
      }
      return { value, error: this.rounding * size };
    };
    const withSize = (value: number): [number, number] => [value, Math.abs(value)];

    this.values = points.map((x) =>
      sum((n) => (precomputed ? withSize(x[rows[n]]) : kernelValue(formula, x, points[n]))),
    );
    this.w = mean.map((_, column) => sum((n) => withSize(points[n][column])));
    const [weights, errors] = [this.w.map(({ value }) => value), this.w.map(({ error }) => error)];
    this.biasShift = { value: dot(weights, mean), error: dot(errors, mean.map(Math.abs)) };
  }
}
