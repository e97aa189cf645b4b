import type { KernelFunction, KernelName, KernelParameters } from "./kernels.js";
import type { AnyModel } from "./model.js";
import type { Task } from "./predictor.js";
import type { Schema } from "./schema.js";

/** The ways to scale columns, by name. */
export const COLUMN_SCALINGS = ["none", "standard", "minmax"] as const;

/** A scaling that treats each column on its own. */
export type ColumnScaling = (typeof COLUMN_SCALINGS)[number];

/** All the ways to scale X. */
export const SCALINGS = ["none", "standard", "minmax", "unit"] as const;

/**
 * `"standard"` gives each column mean 0 and variance 1, and `"minmax"` maps it onto [−1, 1]. Both count sample weights,
 * and move a column that is constant, or varies only by rounding, to 0. `"unit"` gives each row length 1, unless it is
 * all zeros.
 */
export type Scaling = (typeof SCALINGS)[number];

/**
 * Weights by label, from 0 to 1e100, where a class that is not named has weight 1; or `"balanced"`, which gives every
 * class the same total, sample weights included. A class with no weight is left out of the model, with a warning.
 */
export type ClassWeight = "balanced" | Readonly<Record<string, number>>;

/** How far a call has come. */
export interface Progress {
  /** What is finished: class pairs in `train`, fits in `gridSearch`, and otherwise batches of folds or of rows. */
  readonly done: number;
  /** How many of those there are in all. */
  readonly total: number;
  /** Solver steps so far, over all pairs. It never falls. */
  readonly iterations: number;
  /** Of a pair under way, which is finished when this is within `tol`. It does not fall steadily. */
  readonly kktViolation: number;
  /** Milliseconds since the call. */
  readonly elapsed: number;
  /** Present once the call will clearly take minutes: a `rank` that would be far quicker, and fits in memory. */
  readonly suggestedRank?: number;
}

