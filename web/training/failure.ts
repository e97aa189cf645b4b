import { SvmError } from "../core/errors.js";
import { notice } from "../core/messages.js";
import { invalidOption } from "../core/read-options.js";
import type { Failure, PairTask } from "../engine/bindings.js";
import type { Problem } from "./problem.js";
import { advise } from "./remedies.js";

/**
 * Throws the error for a fit that has no answer, or what the user's kernel threw in it. Where its class pair is not
 * known, the rows of the failure tell it.
 */
export function throwFailure(failure: Failure, { set, classes, settings }: Problem, task?: PairTask): never {
  settings.kernelBlock?.rethrow();
  const { code } = failure;
  const { kernel, nu = 0, rank } = settings;
  const rows = [...failure.rows].sort((a, b) => a - b);
  if (code === "KERNEL_OVERFLOW") {
    const [row] = failure.rows;
    const advice = advise(settings, "standardise", "lowerGamma", "lowerDegree", "shrinkValues");
    throw new SvmError(code, notice("kernelOverflow", { kernel, row, ...advice }), { row });
  }
  if (code === "KERNEL_NOT_FINITE") {
    throw new SvmError(code, `The kernel function gave no finite number for rows ${rows.join(" and ")} of X.`, {
      rows,
    });
  }
  // The pair that limits ν need not be the one that was to be fitted.
  const isOfTask = task && code !== "INFEASIBLE_NU";
  const classIndices = new Set(isOfTask ? [task.negative, task.positive] : rows.map((row) => set.classOf[row]));
  const labels = classes.filter((_, classIndex) => classIndices.has(classIndex));
  if (code === "NO_MARGIN") throw invalidOption("nu", notice("noMargin", { labels, nu }));
  if (code === "INFEASIBLE_NU") {
    throw invalidOption("nu", notice("infeasibleNu", { labels, nu, limit: roundedDown(failure.largestNu) }));
  }
  const reason = code === "NOT_SEPARABLE" ? "notSeparable" : "indefiniteKernel";
  throw new SvmError("NOT_SEPARABLE", notice(reason, { labels, kernel, rows, ...(rank && { rank }) }), { rows });
}

/** A limit to four digits, which is itself allowed. */
function roundedDown(limit: number): number {
  return Number(limit.toExponential(12).replace(/(\.\d{3})\d+/, "$1"));
}
