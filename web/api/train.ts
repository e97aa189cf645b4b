import type { Label } from "../core/labels.js";
import type { MatrixInput } from "../core/matrix.js";
import type { TrainedModel } from "../core/model.js";
import { extended } from "../core/objects.js";
import type { TrainOptions } from "../core/options.js";
import type { Preparation } from "../engine/bindings.js";
import { runTasks } from "../worker/run.js";
import { assembleClassifier, readFit, type SolvedPair } from "./assemble.js";
import { failureError } from "./failure.js";
import { createModel } from "./model.js";
import { lastUseOf } from "./problem.js";
import { readTraining, type Training } from "./training.js";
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
  const training = readTraining(X, y, options);
  return lastUseOf(training.problem, fitModel(training));
}

async function fitModel<L extends Label>({
  problem,
  tasks,
  checked,
  startedAt,
}: Training<L>): Promise<TrainedModel<L>> {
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
