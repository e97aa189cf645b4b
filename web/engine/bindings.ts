/** The types of the Embind layer in `cpp/wasm`. Arguments are copied in and results are copied out. */
import type { KernelKind } from "../core/kernels.js";
import type { Rows } from "../core/matrix.js";
import type { Scaling } from "../core/options.js";
import type { DecisionFunction, FeatureMap, Predictor, Task } from "../core/predictor.js";
import type { Report, Status } from "../core/solution.js";
import type { Predictions } from "../formats/model/prediction.js";

/** Labelled rows. Every class has a row of positive weight. Outside classification, all rows are of one class. */
export interface TrainingSet {
  readonly X: Rows;
  readonly classOf: Int32Array;
  readonly classCount: number;
  readonly sampleWeight: Float64Array;
  /** y, in regression. */
  readonly targets?: Float64Array;
}

/** Gives the values of a user's kernel for dense rows, as `out[source × targets + target]`. It must not throw. */
export interface KernelBlock {
  (targets: Float64Array, sources: Float64Array, cols: number): Float64Array;
  /** Throws what the user's function has thrown, if it has. */
  readonly rethrow: () => void;
}

/** The numbers of a model that leave its kernel as it is. With `nu` it is a ν-SVC or a ν-SVR; one class needs it. */
export interface Hyperparameters {
  readonly C?: number | undefined;
  readonly epsilon?: number | undefined;
  readonly nu?: number | undefined;
}

/** The options that decide the numbers of a fit. */
export interface FitSettings extends Hyperparameters {
  readonly task: Task;
  readonly kernel: KernelKind;
  /** For the kernel "callback". Such settings cannot go to a worker. */
  readonly kernelBlock?: KernelBlock;
  readonly gamma: number | "scale" | "auto";
  readonly degree: number;
  readonly coef0: number;
  /** The most landmarks of a low-rank kernel: no more than the rows, and absent for the linear kernel. */
  readonly rank?: number;
  readonly tol: number;
  readonly exact: boolean;
  /** One weight a class, or the rule that gives them. */
  readonly classWeight: Float64Array | "balanced";
  readonly scale: Scaling;
  readonly probability: boolean;
  /** An unsigned 32-bit integer. */
  readonly seed: number;
  /** MB, over all workers. */
  readonly cacheSize: number;
  /** For each class pair. */
  readonly maxIter: number;
}

/** What a session learns from the rows before it fits anything. */
export interface Preparation {
  readonly gamma: number;
  readonly featureMap?: FeatureMap;
}

/** A class pair to fit. */
export interface PairTask {
  readonly negative: number;
  readonly positive: number;
  /** A guess at β for the pair's rows, ascending. It is rescaled and repaired; indefinite kernels ignore it. */
  readonly start?: Float64Array;
  /** Makes the task end at the fit's next iterate. It is to be given again and again, until its result `isLast`. */
  readonly isStepwise?: boolean;
}

/** The fit of one class pair. The arrays follow `rows`, which ascend and include rows of weight 0. */
export interface PairFit extends Report {
  readonly negative: number;
  readonly positive: number;
  readonly rows: Int32Array;
  /** α, or in a regression β. */
  readonly coefficients: Float64Array;
  /** The margins, or in a regression the residuals. */
  readonly values: Float64Array;
  /** As given, or as a ν-SVC or a ν-SVR found them. */
  readonly C: number;
  readonly epsilon: number;
  readonly slack: Float64Array;
  /** 0 for a non-SV, 1 for a free SV, 2 for a bounded one. */
  readonly category: Uint8Array;
  readonly free: number;
  readonly bounded: number;
  /** How many of the rows have weight, and the extremes of their decision values. Only the last fit has them. */
  readonly weightedRows: number;
  readonly lowest: number;
  readonly highest: number;
  readonly bias: number;
  readonly biasInterval: [number, number];
  readonly normW: number;
  /** On rows after the feature map. Its `support` holds the numbers of training rows, ascending. */
  readonly decision: DecisionFunction;
  /** False of an iterate on the way. */
  readonly isLast: boolean;
}

/** Why a job has no result. `cpp/svm/failure.hpp` says what `rows` are for each code. */
export interface Failure {
  readonly code:
    "NOT_SEPARABLE" | "INDEFINITE_KERNEL" | "KERNEL_OVERFLOW" | "KERNEL_NOT_FINITE" | "INFEASIBLE_NU" | "NO_MARGIN";
  readonly rows: Int32Array;
  readonly largestNu: number;
}

