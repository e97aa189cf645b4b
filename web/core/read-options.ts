/** Checks the options of `train` against one table of rules, and fills in the defaults. */
import { SvmError } from "./errors.js";
import { isCount, isList, isRecord } from "./input.js";
import { isConvex, KERNEL_NAMES, KERNELS, kernelKind } from "./kernels.js";
import type { Notice } from "./notice.js";
import { fieldsOf } from "./objects.js";
import { type AnyOptions, SCALINGS } from "./options.js";
import { type Task, TASKS } from "./predictor.js";
import { plainly, suggest } from "./suggest.js";
import { counted, listed, show } from "./wording.js";

/** What an option accepts. */
export interface Rule {
  /** Completes "… must be". */
  readonly expected: string;
  readonly allows: (value: unknown) => boolean;
  /** Advice for a value that is refused. */
  readonly hint?: (value: unknown) => string | undefined;
}

const DEFAULTS = {
  task: "classification",
  kernel: "rbf",
  gamma: "scale",
  degree: 3,
  coef0: 0,
  exact: true,
  probability: false,
  seed: 0,
  cacheSize: 200,
  timeLimit: Infinity,
  workers: "auto",
} as const satisfies AnyOptions;

/** Options of the right types, with every default that does not depend on the data. */
export type CheckedOptions = AnyOptions & {
  readonly [Name in keyof typeof DEFAULTS]-?: NonNullable<AnyOptions[Name]>;
};

const isPositive = (value: unknown): boolean => typeof value === "number" && value > 0;
const isPositiveFinite = (value: unknown): boolean => isPositive(value) && value !== Infinity;
const hasMethod = (value: unknown, name: string): boolean => typeof fieldsOf(value)[name] === "function";

/** The rule of an option that is one of some names. */
export function oneOf(names: readonly string[], aliases: Readonly<Record<string, string>>): Rule {
  return {
    expected: listed(names.map(show), "or"),
    allows: (value) => names.includes(value as string),
    hint(value) {
      const meant = suggest(typeof value === "string" ? value : show(value), names, aliases);
      return meant && `Did you mean "${meant}"?`;
    },
  };
}

const NAMED_KERNEL = oneOf(KERNEL_NAMES, {
  gaussian: "rbf",
  gauss: "rbf",
  radial: "rbf",
  polynomial: "poly",
  quadratic: "poly",
  tanh: "sigmoid",
  // LIBSVM's -t, which libsvm-js uses too.
  ...Object.fromEntries(KERNEL_NAMES.slice(0, 5).entries()),
});

/** The rule of an option that is a fraction. */
export const FRACTION: Rule = {
  expected: "a number above 0, up to 1",
  allows: (value) => isPositive(value) && (value as number) <= 1,
};

/** The rule of an option that is a callback. */
export const FUNCTION: Rule = { expected: "a function", allows: (value) => typeof value === "function" };

/** The rule that also takes a function. */
export function orFunction(rule: Rule): Rule {
  return {
    ...rule,
    expected: `${rule.expected}, or a function`,
    allows: (value) => rule.allows(value) || FUNCTION.allows(value),
  };
}

const POSITIVE_COUNT: Rule = { expected: "a whole number above 0", allows: (value) => isCount(value) && value > 0 };
const SWITCH: Rule = { expected: "true or false", allows: (value) => typeof value === "boolean" };

/** What each option of `train` accepts. */
export const RULES: Readonly<Record<keyof AnyOptions, Rule>> = {
  task: oneOf(TASKS, { svc: "classification", svr: "regression" }),
  C: {
    expected: "a number above 0",
    allows: isPositive,
    hint: (value) => (value === 0 ? "The hard margin is C: Infinity." : undefined),
  },
  epsilon: { expected: "a finite number, 0 or more", allows: (value) => value === 0 || isPositiveFinite(value) },
  nu: FRACTION,
  kernel: orFunction(NAMED_KERNEL),
  gamma: {
    expected: 'a finite number above 0, "scale" or "auto"',
    allows: (value) => isPositiveFinite(value) || value === "scale" || value === "auto",
  },
  degree: {
    expected: "a whole number from 1 to 1000",
    allows: (value) => isCount(value) && value >= 1 && value <= 1000,
  },
  coef0: { expected: "a finite number", allows: Number.isFinite },
  rank: POSITIVE_COUNT,
  tol: { expected: "a finite number above 0", allows: isPositiveFinite },
  exact: SWITCH,
  classWeight: {
    expected: '"balanced" or an object of weights by label',
    allows: (value) => value === "balanced" || isRecord(value),
  },
  sampleWeight: { expected: "an array of numbers, one for each row", allows: isList },
  scale: oneOf(SCALINGS, { true: "standard", standardize: "standard", zscore: "standard", false: "none" }),
  probability: SWITCH,
  seed: { expected: "a whole number, 0 or more", allows: isCount },
  cacheSize: { expected: "a finite number of MB above 0", allows: isPositiveFinite },
  maxIter: {
    ...POSITIVE_COUNT,
    hint: (value) => (value === -1 || value === Infinity ? "Leave it out for a generous default." : undefined),
  },
  timeLimit: { expected: "a number of milliseconds above 0", allows: isPositive },
  warmStart: {
    expected: "a model from train or loadModel",
    allows: (value) => hasMethod(value, "decisionFunction") && hasMethod(value, "toJSON"),
  },
  workers: { expected: '"auto" or a whole number, 0 or more', allows: (value) => value === "auto" || isCount(value) },
  signal: {
    expected: "an AbortSignal",
    allows: (value) => hasMethod(value, "addEventListener") && "aborted" in (value as object),
    hint: (value) => (hasMethod(value, "abort") ? "Pass its signal property." : undefined),
  },
  onProgress: FUNCTION,
  schema: { expected: "the schema of a result of readData", allows: isRecord },
};

