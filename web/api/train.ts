import { isConvex } from "../core/classifier.js";
import { SvmError } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import type { MatrixInput } from "../core/matrix.js";
import type { TrainedModel } from "../core/model.js";
import { extended } from "../core/objects.js";
import type { TrainOptions } from "../core/options.js";
import { classPairs } from "../core/pairs.js";
import { type CheckedOptions, readOptions } from "../core/read-options.js";
import { listed, show } from "../core/wording.js";
import type { Failure, PairTask, Preparation } from "../engine/bindings.js";
import { runTasks } from "../worker/run.js";
import { assembleClassifier, readFit, type SolvedPair } from "./assemble.js";
import { createModel, dataOf } from "./model.js";
import { type Problem, readProblem } from "./problem.js";
import { withWarmStarts } from "./warm-start.js";
import { fitWarnings } from "./warnings.js";

/**
 * Trains a soft-margin SVM on the rows of X with the labels y. More than two classes vote one against one.
 * The inputs are copied at the call. Bad input rejects with an `SvmError`, and a cancelled run with `signal.reason`.
 *
 * @example
 * const model = await train([[0, 0], [1, 1]], ["no", "yes"], { C: 10, kernel: "linear" });
 * model.predict([[0.9, 0.8]]); // ["yes"]
 */
export async function train<L extends Label>(
  X: MatrixInput,
  y: ArrayLike<L>,
  options?: TrainOptions,
): Promise<TrainedModel<L>> {
  const { problem, tasks, checked, startedAt } = readTraining(X, y, options);
  const solved = new Array<SolvedPair<L>>(tasks.length);
  const ending = await runTasks(
    {
      workload: { set: problem.set, settings: problem.settings },
      kind: "pair",
      inputs: tasks,
      onResult: (index, fit) => (solved[index] = readFit(fit, problem)),
      startedAt,
    },
    checked,
  );
  if ("failure" in ending) throw failureError(ending.failure, problem, tasks[ending.index]);

  const preparation = ending.preparation as Preparation;
  const { classes, schema } = problem;
  const resolved = extended(problem.options, { gamma: preparation.gamma });
  const isLate = performance.now() - startedAt >= checked.timeLimit;
  const warnings = [...problem.warnings, ...fitWarnings(problem, preparation, solved, isLate)];
  const solutions = Object.freeze(solved.map((pair) => pair.solution));
  const model = createModel(
    {
      classes,
      options: resolved,
      warnings,
      ...(schema && { schema }),
      ...assembleClassifier(problem, preparation, solved),
    },
    { solutions, ...(solutions.length === 1 && { solution: solutions[0] }) },
  );
  return model as TrainedModel<L>;
}

/** A call to train, checked and copied. */
export interface Training<L extends Label> {
  readonly problem: Problem<L>;
  /** One for each class pair. */
  readonly tasks: readonly PairTask[];
  readonly checked: CheckedOptions;
  readonly startedAt: number;
}

/** All that must happen before the call returns. */
export function readTraining<L extends Label>(X: MatrixInput, y: ArrayLike<L>, options?: TrainOptions): Training<L> {
  const startedAt = performance.now();
  const checked = readOptions(options);
  const problem = readProblem(X, y, checked);
  const pairs = classPairs(problem.classes.length);
  const tasks = checked.warmStart ? withWarmStarts(pairs, problem, dataOf(checked.warmStart)) : pairs;
  return { problem, tasks, checked, startedAt };
}

/** The error for a fit that has no answer. Where its class pair is not known, the rows that conflict tell it. */
export function failureError({ code, rows }: Failure, { set, classes, settings }: Problem, task?: PairTask): SvmError {
  if (code === "KERNEL_OVERFLOW") {
    const lower = settings.kernel === "poly" ? ", or lower gamma or degree" : "";
    const advice =
      settings.kernel === "precomputed" ? "Scale X down" : `Scale the features (scale: "standard")${lower}`;
    return new SvmError(code, `The ${settings.kernel} kernel overflows at row ${rows[0]} of X. ${advice}.`, {
      row: rows[0],
    });
  }
  const conflicting = [...rows].sort((a, b) => a - b);
  const places = new Set(task ? [task.negative, task.positive] : rows.map((row) => set.classOf[row]));
  const pair = `the classes ${listed(classes.filter((_, place) => places.has(place)).map(show))}`;
  const [kernel, where] = [`the ${settings.kernel} kernel`, `rows ${listed(conflicting)}`];
  // Under an indefinite kernel the engine proves only that the dual has no maximum.
  const cause = isConvex(settings)
    ? `${pair} are not separable with ${kernel}: ${where} conflict`
    : `${pair} have none with ${kernel}: ${where} conflict, or the kernel is indefinite on them`;
  return new SvmError(code, `C: Infinity asks for a hard margin, but ${cause}. Use a finite C.`, { rows: conflicting });
}
