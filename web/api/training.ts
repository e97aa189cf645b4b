/** What `train` and `trainSteps` both begin with. */
import type { Label } from "../core/labels.js";
import type { MatrixInput } from "../core/matrix.js";
import type { TrainOptions } from "../core/options.js";
import { classPairs } from "../core/pairs.js";
import { type CheckedOptions, readOptions } from "../core/read-options.js";
import type { PairTask } from "../engine/bindings.js";
import { dataOf } from "./model.js";
import { type Problem, readProblem } from "./problem.js";
import { withWarmStarts } from "./warm-start.js";

/** A call to train, checked and copied. */
export interface Training<L extends Label> {
  readonly problem: Problem<L>;
  /** One for each class pair. */
  readonly tasks: readonly PairTask[];
  readonly checked: CheckedOptions;
  readonly startedAt: number;
}

/** Checks and copies the arguments, which the caller may change as soon as the call returns. */
export function readTraining<L extends Label>(X: MatrixInput, y: ArrayLike<L>, options?: TrainOptions): Training<L> {
  const startedAt = performance.now();
  const checked = readOptions(options);
  const problem = readProblem(X, y, checked);
  const pairs = classPairs(problem.classes.length);
  const tasks = checked.warmStart ? withWarmStarts(pairs, problem, dataOf(checked.warmStart)) : pairs;
  return { problem, tasks, checked, startedAt };
}
