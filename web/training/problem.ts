/** Settles the options that depend on the data, and states the problem as the engine takes it. */
import { kernelKind } from "../core/kernels.js";
import type { FittedOptions } from "../core/options.js";
import type { CheckedOptions } from "../core/read-options.js";
import { readClassWeight } from "../core/read-weights.js";
import { tableScaling } from "../core/scaling.js";
import type { FitSettings } from "../engine/bindings.js";
import { kernelBlockOf } from "../engine/kernel-block.js";
import type { TrainingData } from "./training-data.js";

/** A training problem, ready for the engine. */
export interface Problem extends TrainingData {
  readonly settings: FitSettings;
  /** As the model will show them: all but γ, which the engine settles. */
  readonly options: Omit<FittedOptions, "gamma">;
}

/** The problem that these options make of the data. */
export function stateProblem(data: TrainingData, checked: CheckedOptions): Problem {
  const { task, kernel, gamma, degree, coef0, exact, classWeight, probability, seed, cacheSize } = checked;
  const { X, sampleWeight } = data.set;
  // A linear one-class SVM parts the rows from the origin, which scaling would put in their midst.
  const mayScale = data.isTable && !(task === "one-class" && kernel === "linear");
  const scale = checked.scale ?? (mayScale ? tableScaling(X, checked, sampleWeight) : "none");
  // Multiplying y, C, ε and tol by one number only multiplies f by it. The engine itself narrows tol for a small y.
  const unit = data.isTable ? data.spread : 1;
  const tol = checked.tol ?? Math.max(unit, 1) / 1000;
  const maxIter = checked.maxIter ?? Math.max(1e7, 100 * X.rows);
  const rank = kernel === "linear" ? undefined : checked.rank;
  const shared = {
    ...hyperparameters(checked, unit),
    kernel,
    degree,
    coef0,
    ...(rank && { rank }),
    tol,
    exact,
    scale,
    probability,
    seed,
    cacheSize,
    maxIter,
  };
  const settings = {
    ...shared,
    task,
    kernel: kernelKind(kernel),
    ...(typeof kernel === "function" && { kernelBlock: kernelBlockOf(kernel) }),
    gamma,
    ...(rank && { rank: Math.min(rank, X.rows) }),
    seed: seed >>> 0,
    classWeight: classWeight === "balanced" ? classWeight : weightsOfClasses(data, classWeight),
  };
  return { ...data, settings, options: classWeight ? { ...shared, classWeight } : shared };
}

/** Those of C, ε and ν that the model takes. */
function hyperparameters(checked: CheckedOptions, unit: number): Pick<FittedOptions, "C" | "epsilon" | "nu"> {
  const { task, nu, C = unit, epsilon = Number((unit / 10).toPrecision(2)) } = checked;
  if (task === "one-class") return { nu: nu ?? 0.5 };
  if (task === "regression") return nu ? { C, nu } : { C, epsilon };
  return nu ? { nu } : { C };
}

function weightsOfClasses(
  { set, classes, weightlessClasses }: TrainingData,
  given?: Record<string, number>,
): Float64Array {
  if (!given) return new Float64Array(set.classCount).fill(1);
  return readClassWeight(given, [...classes, ...weightlessClasses]).slice(0, classes.length);
}
