import type { Label } from "./labels.js";

/** The three kinds of row: α = 0, α between 0 and the row's own bound, and α at that bound. */
export type Category = "non-sv" | "free" | "bounded";

/** Why the solver ended: it met `tol`, it reached `maxIter` or `timeLimit`, or rounding stopped its progress. */
export type Status = "optimal" | "limit" | "stalled";

/** A certificate of a solution, which anyone can recompute from its `alpha` and `bias`. */
export interface Report {
  readonly status: Status;
  /** Whether the fit went on to working precision, so that the categories are the true ones. */
  readonly exact: boolean;
  readonly iterations: number;
  /** The largest violation of the optimality conditions, as LIBSVM measures it. */
  readonly kktViolation: number;
  /** For a classifier, ½‖w‖² + Σ Cξ. */
  readonly primal: number;
  /** For a classifier, Σ α − ½‖w‖². */
  readonly dual: number;
  /** `primal` − `dual`. */
  readonly gap: number;
  /**
   * With the option `rank`, the number of landmarks. The whole solution is then that of the low-rank kernel on those,
   * and certifies nothing about the kernel itself.
   */
  readonly rank?: number;
}

/** How many rows there are of each category. */
export interface Counts {
  readonly nonSv: number;
  readonly free: number;
  readonly bounded: number;
}

/** What every solved problem has. Its lists follow `rows`. */
export interface BaseSolution {
  /** The caller's numbers of its rows, ascending. */
  readonly rows: readonly number[];
  readonly alpha: Float64Array;
  /** ξ. Above 1, a classifier has the row wrong. */
  readonly slack: Float64Array;
  readonly category: readonly Category[];
  readonly bias: number;
  /** The optimal biases: a single point when there is a free SV, else an interval. `bias` is its middle or its only finite end. */
  readonly biasInterval: readonly [low: number, high: number];
  /** ‖w‖ in feature space, where the margin is 2/‖w‖ wide. */
  readonly normW: number;
  /** For the linear kernel: f(x) = w·x + bias, where x is a row after `scale`. */
  readonly w?: Float64Array;
  readonly counts: Counts;
  readonly report: Report;
}

/** The solved problem of one class pair. */
export interface Solution<L extends Label = Label> extends BaseSolution {
  readonly classes: readonly [negative: L, positive: L];
  /** y·f(x). Above 2,000 rows, that of a non-SV may have only single precision. */
  readonly margin: Float64Array;
  /** Of a ν-SVC: the C at which a C-SVC has the same answer. */
  readonly C?: number;
}

/** The solved problem of a regression. */
export interface RegressionSolution extends BaseSolution {
  /** The signed coefficients, of which `alpha` has the sizes. */
  readonly beta: Float64Array;
  /** y − f(x). */
  readonly residual: Float64Array;
  /** Half the width of the tube: as given, or as a ν-SVR found it. */
  readonly epsilon: number;
}

/** The solved problem of a one-class SVM. */
export interface OneClassSolution extends BaseSolution {
  /** f(x). Above 2,000 rows, that of a non-SV may have only single precision. */
  readonly margin: Float64Array;
}
