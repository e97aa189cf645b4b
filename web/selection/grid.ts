/** Checks a grid, lays out its cells, and says which of two is the simpler. */
import { checkLimit, isList } from "../core/input.js";
import { KERNEL_NAMES, type KernelName, KERNELS } from "../core/kernels.js";
import { LIMITS } from "../core/limits.js";
import type { Rows } from "../core/matrix.js";
import type { AnyOptions, Scaling } from "../core/options.js";
import { checkOptions, invalidOption, RULES } from "../core/read-options.js";
import { listed, show } from "../core/wording.js";
import type { FitSettings } from "../engine/bindings.js";
import type { Problem } from "../training/problem.js";
import type { Grid, GridCell, GridOption } from "./types.js";

const GRID_OPTIONS: readonly string[] = [
  "C",
  "epsilon",
  "nu",
  "gamma",
  "degree",
  "coef0",
  "kernel",
  "classWeight",
  "scale",
  "rank",
] satisfies GridOption[];

const DEFAULT_CS = [0.1, 1, 10, 100, 1000];

/** In a regression, the default values of C and ε are these multiples of the spread of y. */
const [C_FACTORS, EPSILON_FACTORS] = [
  [0.1, 1, 10, 100],
  [0.02, 0.1, 0.3],
];

/** The default values of γ are these multiples of a typical one. */
const GAMMA_FACTORS = [1 / 64, 1 / 16, 1 / 4, 1, 4, 16];

/** The options of each cell, with the last key changing fastest. */
export function readGrid(grid: Grid): GridCell["options"][] {
  let cells: GridCell["options"][] = [{}];
  for (const [option, list] of Object.entries<unknown>(grid)) {
    if (!GRID_OPTIONS.includes(option)) {
      throw invalidOption("grid", `grid has the key ${show(option)}, but it can vary only ${listed(GRID_OPTIONS)}.`);
    }
    if (list === undefined) continue;
    if (!isList(list) || list.length === 0) {
      throw invalidOption("grid", `grid.${option} must be an array of at least one value.`);
    }
    checkLimit(cells.length * list.length, LIMITS.cells, "cells");
    const values = Array.from(list, (value) => readValue(option, value));
    cells = cells.flatMap((cell) => values.map((value) => ({ ...cell, ...value })));
  }
  return cells;
}

function readValue(option: string, value: unknown): GridCell["options"] {
  // As an option, undefined would pass for the default. Among class weights it stands for none.
  const cell: GridCell["options"] = checkOptions({ [option]: value ?? (option === "classWeight" ? {} : null) }, RULES);
  if (typeof value === "function")
    throw invalidOption("grid", "grid.kernel takes names. Give a function as the option kernel.");
  if (Object.values(cell.classWeight ?? {}).includes(0)) {
    throw invalidOption(
      "grid",
      "A weight in grid.classWeight must be above 0, since all cells are scored on the same rows.",
    );
  }
  return cell;
}

/** The cells of C, a regression's ε, and the γ of a kernel of distances, unless the caller has fixed them. */
export function defaultCells({ set, settings, spread }: Problem, given: AnyOptions): GridCell["options"][] {
  const { task, kernel, scale, C, epsilon } = settings;
  const timesSpread = (factors: number[]): number[] =>
    factors.map((factor) => Number((factor * spread).toPrecision(3)));
  const grid = {
    ...(C && !given.C && { C: task === "regression" ? timesSpread(C_FACTORS) : DEFAULT_CS }),
    ...(epsilon && !given.epsilon && { epsilon: timesSpread(EPSILON_FACTORS) }),
  };
  if (KERNELS[kernel].argument !== "squaredDistance" || given.gamma !== undefined) return readGrid(grid);
  const gamma = typicalGamma(set.X, scale);
  const cells = readGrid({ ...grid, gamma: GAMMA_FACTORS.map((factor) => factor * gamma) });
  // A number for γ turns the default scaling off, so the options of a cell must name it for `train` to repeat the fit.
  return scale === (given.scale ?? "none") ? cells : cells.map((cell) => ({ ...cell, scale }));
}

/** A power of two near the γ that `"scale"` gives. Scaled values are taken to have a variance of 1, or ¼ within ±1, and a unit row 1 in all. */
export function typicalGamma(X: Rows, scale: Scaling): number {
  const size = X.rows * X.cols;
  const centre = X.data.reduce((total, value) => total + value, 0) / size;
  const ofZeros = (size - X.data.length) * centre ** 2;
  const variance = X.data.reduce((total, value) => total + (value - centre) ** 2, ofZeros) / size;
  const exponent = Math.round(
    Math.log2(X.cols * { none: variance, standard: 1, minmax: 1 / 4, unit: 1 / X.cols }[scale]),
  );
  return Math.abs(exponent) < 1000 ? 2 ** -exponent : 1;
}

/** An order of models, the simplest first: by C, then the width of the margin or the tube, then γ, degree, kernel and rank. */
export function bySimplicity({ set: { X }, settings }: Problem): (a: FitSettings, b: FitSettings) => number {
  const named = { scale: typicalGamma(X, settings.scale), auto: 1 / X.cols };
  // A larger ν widens a classifier's margin, but narrows a regression's tube.
  const narrowing = settings.task === "regression" ? 1 : -1;
  const keysOf = ({ C = 0, epsilon = 0, nu = 0, gamma, degree, kernel, rank = 0 }: FitSettings): number[] => [
    C,
    narrowing * nu - epsilon,
    typeof gamma === "number" ? gamma : named[gamma],
    degree,
    KERNEL_NAMES.indexOf(kernel as KernelName),
    rank,
  ];
  return (a, b) => {
    const others = keysOf(b);
    return keysOf(a).reduce((order, key, at) => order || key - others[at], 0) || 0;
  };
}
