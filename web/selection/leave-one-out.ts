import { failureError } from "../api/failure.js";
import { lastUseOf, type Problem, readProblem } from "../api/problem.js";
import type { Label } from "../core/labels.js";
import { range, sum } from "../core/lists.js";
import type { MatrixInput } from "../core/matrix.js";
import type { TrainOptions } from "../core/options.js";
import { type CheckedOptions, readOptions } from "../core/read-options.js";
import type { LeaveOneOutResult } from "../engine/bindings.js";
import { runTasks } from "../worker/run.js";
import { convergenceWarnings, workloadOf, worstStatus } from "./fits.js";
import { weightedRowCount } from "./scores.js";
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
  const problem = readProblem(X, y, checked);
  return lastUseOf(problem, leaveEachOut(problem, checked, startedAt));
}

async function leaveEachOut(problem: Problem, checked: CheckedOptions, startedAt: number): Promise<LeaveOneOut> {
  const rows = weightedRowCount(problem.set);
  // Each part goes through all the class pairs, so with many of them there are fewer parts.
  const parts = Math.min(Math.ceil(rows / ROWS_PER_PART), problem.classes.length === 2 ? 16 : 4);

  const results: LeaveOneOutResult[] = [];
  const ending = await runTasks(
    {
      workload: workloadOf(problem, parts),
      kind: "leaveOneOut",
      inputs: range(parts).map((part) => ({ part, parts })),
      onResult: (part, result) => (results[part] = result),
      startedAt,
    },
    checked,
  );
  if ("failure" in ending) throw failureError(ending.failure, problem);
  const wrong = results.flatMap((result) => [...result.wrong]).sort((a, b) => a - b);
  return {
    error: wrong.length / rows,
    wrong,
    bound: results[0].supportCount / rows,
    refits: sum(results.map((result) => result.refits)),
    status: worstStatus(results),
    warnings: [...convergenceWarnings(results), ...problem.warnings],
  };
}