/** Fits of one kernel, on each of some splits of the rows, at each of some hyperparameters. */
export interface FoldTask {
  /** They take the place of those in the settings. */
  readonly formula: Pick<FitSettings, "kernel" | "gamma" | "degree" | "coef0">;
  /** Each fit starts from the one before, so C should ascend. */
  readonly path: readonly Hyperparameters[];
  /** For each split, the rows that it holds out, ascending. An empty list asks for the fit of all rows, which predicts them all. */
  readonly heldOut: readonly Int32Array[];
  readonly wantsDecisions: boolean;
}

/** A model of one split at one step, as `train` would make it from the other rows. A class that the split lacks never wins. */
export interface FoldFit {
  /** In classification, the class of each held-out row. */
  readonly winners: Int32Array;
  /** Held-out rows × class pairs; empty unless wanted. A pair that lacks a class has ±1. */
  readonly decisions: Float64Array;
  /** Held-out rows × classes; empty unless the settings ask for probabilities. */
  readonly probabilities: Float64Array;
  readonly supportCount: number;
  /** The worst among its pairs. */
  readonly status: Status;
  /** If present, the rest means nothing. It does not fail the task. */
  readonly failure?: Failure;
}

/** The fits of a task. */
export interface FoldResult {
  /** Splits × steps of the path, with the step changing fastest. */
  readonly fits: readonly FoldFit[];
  readonly iterations: number;
}

/**
 * Leaves out, in turn, the rows of positive weight whose number is `part` modulo `parts`. γ, scaling and weights stay
 * those of all rows.
 */
export interface LeaveOneOutTask {
  readonly part: number;
  readonly parts: number;
}

/** If the fit of all rows fails, the task fails, as a pair task does. */
export interface LeaveOneOutResult {
  /** Ascending. */
  readonly wrong: Int32Array;
  /** Fits of a class pair without a row. */
  readonly refits: number;
  /** Of the fit of all rows; the same in every part. */
  readonly supportCount: number;
  readonly status: Status;
  readonly iterations: number;
}

/** What the pocket algorithm kept, for a set of two classes: class 1 is where w·x + bias > 0. */
export interface PocketFit {
  readonly w: Float64Array;
  readonly bias: number;
  readonly mistakes: number;
  /** How many the perceptron made in all. */
  readonly updates: number;
}

/** The kinds of task that the engine can do, each with its input and its result. */
export interface TaskKinds {
  pair: { input: PairTask; result: PairFit };
  folds: { input: FoldTask; result: FoldResult };
  leaveOneOut: { input: LeaveOneOutTask; result: LeaveOneOutResult };
  pocket: { input: object; result: PocketFit };
}

/** The name of a kind of task. */
export type TaskKind = keyof TaskKinds;

/** How a task ended. */
export type TaskEnding<Kind extends TaskKind = TaskKind> =
  { readonly result: TaskKinds[Kind]["result"] } | { readonly failure: Failure };

/** A training set in the heap, with its kernel cache. It runs one task at a time, and may be deleted in mid-task. */
export interface Session {
  /** Of a session for class pairs. */
  preparation(): Preparation | undefined;
  /** Starts a task of the session's kind. Neighbouring tasks share kernel values. */
  start(input: TaskKinds[TaskKind]["input"]): void;
  /** Does about this much work (a unit is roughly a nanosecond), or less if the task ends. */
  advance(work: number): TaskEnding | undefined;
  /** Says how much more work this task has time for, so that it leaves little to do after a `stop`. */
  expectStopAfter(work: number): void;
  /** Makes this task and all later ones wrap up with the status `limit`. They must still be advanced to their end. */
  stop(): void;
  /** Of the fit under way. */
  progress(): { readonly iterations: number; readonly kktViolation: number };
  delete(): void;
}

/**
 * A predictor in the heap, with a method for each kind of prediction. A dense X has the model's width; a sparse one any.
 * A row whose decision value overflows is a failure.
 */
export type LoadedPredictor = PredictionMethods & { delete(): void };

/** The methods alone. */
export type PredictionMethods = { readonly [Kind in keyof Predictions]: (X: Rows) => Predictions[Kind] | Failure };

/** One instance of the WebAssembly module. */
export interface Bindings {
  /** `cacheShare` is the fraction of `cacheSize` that this session may hold. It never changes a result. */
  readonly Session: new (kind: TaskKind, set: TrainingSet, settings: FitSettings, cacheShare: number) => Session;
  /** Whether the splits of a fold task are fitted over one kernel cache. */
  splitsShareKernel(settings: FitSettings): boolean;
  readonly Predictor: new (predictor: Predictor & { readonly kernelBlock: KernelBlock | undefined }) => LoadedPredictor;
  /** The size of the heap, which never shrinks. */
  heapBytes(): number;
}
