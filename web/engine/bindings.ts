/** The types of the Embind layer in `cpp/wasm`. Arguments are copied in and results are copied out. */
import type { Classifier, FeatureMap, KernelName, Sigmoid } from "../core/classifier.js";
import type { Rows } from "../core/matrix.js";

/** Labelled rows. Every class has a row of positive weight. */
export interface TrainingSet {
  readonly X: Rows;
  readonly classOf: Int32Array;
  readonly classCount: number;
  readonly sampleWeight: Float64Array;
}

/** The options that decide the numbers of a fit. */
export interface FitSettings {
  readonly C: number;
  readonly kernel: KernelName;
  readonly gamma: number | "scale" | "auto";
  readonly degree: number;
  readonly coef0: number;
  readonly tol: number;
  /** One weight a class, or the rule that gives them. */
  readonly classWeight: Float64Array | "balanced";
  readonly scale: "none" | "standard" | "minmax";
  readonly probability: boolean;
  /** An unsigned 32-bit integer. */
  readonly seed: number;
  /** MB, over all workers. */
  readonly cacheSize: number;
  /** For each class pair. */
  readonly maxIter: number;
}

/** What a trainer learns from the rows before it fits anything. */
export interface Preparation {
  readonly gamma: number;
  readonly featureMap?: FeatureMap;
  /** After scaling, the column with the widest range, and the one at the lower quartile of the ranges above zero. */
  readonly wide: { readonly column: number; readonly range: number };
  readonly narrow: { readonly column: number; readonly range: number };
}

/** A class pair to fit. */
export interface PairTask {
  readonly negative: number;
  readonly positive: number;
  /** A guess at α for the pair's rows, ascending. It is rescaled and repaired; indefinite kernels ignore it. */
  readonly start?: Float64Array;
}

/** The fit of one class pair. The arrays follow `rows`, which ascend and include rows of weight 0. */
export interface PairFit {
  readonly negative: number;
  readonly positive: number;
  readonly rows: Int32Array;
  readonly alpha: Float64Array;
  readonly margin: Float64Array;
  readonly slack: Float64Array;
  /** 0 for a non-SV, 1 for a free SV, 2 for a bounded one. */
  readonly category: Uint8Array;
  readonly bias: number;
  readonly biasInterval: [number, number];
  /** The bias that goes with rows after the feature map. It differs from `bias` only for the linear kernel. */
  readonly mappedBias: number;
  readonly normW: number;
  readonly w?: Float64Array;
  readonly sigmoid?: Sigmoid;
  readonly status: "optimal" | "limit" | "stalled";
  readonly iterations: number;
  readonly kktViolation: number;
  readonly primal: number;
  readonly dual: number;
  readonly gap: number;
}

/** Why a job has no result. `rows` are those that conflict, or the one whose kernel value is too large. */
export interface Failure {
  readonly code: "NOT_SEPARABLE" | "KERNEL_OVERFLOW";
  readonly rows: Int32Array;
}

/** How far a job has come. */
export interface JobProgress {
  /** Tasks of this job that are finished. */
  readonly done: number;
  /** Of the fit under way. */
  readonly iterations: number;
  readonly kktViolation: number;
}

/** A training set in the heap, with its kernel cache. It runs one job at a time, and may be deleted in mid-job. */
export interface Trainer {
  preparation(): Preparation;
  /** Starts a job. Neighbouring pairs share kernel values, also from one job to the next. */
  startPairs(tasks: readonly PairTask[]): void;
  /** Does about this much work (a unit is roughly a nanosecond) and says whether the job is finished. */
  advance(work: number): boolean;
  /** Makes this job and all later ones wrap up with the status `limit`. They must still be advanced to their end. */
  stop(): void;
  progress(): JobProgress;
  /** Of a finished job. */
  failure(): Failure | undefined;
  /** Of a finished job with no failure, in the order of its tasks. */
  takeFits(): PairFit[];
  delete(): void;
}

/** What to predict: decision values (rows × pairs), winning classes (rows), or probabilities (rows × classes). */
export interface Predictions {
  decision: Float64Array;
  winner: Int32Array;
  probability: Float64Array;
}

/** A classifier in the heap. */
export interface Predictor {
  /** A dense X has the model's width; a sparse one any. A row whose decision value overflows is a failure. */
  predict<Kind extends keyof Predictions>(X: Rows, kind: Kind): Predictions[Kind] | Failure;
  delete(): void;
}

/** One instance of the WebAssembly module. */
export interface Bindings {
  /** `cacheShare` is the fraction of `cacheSize` that this trainer may hold. It never changes a result. */
  readonly Trainer: new (set: TrainingSet, settings: FitSettings, cacheShare: number) => Trainer;
  readonly Predictor: new (classifier: Classifier) => Predictor;
  /** The size of the heap, which never shrinks. */
  heapBytes(): number;
}
