/** Native LIBLINEAR, through its own program. That has no clock, so its time for files is measured apart. */
import { readFileSync } from "node:fs";
import { Failure, say } from "../../../scripts/support/command.mjs";
import { capture, findProgram } from "../../../scripts/support/programs.mjs";
import { fastest, timed } from "../measure.mjs";
import { rowsFile, textFile } from "./files.mjs";

/** LIBLINEAR's own default is 0.1. */
const TOLERANCES = [3, 1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001];

/** How far above the optimum its objective may be, relatively. */
const NEAR_ENOUGH = 1e-3;

/** After a run this long no tighter tolerance is tried, since that would only take longer. */
const PATIENCE_SECONDS = 20;

/** The path of `liblinear-train`, if it is on PATH. */
export function findLiblinear() {
  const program = findProgram("liblinear-train");
  if (!program) say("Skipped LIBLINEAR: liblinear-train is not on PATH. Debian's package liblinear-tools has it.");
  return program;
}

/** The fit at the loosest tolerance whose w, with the best bias, is near enough to the optimum, or else at the last one tried. */
export async function fitNear(optimum, program, rows, { task, C, epsilon = 0 }, runs) {
  const model = textFile("");
  const trainWith = async (...flags) => {
    const words = [program, "-q", "-B", 1, "-c", C, "-p", epsilon, ...flags, rowsFile(rows), model].map(String);
    const { value, seconds } = await timed(() => capture(words));
    if (!value.ok) throw new Failure(`${value.stdout}${value.stderr}liblinear-train failed.`);
    return { seconds };
  };
  const isRegression = task === "regression";
  // At this tolerance the primal solver ends on its first look at the gradient.
  const files = await fastest(runs, () => trainWith("-s", 11, "-e", 1e30));
  for (const tolerance of TOLERANCES) {
    const attempt = () => trainWith("-s", isRegression ? 13 : 3, "-e", tolerance);
    const first = await attempt();
    const excess = leastPrimal(weightsIn(model, rows.X.cols), rows, isRegression, C, epsilon) / optimum - 1;
    const isSlow = first.seconds > PATIENCE_SECONDS;
    if (excess > NEAR_ENOUGH && tolerance !== TOLERANCES.at(-1) && !isSlow) continue;
    const { seconds } = isSlow ? first : await fastest(runs, attempt);
    return { tolerance, excess, seconds: Math.max(seconds - files.seconds, 0), withFiles: seconds };
  }
}

/** Without the bias, and positive for the label 1. */
function weightsIn(path, cols) {
  const [header, body] = readFileSync(path, "utf8").split("\nw\n");
  const sign = /^label -1/m.test(header) ? -1 : 1;
  const weights = body.trim().split(/\s+/).slice(0, -1);
  return Float64Array.from({ length: cols }, (_, column) => sign * (weights[column] ?? 0));
}

/** Our primal at w and its best bias. The loss is a sum of hinges in the bias, whose slope rises by 1 at each corner. */
function leastPrimal(w, { X: { data, cols, indices, indptr }, y }, isRegression, C, epsilon) {
  const [falling, rising] = [[], []];
  y.forEach((target, row) => {
    const [start, end] = indptr ? [indptr[row], indptr[row + 1]] : [row * cols, (row + 1) * cols];
    let residual = target;
    for (let at = start; at < end; at++) residual -= data[at] * w[indptr ? indices[at] : at - start];
    if (isRegression || target > 0) falling.push(residual - epsilon);
    if (isRegression || target < 0) rising.push(residual + epsilon);
  });
  const bias = Float64Array.from(falling.concat(rising)).sort()[falling.length - 1];
  const loss = (corners, sign) => corners.reduce((total, corner) => total + Math.max(sign * (corner - bias), 0), 0);
  return w.reduce((total, weight) => total + weight ** 2 / 2, 0) + C * (loss(falling, 1) + loss(rising, -1));
}