/** The options that say where and for how long a computation runs. */
export interface RunOptions {
  /**
   * How many workers may be used, up to 64; 0 runs on the calling thread, in slices of about 8 ms. The default,
   * `"auto"`, runs up to about 1,200 rows there, and otherwise takes as many as the work repays, up to 8 and the number
   * of cores. Calls that run at once share the workers, and an idle one ends after five seconds.
   */
  readonly workers?: number | "auto" | undefined;
  /**
   * Milliseconds from the call, after which the solver stops where it is, with the status `limit`. The report is still
   * worked out, so the call takes somewhat longer. Default none.
   */
  readonly timeLimit?: number | undefined;
  /** Cancels the call, which then rejects with `signal.reason`. */
  readonly signal?: AbortSignal | undefined;
  /** Called at most every 50 ms, and once at the end. If it throws, the call rejects with what it threw. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** The options that every task has. One that is `undefined` takes its default. */
export interface CommonOptions extends RunOptions {
  /** Default `"rbf"`. A function runs on the calling thread. */
  readonly kernel?: KernelName | KernelFunction | undefined;
  /**
   * γ of the kernel, above 0. `"auto"` is 1 / features. `"scale"`, the default, is 1 / (features × the variance of all
   * the values of X after scaling), and as in scikit-learn ignores `sampleWeight`.
   */
  readonly gamma?: number | "scale" | "auto" | undefined;
  /** The power of the polynomial kernel: a whole number from 1 to 1000. Default 3. */
  readonly degree?: number | undefined;
  /** The constant term of the polynomial and sigmoid kernels. Default 0. */
  readonly coef0?: number | undefined;
  /**
   * Solves the problem of a low-rank kernel, on at most so many landmarks that `seed` chooses among the rows. Time and
   * memory then grow in proportion to the rows, and the landmarks are the model's only support vectors. The linear
   * kernel has no need of it and ignores it, and an indefinite kernel refuses it. Default none.
   */
  readonly rank?: number | undefined;
  /** The largest KKT violation that counts as optimal. Default 0.001. */
  readonly tol?: number | undefined;
  /** Whether to go on from `tol` to working precision, where the categories are the true ones. Default true. */
  readonly exact?: boolean | undefined;
  /**
   * Multiplies C, row by row, by a number from 0 to 1e100. At a fixed γ, 2 is a repeated row and 0 a removed one, which
   * keeps its number and is a `non-sv`.
   */
  readonly sampleWeight?: ArrayLike<number> | undefined;
  /**
   * Learned from the training rows and kept in the model. The default is `"none"`, except for a table from `readData`
   * when `gamma` is not a number. That gets `"standard"` if its columns are uneven or, if it has text, `"minmax"` if a
   * column spans more than 2.
   */
  readonly scale?: Scaling | undefined;
  /** Seeds the landmarks of `rank`, and the folds of probabilities and of cross-validation: a whole number, taken modulo 2³². Default 0. */
  readonly seed?: number | undefined;
  /** MB of kernel cache, over all workers. Default 200. */
  readonly cacheSize?: number | undefined;
  /** Solver steps for each fit of a class pair. Default 10,000,000, or 100 a row if that is more. */
  readonly maxIter?: number | undefined;
  /**
   * An earlier model, trained or loaded, to start from. Rows are recognised by their values and label, so they may be
   * reordered, added, removed, moved or relabelled. A linear model from a file has no rows, and one with a `rank` has
   * no α, so they give a cold start.
   */
  readonly warmStart?: AnyModel | undefined;
  /** The schema for the model to carry. By default that of X, if it comes from `readData`. */
  readonly schema?: Schema | undefined;
}

/** The options of `train` for a classifier. */
export interface TrainOptions extends CommonOptions {
  readonly task?: "classification" | undefined;
  /** The price of a unit of slack; `Infinity` asks for the hard margin. Default 1. */
  readonly C?: number | undefined;
  /** In place of C, for a ν-SVC: at most this share of the rows are bounded SVs, and at least this share are SVs. */
  readonly nu?: number | undefined;
  /** Multiplies C, class by class. */
  readonly classWeight?: ClassWeight | undefined;
  /** Whether to fit the sigmoids that `predictProba` needs. Default false. */
  readonly probability?: boolean | undefined;
}

/** The options of `train` for a regression. For a table from `readData`, C, ε and tol by default follow the spread of y. */
export interface RegressionOptions extends CommonOptions {
  readonly task: "regression";
  /** The price of a unit of error beyond ε. Default 1. */
  readonly C?: number | undefined;
  /** The error that costs nothing, in the units of y. Default 0.1. */
  readonly epsilon?: number | undefined;
  /** In place of ε, for a ν-SVR: at most this share of the rows lie outside the tube. */
  readonly nu?: number | undefined;
}

/** The options of `train` for a one-class SVM. */
export interface OneClassOptions extends CommonOptions {
  readonly task: "one-class";
  /** At most this share of the training rows are outliers. Default 0.5. */
  readonly nu?: number | undefined;
}

/** The options by which a classifier may be other than a C-SVC with a built-in kernel. */
export type GeneralClassifier = { task: "classification" } | { nu: number } | { kernel: KernelFunction };

/** The options of any task. */
export interface AnyOptions extends Omit<TrainOptions, "task">, Pick<RegressionOptions, "epsilon"> {
  readonly task?: Task | undefined;
}

/**
 * The options that decided a fit, with defaults filled in and γ as a number. They can be given to `train` again. Of C,
 * ε and ν it has those that the model takes.
 */
export interface FittedOptions extends KernelParameters {
  readonly kernel: KernelName | KernelFunction;
  readonly C?: number;
  readonly epsilon?: number;
  readonly nu?: number;
  readonly rank?: number;
  readonly tol: number;
  readonly exact: boolean;
  readonly classWeight?: ClassWeight;
  readonly scale: Scaling;
  readonly probability: boolean;
  readonly seed: number;
  readonly cacheSize: number;
  readonly maxIter: number;
}

/** The same for a C-SVC with a built-in kernel. */
export interface ResolvedOptions extends Omit<FittedOptions, "epsilon"> {
  readonly kernel: KernelName;
  readonly C: number;
}

/** The options of any model. A LIBSVM file does not tell how it was trained, so only those of prediction are sure. */
export type ModelOptions<Options extends FittedOptions = ResolvedOptions> = Pick<
  Options,
  keyof KernelParameters | "kernel" | "scale" | "probability"
> &
  Partial<Options>;
