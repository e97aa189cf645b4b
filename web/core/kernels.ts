/** The table of kernels. Each has its twin in `cpp/kernel/functions`. */

/** The numbers that a kernel's formula may use. */
export interface KernelParameters {
  readonly gamma: number;
  readonly degree: number;
  readonly coef0: number;
}

/** What is known of a kernel. */
export interface KernelRow {
  /** The numbers that it uses, in the order of a LIBSVM model file. */
  readonly parameters: readonly (keyof KernelParameters)[];
  /** Its `kernel_type` in a LIBSVM model file, if LIBSVM has it. */
  readonly libsvm?: string;
  /** Whether `formula` takes x·z or ‖x − z‖². Both are absent where the user gives the values. */
  readonly argument?: "dot" | "squaredDistance";
  readonly formula?: (argument: number, parameters: KernelParameters) => number;
  /** Whether it is positive semidefinite. Absent where that is not known. A figure asks this with no engine at hand. */
  readonly isSemidefinite?: (coef0: number) => boolean;
}

/** The first five are in the order of LIBSVM's `-t`. */
const TABLE = {
  linear: { parameters: [], libsvm: "linear", argument: "dot", formula: (dot) => dot, isSemidefinite: () => true },
  poly: {
    parameters: ["degree", "gamma", "coef0"],
    libsvm: "polynomial",
    argument: "dot",
    formula: (dot, { gamma, degree, coef0 }) => (gamma * dot + coef0) ** degree,
    isSemidefinite: (coef0) => coef0 >= 0,
  },
  rbf: {
    parameters: ["gamma"],
    libsvm: "rbf",
    argument: "squaredDistance",
    formula: (squared, { gamma }) => Math.exp(-gamma * squared),
    isSemidefinite: () => true,
  },
  sigmoid: {
    parameters: ["gamma", "coef0"],
    libsvm: "sigmoid",
    argument: "dot",
    formula: (dot, { gamma, coef0 }) => Math.tanh(gamma * dot + coef0),
  },
  precomputed: { parameters: [], libsvm: "precomputed" },
  exponential: {
    parameters: ["gamma"],
    argument: "squaredDistance",
    formula: (squared, { gamma }) => Math.exp(-gamma * Math.sqrt(squared)),
    isSemidefinite: () => true,
  },
  callback: { parameters: [] },
} satisfies Record<string, KernelRow>;

/** A kernel as the engine and model files name it: "callback" stands for a function of the user's. */
export type KernelKind = keyof typeof TABLE;

/** The name of a built-in kernel. */
export type KernelName = Exclude<KernelKind, "callback">;

/** A kernel of the user's own. It gets two rows, dense and after `scale`, and must give the same for them in either order. */
export type KernelFunction = (a: Float64Array, b: Float64Array) => number;

/** A kernel with its numbers settled. */
export interface KernelFormula extends KernelParameters {
  readonly kernel: KernelKind;
}

/** What is known of each kernel. */
export const KERNELS: Readonly<Record<KernelKind, KernelRow>> = TABLE;

/** The names that the option `kernel` takes. */
export const KERNEL_NAMES = Object.keys(TABLE).filter((kind) => kind !== "callback") as readonly KernelName[];

/** The kind of the kernel that an option gives. */
export function kernelKind(kernel: KernelName | KernelFunction): KernelKind {
  return typeof kernel === "function" ? "callback" : kernel;
}

/** Whether the kernel is known to be positive semidefinite. Only then does every start lead to the same answer. */
export function isConvex({ kernel, coef0 }: Pick<KernelFormula, "kernel" | "coef0">): boolean {
  return KERNELS[kernel].isSemidefinite?.(coef0) ?? false;
}

/** Whether moving all the rows together leaves a fit as it is, but for its bias. */
export function ignoresOrigin(kernel: KernelKind): boolean {
  return kernel === "linear" || KERNELS[kernel].argument === "squaredDistance";
}
