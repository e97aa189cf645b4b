import { lastUseOf, type Problem, readProblem } from "../api/problem.js";
import { train } from "../api/train.js";
import { isRecord } from "../core/input.js";
import type { Label } from "../core/labels.js";
import type { MatrixInput } from "../core/matrix.js";
import { type CheckedOptions, invalidOption, oneOf, readOptions, type Rule } from "../core/read-options.js";
import { convergenceWarnings } from "./fits.js";
import { defaultGrid, readGrid } from "./grid.js";
import { REFIT_SHARE, Search } from "./search.js";
import { readSplits, SPLIT_RULES } from "./splits.js";
import type { GridCell, GridSearch, GridSearchOptions } from "./types.js";

const SEARCH_RULES: Readonly<Record<string, Rule>> = {
  ...SPLIT_RULES,
  grid: { demand: "an object of arrays", allows: isRecord },
  criterion: oneOf(["error", "balancedError", "supportFraction"], { accuracy: "error" }),
  maxSupportFraction: {
    demand: "a number above 0, up to 1",
    allows: (value) => typeof value === "number" && value > 0 && value <= 1,
  },
  onCell: { demand: "a function", allows: (value) => typeof value === "function" },
};

/**
 * Cross-validates every cell of a grid on the same splits, and trains the best on all rows. Ties go to the simpler model.
 *
 * @example
 * const { best, model } = await gridSearch(X, y, { grid: { C: [1, 10, 100], gamma: [0.1, 1] } });
 */
export async function gridSearch<L extends Label>(
  X: MatrixInput,
  y: ArrayLike<L>,
  options?: GridSearchOptions,
): Promise<GridSearch<L>> {
  const startedAt = performance.now();
  const checked: CheckedOptions & GridSearchOptions = readOptions(options, SEARCH_RULES);
  const givenCells = checked.grid && readGrid(checked.grid);
  const kernels = [...new Set((givenCells ?? [{}]).map((cell) => cell.kernel ?? checked.kernel))];
  if (kernels.length > 1 && kernels.includes("precomputed")) {
    throw invalidOption("grid", 'grid cannot mix "precomputed" with other kernels.');
  }
  // Each kernel has limits of its own, but they all read the same rows.
  let problem = readProblem(X, y, { ...checked, kernel: kernels[0] });
  for (const kernel of kernels.slice(1)) problem = readProblem(X, y, { ...checked, kernel });
  const cellOptions = givenCells ?? readGrid(defaultGrid(problem, options ?? {}));
  return lastUseOf(problem, searchAndTrain(problem, Array.from(y), cellOptions, checked, startedAt));
}

async function searchAndTrain<L extends Label>(
  problem: Problem<L>,
  labels: readonly L[],
  cellOptions: readonly GridCell["options"][],
  checked: CheckedOptions & GridSearchOptions,
  startedAt: number,
): Promise<GridSearch<L>> {
  const splits = readSplits(problem, checked, cellOptions.length);
  const search = new Search(problem, cellOptions, splits.heldOut, checked, startedAt);
  const best = await search.run();

  const { kernel, gamma, timeLimit, workers, signal } = checked;
  const timeUsed = performance.now() - startedAt;
  const model = await train(problem.set.X, labels, {
    ...problem.options,
    kernel,
    gamma,
    ...best.options,
    sampleWeight: problem.set.sampleWeight,
    schema: problem.schema,
    timeLimit: Math.max(timeLimit - timeUsed, REFIT_SHARE * timeLimit),
    workers,
    signal,
    onProgress: search.watchStage(true),
  });

  const { cells } = search;
  const warnings = [...convergenceWarnings(cells), ...splits.warnings, ...model.warnings];
  return { cells, best, model, heldOut: splits.heldOut, warnings };
}
