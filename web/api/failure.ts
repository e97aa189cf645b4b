import { isConvex } from "../core/classifier.js";
import { SvmError } from "../core/errors.js";
import { listed, show } from "../core/wording.js";
import type { Failure, PairTask } from "../engine/bindings.js";
import type { Problem } from "./problem.js";

/** The error for a fit that has no answer. Where its class pair is not known, the rows that conflict tell it. */
export function failureError({ code, rows }: Failure, { set, classes, settings }: Problem, task?: PairTask): SvmError {
  if (code === "KERNEL_OVERFLOW") {
    const lower = settings.kernel === "poly" ? ", or lower gamma or degree" : "";
    const advice =
      settings.kernel === "precomputed" ? "Scale X down" : `Scale the features (scale: "standard")${lower}`;
    return new SvmError(code, `The ${settings.kernel} kernel overflows at row ${rows[0]} of X. ${advice}.`, {
      row: rows[0],
    });
  }
  const conflicting = [...rows].sort((a, b) => a - b);
  const places = new Set(task ? [task.negative, task.positive] : rows.map((row) => set.classOf[row]));
  const pair = `the classes ${listed(classes.filter((_, place) => places.has(place)).map(show))}`;
  const [kernel, where] = [`the ${settings.kernel} kernel`, `rows ${listed(conflicting)}`];
  // Under an indefinite kernel the engine proves only that the dual has no maximum.
  const cause = isConvex(settings)
    ? `${pair} are not separable with ${kernel}: ${where} conflict`
    : `${pair} have none with ${kernel}: ${where} conflict, or the kernel is indefinite on them`;
  return new SvmError(code, `C: Infinity asks for a hard margin, but ${cause}. Use a finite C.`, { rows: conflicting });
}
