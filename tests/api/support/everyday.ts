/** Seeded generators of everyday problems: well scaled, but of every shape and kernel. */
import type { TrainOptions } from "softmargin";
import { kernelValue, type Formula } from "./expansion.js";
import { clouds, indicators, manyClouds, mapValues, tabulate, type Problem, type Sample } from "./problem.js";
import type { Random } from "./random.js";

/** The kernels that are formulas and positive semidefinite, so that the optimum is unique. */
export const CONVEX_KERNELS = ["linear", "poly", "rbf"] as const;

/** A kernel with numbers that suit `cols` features of unit size. */
export function someFormula(random: Random, kernel: Formula["kernel"], cols: number): Formula {
  const gamma = (kernel === "rbf" ? random.logUniform(0.1, 10) : random.logUniform(0.1, 1)) / cols;
  const coef0 = kernel === "sigmoid" ? random.uniform(-1, 1) : random.pick([0, 0.5, 1]);
  return { kernel, gamma, degree: random.integer(1, 4), coef0 };
}

/** Rows that are continuous, or rounded so that some repeat, or half zeros, or 0 and 1. */
export function someSample(random: Random, rows: number, classes = 2): Sample {
  const shape = random.pick(["continuous", "continuous", "rounded", "holes", "indicators"] as const);
  if (shape === "indicators") return indicators(random, rows, random.integer(8, 70), classes);
  const cols = random.pick([1, 2, 2, 3, 4, 5, 9, 17]);
  const sample = classes === 2 ? clouds(random, rows, cols) : manyClouds(random, rows, cols, classes);
  if (shape === "rounded") return mapValues(sample, Math.round);
  return shape === "holes" ? mapValues(sample, (x) => (random.chance(0.5) ? 0 : x)) : sample;
}

/** A problem of the given size, with a convex kernel unless another is named, and C from 0.001 to 1,000. */
export function someProblem(random: Random, rows: number, classes = 2, kernel?: Formula["kernel"]): Problem {
  const sample = someSample(random, rows, classes);
  const formula = someFormula(random, kernel ?? random.pick(CONVEX_KERNELS), sample.X[0].length);
  return { ...sample, options: { ...formula, C: random.logUniform(1e-3, 1e3) } };
}

/** Weights by class and by row. Some rows have weight 0, but not the first of a class. */
export function someWeights(random: Random, y: readonly number[]): TrainOptions {
  const byClass = Object.fromEntries([...new Set(y)].map((label) => [label, random.logUniform(0.1, 10)]));
  const byRow = y.map((label, row) => (row > y.indexOf(label) && random.chance(0.2) ? 0 : random.logUniform(0.1, 10)));
  return { classWeight: random.pick([undefined, "balanced", byClass] as const), sampleWeight: byRow };
}

/** Whole-numbered points of a small grid, as from clicks that snap: many repeat, line up or tie. */
export function gridPoints(random: Random, rows: number, reach: number): Sample {
  const y = tabulate(rows, (row) => (row < 2 ? 2 * row - 1 : random.pick([-1, 1])));
  const apart = random.integer(0, reach);
  return { X: y.map((sign) => [random.integer(-reach, reach) + sign * apart, random.integer(-reach, reach)]), y };
}

/** K(x, z) for each row x of X and z of Z. */
export function gram(formula: Formula, X: readonly number[][], Z: readonly number[][] = X): number[][] {
  return X.map((x) => Z.map((z) => kernelValue(formula, x, z)[0]));
}

/** The problem with some options changed. */
export function withOptions<P extends Pick<Problem, "options">>(problem: P, options: TrainOptions): P {
  return { ...problem, options: { ...problem.options, ...options } };
}
