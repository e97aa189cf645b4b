import type { Label } from "../core/labels.js";
import type { MatrixInput } from "../core/matrix.js";
import { withMethods } from "../core/objects.js";
import type { AnyOptions, OneClassOptions, RegressionOptions, TrainOptions } from "../core/options.js";
import type { DecisionFunction } from "../core/predictor.js";
import type { OneClassSolution, RegressionSolution, Solution } from "../core/solution.js";
import { loadEngine } from "../engine/binary.js";
import type { Preparation } from "../engine/bindings.js";
import { predictLocally } from "../engine/local.js";
import { alignColumns } from "../formats/align.js";
import { predictRows } from "../formats/model/prediction.js";
import { assemblePredictor } from "../training/assemble.js";
import { throwFailure } from "../training/failure.js";
import type { Problem } from "../training/problem.js";
import { type AnySolution, SolvedPairs } from "../training/solved-pairs.js";
import { StepwiseSession } from "../worker/stepwise-session.js";
import { readTraining, type Training } from "./training.js";

/** An iterate of the solver, on one class pair. */
export interface TrainingStep<L extends Label = Label, S = Solution<L>> {
  /** Its report is true of this iterate, and has the status "limit" until the pair's last step. */
  readonly solution: S;
  /**
   * The caller's numbers of the rows whose α differs from the step before, ascending. A pair's first step has none, a
   * step of SMO has two, and one of the active-set method may have more.
   */
  readonly changedRows: readonly number[];
  /** f(x) of this iterate, one value for each row of X. */
  decisionFunction(X: MatrixInput): Float64Array;
}

type AnyStep = TrainingStep<Label, AnySolution>;

/** A generator that is dropped in mid-fit never reaches its `finally`. */
const abandoned = /* @__PURE__ */ new FinalizationRegistry<StepwiseSession[]>((opened) => opened.pop()?.close());

/** The iterates of a regression. */
export function trainSteps(
  X: MatrixInput,
  y: ArrayLike<number>,
  options: RegressionOptions,
): AsyncGenerator<TrainingStep<number, RegressionSolution>, void>;
/** The iterates of a one-class SVM. */
export function trainSteps(
  X: MatrixInput,
  y: null | undefined,
  options: OneClassOptions,
): AsyncGenerator<TrainingStep<number, OneClassSolution>, void>;
/**
 * The iterates of `train`, each computed when it is asked for: from the start to the solution of each class pair in turn.
 * The step that meets `tol` is a pair's last, and takes in all the polishing that follows.
 *
 * The work is done in slices on the calling thread, so `workers`, `onProgress` and `probability` have no effect, and
 * `timeLimit` also runs between steps. The inputs are copied at the call. An error of `train`, or an abort, rejects the
 * next step. Leaving the loop frees the fit at once, and a generator that is dropped is freed when it is collected.
 *
 * @example
 * for await (const { solution, changedRows } of trainSteps(X, y)) console.log(changedRows, solution.report.gap);
 */
export function trainSteps<L extends Label>(
  X: MatrixInput,
  y: ArrayLike<L>,
  options?: TrainOptions,
): AsyncGenerator<TrainingStep<L>, void>;
export function trainSteps(X: unknown, y: unknown, options?: AnyOptions): AsyncGenerator<AnyStep, void> {
  // The inputs must be copied now, and a generator would not start until its first step. An error waits for that step.
  const training = new Promise<Training>((resolve) => resolve(readTraining(X, y, options)));
  training.catch(() => undefined);
  const opened: StepwiseSession[] = [];
  const steps = generateSteps(training, opened);
  abandoned.register(steps, opened);
  return steps;
}

async function* generateSteps(training: Promise<Training>, opened: StepwiseSession[]): AsyncGenerator<AnyStep, void> {
  const { problem, tasks, checked, startedAt } = await training;
  await loadEngine();
  const workload = { set: problem.set, settings: { ...problem.settings, probability: false } };
  const session = new StepwiseSession(workload, startedAt + checked.timeLimit - performance.now(), checked.signal);
  opened.push(session);
  try {
    for (const task of tasks) {
      let before: Float64Array | undefined;
      for (let isLast = false; !isLast;) {
        const ending = await session.run({ ...task, isStepwise: true });
        if ("failure" in ending) throwFailure(ending.failure, problem, task);
        const solved = new SolvedPairs(ending.result.rows.length);
        solved.add(0, ending.result, problem);
        const [solution] = solved.solutions(problem.classes, problem.settings);
        const changedRows = solution.rows.filter((_, at) => before && solved.coefficients[at] !== before[at]);
        before = solved.coefficients;
        isLast = ending.result.isLast;
        yield createStep(
          { solution, changedRows: Object.freeze(changedRows) },
          ending.result.decision,
          problem,
          session.preparation as Preparation,
        );
      }
    }
  } finally {
    session.close();
  }
}

function createStep(
  step: Omit<AnyStep, "decisionFunction">,
  decision: DecisionFunction,
  problem: Problem,
  preparation: Preparation,
): AnyStep {
  // Gathering the support vectors waits for the first call, as most steps get none.
  let assembled: ReturnType<typeof assemblePredictor> | undefined;
  const decisionFunction = (X: MatrixInput): Float64Array => {
    const set = { ...problem.set, classCount: Math.min(problem.set.classCount, 2) };
    assembled ??= assemblePredictor({ ...problem, set }, preparation, [decision]);
    return predictRows({ ...problem, ...assembled }, X, "decision", { align: alignColumns, evaluate: predictLocally });
  };
  return Object.freeze(withMethods(step, { decisionFunction }));
}
