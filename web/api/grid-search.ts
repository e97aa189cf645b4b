import { isRecord } from "../core/input.js";
import type { Label } from "../core/labels.js";
import { groupBy } from "../core/lists.js";
import type { MatrixInput } from "../core/matrix.js";
import { asWarnings } from "../core/messages.js";
import type { AnyTrainedModel, TrainedModel, TrainedRegressionModel } from "../core/model.js";
import type { AnyOptions, FittedOptions, GeneralClassifier, RegressionOptions, RunOptions } from "../core/options.js";
import { classPairs } from "../core/pairs.js";
import type { Task } from "../core/predictor.js";
import {
  checkCombination,
  FRACTION,
  FUNCTION,
  invalidOption,
  oneOf,
  orFunction,
  type Rule,
} from "../core/read-options.js";
import { loadEngine } from "../engine/binary.js";
import { checkCriterion, CRITERIA, type SearchOptions } from "../selection/criterion.js";
import { convergenceWarnings } from "../selection/fits.js";
import { defaultCells, readGrid } from "../selection/grid.js";
import { Search } from "../selection/search.js";
import { readSplitOptions, readSplits } from "../selection/splits.js";
import type { GridOptions, GridSearch, GridSearchOptions } from "../selection/types.js";
import { checkKernelMemory, inputWarnings } from "../training/input-warnings.js";
import { stateProblem } from "../training/problem.js";
import { readTrainingData } from "../training/training-data.js";
import { fitModel } from "./train.js";

/** The share of `timeLimit` that is kept for training the winner. */
const REFIT_SHARE = 0.1;

/** A search may end this much late, rather than keep back time that a first call spends only once. */
const LEEWAY_MS = 50;

const SEARCH_RULES: Readonly<Record<string, Rule>> = {
  grid: { expected: "an object of arrays", allows: isRecord },
  criterion: orFunction(oneOf(CRITERIA, { accuracy: "error", mse: "error", rocauc: "auc" })),
  maxSupportFraction: FRACTION,
  onCell: FUNCTION,
};

/** Cross-validates a regression at every cell of a grid, and trains the best on all rows. */
export function gridSearch(
  X: MatrixInput,
  y: ArrayLike<number>,
  options: RegressionOptions & GridOptions<number>,
): Promise<GridSearch<number, TrainedRegressionModel>>;
/** The same for a classifier that may have `nu` in place of C, or a function for its kernel. */
export function gridSearch<L extends Label>(
  X: MatrixInput,
  y: ArrayLike<L>,
  options: GridSearchOptions<L> & GeneralClassifier,
): Promise<GridSearch<L, TrainedModel<L, FittedOptions>>>;
/** The same for a task that is not known until the program runs. */
export function gridSearch(
  X: MatrixInput,
  y: ArrayLike<Label>,
  options: AnyOptions & GridOptions & { task: Task },
): Promise<GridSearch<Label, AnyTrainedModel>>;
/**
 * Cross-validates every cell of a grid on the same splits, and trains the best on all rows. Ties go to the simpler model.
 *
 * @example
 * const { best, model } = await gridSearch(X, y, { grid: { C: [1, 10, 100], gamma: [0.1, 1] } });
 */
export function gridSearch<L extends Label>(
  X: MatrixInput,
  y: ArrayLike<L>,
  options?: GridSearchOptions<L>,
): Promise<GridSearch<L>>;
export async function gridSearch(
  X: unknown,
  y: unknown,
  options?: AnyOptions,
): Promise<GridSearch<Label, AnyTrainedModel>> {
  const startedAt = performance.now();
  const checked: SearchOptions = readSplitOptions(options, SEARCH_RULES);
  const givenCells = checked.grid && readGrid(checked.grid);
  const given = (givenCells ?? [{}]).map((cell) => ({ ...checked, ...cell }));
  given.forEach(checkCombination);
  if (new Set(given.map(({ kernel }) => kernel === "precomputed")).size > 1) {
    throw invalidOption("grid", 'grid cannot mix "precomputed" with other kernels.');
  }
  const data = readTrainingData(X, y, given[0]);
  checkCriterion(data, checked);

  // All cells share one default scaling, and a number for γ in any of them is in the units of the columns.
  const base = stateProblem(data, given.find(({ gamma }) => typeof gamma === "number") ?? given[0]);
  const cellOptions = givenCells ?? defaultCells(base, options ?? {});
  // Probabilities change no vote, so the folds fit them only for the criterion that needs them.
  const probability = checked.criterion === "logLoss";
  const choices = cellOptions.map((cell) => ({ ...checked, scale: base.settings.scale, probability, ...cell }));
  const problems = choices.map((choice) => stateProblem(data, choice));
  for (const [first] of groupBy(problems, ({ settings }) => [settings.kernel, settings.scale]))
    checkKernelMemory(first);

  const splits = readSplits(data, checked, cellOptions.length);
  const search = new Search(problems, cellOptions, splits.heldOut, checked, startedAt);
  const { cells } = search;
  const { timeLimit } = checked;
  const elapsed = (): number => performance.now() - startedAt;
  const trainCell = (cell: number, until: number, onProgress?: RunOptions["onProgress"]): Promise<AnyTrainedModel> => {
    const chosen = { ...choices[cell], probability: probability || checked.probability };
    const problem = stateProblem(data, chosen);
    return fitModel({
      problem,
      notices: inputWarnings(problem, chosen),
      tasks: classPairs(data.set.classCount),
      checked: { ...checked, timeLimit: until, onProgress },
      startedAt,
    });
  };

  // Even a fit that is stopped at once takes time, to copy its rows and to certify its start. A trial tells how much to
  // keep back for the winner. If the trial fails, the search finds the cause again.
  await loadEngine();
  const beforeTrial = elapsed();
  const trial = timeLimit < Infinity ? await trainCell(search.simplest, 0).catch(() => undefined) : undefined;
  const overhead = Math.max(elapsed() - beforeTrial - LEEWAY_MS, 0);
  // A fit that is stopped under way takes about twice as long. The search's last fits are so, and the winner may be.
  const best = await search.run((1 - REFIT_SHARE) * timeLimit - 4 * overhead);

  const winner = cells.indexOf(best);
  const isTrialFinal = trial && winner === search.simplest && elapsed() > timeLimit - overhead;
  const onProgress = search.progressOfStage(true);
  if (isTrialFinal) onProgress({ done: 1, total: 1, iterations: 0, kktViolation: 0, elapsed: 0 });
  // The winner is stopped after half of what is left, since certifying its steps can take as long as they did.
  const left = timeLimit - overhead - elapsed();
  const until = elapsed() + Math.max(left / 2, Math.min(REFIT_SHARE * timeLimit, LEEWAY_MS) - overhead);
  const model = isTrialFinal ? trial : await trainCell(winner, until, onProgress);
  const notices = [...convergenceWarnings(base, cells), ...splits.notices, ...model.notices];
  return { cells, best, model, heldOut: splits.heldOut, ...asWarnings(notices) };
}