/** What scikit-learn, LIBSVM and libsvm-js call our options, where spelling alone does not find them. */
const ALIASES: Readonly<Record<string, string>> = {
  type: "task",
  svmtype: "task",
  cost: "C",
  kerneltype: "kernel",
  g: "gamma",
  ncomponents: "rank",
  tolerance: "tol",
  eps: "tol",
  weight: "classWeight",
  weights: "sampleWeight",
  scaling: "scale",
  normalize: "scale",
  standardize: "scale",
  probabilityestimates: "probability",
  randomstate: "seed",
  maxiterations: "maxIter",
  timeout: "timeLimit",
  njobs: "workers",
  threads: "workers",
  verbose: "onProgress",
  cv: "folds",
  paramgrid: "grid",
  scoring: "criterion",
};

/** Their options that have no counterpart here. */
const ABSENT = new Map(
  Object.entries({
    shrinking: "Shrinking is always on.",
    quiet: "Nothing is ever printed.",
    sigma: "Use gamma, which is 1 / (2σ²).",
    decisionfunctionshape: "Decision values are always one against one.",
    breakties: "A tied vote goes to the earlier class.",
  }),
);

/** The options that a task has no use for. */
const UNUSED: Readonly<Record<Task, readonly (keyof AnyOptions)[]>> = {
  classification: ["epsilon"],
  regression: ["classWeight", "probability"],
  "one-class": ["C", "epsilon", "classWeight", "probability"],
};

/**
 * The caller's options, checked one by one and against their task. Those that depend on the data are checked with it.
 * `moreRules` are for the options that a function has beyond those of `train`.
 */
export function readOptions(options: unknown, moreRules?: Readonly<Record<string, Rule>>): CheckedOptions {
  const checked = { ...DEFAULTS, ...checkOptions(options, { ...RULES, ...moreRules }) };
  checkCombination(checked);
  return checked;
}

/** Throws unless the options go together. */
export function checkCombination(options: CheckedOptions): void {
  const { task, C, nu, coef0 } = options;
  const unused = UNUSED[task].find((option) => (options[option] ?? false) !== false);
  if (unused) {
    const advice = unused === "epsilon" ? ' It is for task: "regression"; the stopping tolerance is tol.' : "";
    throw invalidOption(unused, `${unused} has no meaning when task is "${task}".${advice}`);
  }
  const replaced = task === "regression" ? "epsilon" : "C";
  if (nu !== undefined && options[replaced] !== undefined) {
    throw invalidOption("nu", `nu takes the place of ${replaced}, so give only one of them.`);
  }
  if (options.kernel === "precomputed" && (options.scale ?? "none") !== "none") {
    throw invalidOption(
      "scale",
      "scale cannot be used with a precomputed kernel. Scale the features before computing it.",
    );
  }
  const kernel = kernelKind(options.kernel);
  if (options.rank && KERNELS[kernel].formula && !isConvex({ kernel, coef0 })) {
    throw invalidOption("rank", `rank needs a positive semidefinite kernel, which this ${kernel} kernel is not.`);
  }
  if (task === "regression" && C === Infinity) throw invalidOption("C", "C must be finite in a regression.");
}

/** The options that are given, each checked against its rule. */
export function checkOptions(options: unknown = {}, rules: Readonly<Record<string, Rule>>): object {
  if (!isRecord(options)) {
    throw new SvmError("INVALID_OPTION", `The options must be an object such as { C: 10 }, but got ${show(options)}.`);
  }
  const given: Record<string, unknown> = {};
  for (const [option, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, option))
      throw invalidOption(option, `Unknown option ${show(option)}. ${adviceFor(option, Object.keys(rules))}`);
    if (value === undefined) continue;
    const { expected, allows, hint } = rules[option];
    if (!allows(value)) {
      throw invalidOption(
        option,
        `${option} must be ${expected}, but it is ${show(value)}. ${hint?.(value) ?? ""}`.trimEnd(),
      );
    }
    // A search reads the class weights again after the call has returned.
    given[option] = option === "classWeight" && isRecord(value) ? { ...value } : value;
  }
  return given;
}

/** The error for an option that cannot be used. */
export function invalidOption(option: string, reason: string | Notice, row?: number): SvmError {
  return new SvmError("INVALID_OPTION", reason, row === undefined ? { option } : { option, row });
}

/** Throws unless an option that is a list has one `noun` for each row. */
export function checkOnePerRow(option: string, list: ArrayLike<unknown>, noun: string, rows: number): void {
  if (list.length === rows) return;
  const lengths = `${option} has ${counted(list.length, noun)}, but X has ${counted(rows, "row")}`;
  throw invalidOption(option, `${lengths}. They must have the same length.`);
}

function adviceFor(unknownOption: string, names: readonly string[]): string {
  const meant = suggest(unknownOption, names, ALIASES);
  return (
    ABSENT.get(plainly(unknownOption)) ??
    (meant && names.includes(meant) ? `Did you mean "${meant}"?` : `The options are ${names.join(", ")}.`)
  );
}
