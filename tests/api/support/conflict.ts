/** Decides in exact arithmetic whether rows can be separated. Every double is a fraction, so nothing is rounded. */
import { tabulate, type Problem } from "./problem.js";

/** Whether no boundary separates the given rows: the convex hulls of their two classes meet in feature space. */
export function rowsConflict({ X, y, options }: Problem, rows: readonly number[]): boolean {
  const { kernel = "rbf", gamma, degree = 3, coef0 = 0 } = options;
  const points = rows.map((row) => X[row]);
  const signs = rows.map((row) => (y[row] === y[rows[0]] ? 1n : -1n));
  if (kernel === "rbf") {
    // Distinct points are linearly independent in the Gaussian feature space.
    return points.some((x, n) => points.some((z, m) => signs[n] !== signs[m] && x.every((value, k) => value === z[k])));
  }
  const [[unit], ...whole] = toIntegers([[1], ...points]) as [[bigint], ...bigint[][]];
  let features = whole;
  if (kernel === "poly") {
    // As K is positive semidefinite, Σ βz = 0 exactly when Kβ = 0: a row of K serves as a feature vector.
    const [[scale, offset]] = toIntegers([[Number(gamma), coef0]]) as [[bigint, bigint]];
    const product = (x: bigint[], z: bigint[]): bigint => x.reduce((sum, value, k) => sum + value * z[k], 0n);
    features = whole.map((x) => whole.map((z) => (scale * product(x, z) + offset * unit * unit) ** BigInt(degree)));
  }
  const equations = tabulate(features[0].length, (k) => [...features.map((z, n) => signs[n] * z[k]), 0n]);
  return hasNonNegativeSolution([...equations, [...signs, 0n], [...signs.map(() => 1n), 1n]]);
}

/** The values times the least power of two that makes all of them whole. */
function toIntegers(matrix: readonly number[][]): bigint[][] {
  let scale = 1;
  for (const value of matrix.flat()) while (!Number.isInteger(value * scale)) scale *= 2;
  return matrix.map((row) => row.map((value) => BigInt(value * scale)));
}

/**
 * Whether Ax = b has a solution x ≥ 0, given the rows of [A b] with b ≥ 0. This is the first phase of the simplex
 * method, with Bland's rule against cycling and Bareiss's exact division to keep the tableau whole.
 */
function hasNonNegativeSolution(equations: readonly bigint[][]): boolean {
  const last = equations[0].length - 1;
  const residual = tabulate(last + 1, (column) => equations.reduce((sum, row) => sum + row[column], 0n));
  const basis = equations.map((_, row) => last + row);
  let tableau = [...equations, residual];
  let divisor = 1n;
  while (tableau.at(-1)![last] !== 0n) {
    const entering = tableau.at(-1)!.findIndex((gain) => gain > 0n);
    if (entering === last) return false;
    const leaving = tabulate(basis.length, (row) => row)
      .filter((row) => tableau[row][entering] > 0n)
      .reduce((best, row) => {
        const [a, b] = [tableau[row], tableau[best]];
        const order = a[last] * b[entering] - b[last] * a[entering];
        return order < 0n || (order === 0n && basis[row] < basis[best]) ? row : best;
      });
    const pivot = tableau[leaving];
    const previous = divisor;
    const eliminate = (row: bigint[]): bigint[] =>
      row.map((value, column) => (value * pivot[entering] - row[entering] * pivot[column]) / previous);
    tableau = tableau.map((row) => (row === pivot ? row : eliminate(row)));
    divisor = pivot[entering];
    basis[leaving] = entering;
  }
  return true;
}
