import type { Rows } from "./matrix.js";

/** The kernels, by name. */
export const KERNELS = ["linear", "poly", "rbf", "sigmoid", "precomputed"] as const;

/** The name of a kernel. */
export type KernelName = (typeof KERNELS)[number];

/** A kernel with its numbers settled. */
export interface KernelFormula {
  readonly kernel: KernelName;
  readonly gamma: number;
  readonly degree: number;
  readonly coef0: number;
}

/** The numbers that each kernel uses. */
export const KERNEL_PARAMETERS: Readonly<Record<KernelName, readonly ("degree" | "gamma" | "coef0")[]>> = {
  linear: [],
  poly: ["degree", "gamma", "coef0"],
  rbf: ["gamma"],
  sigmoid: ["gamma", "coef0"],
  precomputed: [],
};

/** Whether the kernel is known to be positive semidefinite. Only then does every start lead to the same answer. */
export function isConvex({ kernel, coef0 }: Pick<KernelFormula, "kernel" | "coef0">): boolean {
  return kernel === "linear" || kernel === "rbf" || (kernel === "poly" && coef0 >= 0);
}

/** The map x → (x − origin) × factor, column by column, that rows go through before the kernel sees them. */
export interface FeatureMap {
  readonly origin: Float64Array;
  readonly factor: Float64Array;
}

/** Platt's sigmoid: the later class of a pair has probability 1 / (1 + exp(−(slope × f + intercept))). */
export interface Sigmoid {
  readonly slope: number;
  readonly intercept: number;
}

/** The decision function of one class pair, f(x) = Σ coefficient × K(support vector, x) + bias, on mapped rows. */
export interface PairFunction {
  /** Rows of `Classifier.supportVectors`; for a precomputed kernel, columns of X. */
  readonly support: Int32Array;
  /** yα for each entry of `support`, where y is +1 for the later class. */
  readonly coefficients: Float64Array;
  readonly bias: number;
  /** Σ coefficient × mapped support vector, for the linear kernel. Prediction goes through it when it is there. */
  readonly weights?: Float64Array;
  readonly sigmoid?: Sigmoid;
}

/** All the numbers that prediction needs. Classes are known by their place in the sorted list of labels. */
export interface Classifier extends KernelFormula {
  readonly classCount: number;
  /** As the caller gave them, before `featureMap`; `cols` is the model's width. No rows for a precomputed kernel. */
  readonly supportVectors: Rows;
  /** Absent when rows are used as they are. */
  readonly featureMap?: FeatureMap;
  /** In the order (0, 1), (0, 2) … (0, k − 1), (1, 2) … */
  readonly pairs: readonly PairFunction[];
  /** The classes, from the one that wins a tied vote to the one that loses it. */
  readonly tieOrder: Int32Array;
}
