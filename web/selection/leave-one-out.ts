import type { Label } from "../core/labels.js";
import { range, sum } from "../core/lists.js";
import type { MatrixInput } from "../core/matrix.js";
import { asWarnings } from "../core/messages.js";
import type { Notice } from "../core/notice.js";
import type { TrainOptions } from "../core/options.js";
import { invalidOption, readOptions } from "../core/read-options.js";
import type { LeaveOneOutResult } from "../engine/bindings.js";
import { throwFailure } from "../training/failure.js";
import { oneClassWarning } from "../training/fit-warnings.js";
import { inputWarnings } from "../training/input-warnings.js";
import { type Problem, stateProblem } from "../training/problem.js";
import { readTrainingData } from "../training/training-data.js";
import { runTasks } from "../worker/run.js";
import { convergenceWarnings, worstStatus } from "./fits.js";
import { weightedRowCount } from "./held-out.js";
import type { LeaveOneOut } from "./types.js";

/** A part of fewer rows is not worth a task of its own. */
const ROWS_PER_PART = 100;

/**
 * Finds the rows that a model of all the other rows gets wrong. The answer is that of N separate fits with γ, scaling
 * and weights held fixed, but most rows need no fit.
 *
 * @example
 * const { error, bound } = await leaveOneOut(X, y, { C: 10, gamma: 0.5 });
 */
export async function leaveOneOut(X: MatrixInput, y: ArrayLike<Label>, options?: TrainOptions): Promise<LeaveOneOut> {
  const startedAt = performance.now();
  const checked = readOptions(options);
  if (checked.task !== "classification") {
    throw invalidOption(
      "task",
      "leaveOneOut is for classifiers. For a regression, give crossValidate as many folds as rows.",
    );
  }
  if (checked.rank) throw invalidOption("rank", "leaveOneOut takes no rank. Use crossValidate.");
  const problem = stateProblem(readTrainingData(X, y, checked), { ...checked, probability: false });
  const ofInput = inputWarnings(problem, checked);
  const rows = weightedRowCount(problem.set);
  // Each part goes through all the class pairs, so with many of them there are fewer parts.
  const parts = Math.min(Math.ceil(rows / ROWS_PER_PART), problem.classes.length === 2 ? 16 : 4);

  const results: LeaveOneOutResult[] = [];
  const ending = await runTasks(
    {
      workload: { set: problem.set, settings: problem.settings, effort: parts },
      kind: "leaveOneOut",
      inputs: range(parts).map((part) => ({ part, parts })),
      onResult: (part, result) => (results[part] = result),
      startedAt,
    },
    checked,
  );
  if ("failure" in ending) throwFailure(ending.failure, problem);
  const wrong = results.flatMap((result) => [...result.wrong]).sort((a, b) => a - b);
  const status = worstStatus(results);
  return {
    error: wrong.length / rows,
    wrong,
    // #SV / N is a bound only at the optimum, and only where leaving out a non-SV changes nothing, as it does under ν.
    bound: status === "optimal" && !checked.nu ? results[0].supportCount / rows : 1,
    refits: sum(results.map((result) => result.refits)),
    status,
    ...asWarnings([
      ...(status === "optimal" ? oneClassWarnings(problem, wrong) : convergenceWarnings(problem, results)),
      ...ofInput,
    ]),
  };
}

/** Only with two classes does a wrong row tell which class it was given. */
function oneClassWarnings(problem: Problem, wrong: readonly number[]): Notice[] {
  const { classOf, classCount, sampleWeight } = problem.set;
  if (classCount > 2) return [];
  const predicted = classOf.slice();
  for (const row of wrong) predicted[row] = 1 - classOf[row];
  const given = [...new Set(predicted.filter((_, row) => sampleWeight[row] > 0))];
  return given.length === 1 ? [oneClassWarning(problem, given[0])] : [];
}
