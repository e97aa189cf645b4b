/** What looks wrong in a finished fit, and what to try. Each warning speaks once for all the class pairs. */
import { isConvex } from "../core/classifier.js";
import { counted, grouped, listed, rounded, show } from "../core/wording.js";
import type { FitSettings, Preparation } from "../engine/bindings.js";
import type { SolvedPair } from "./assemble.js";
import type { Problem } from "./problem.js";

/** A column with this many times the range of others drowns them in every distance and dot product. */
const UNEVEN_RANGES = 100;

/** Decision values within this range are one value, next to the margin's width of 2. */
const FLAT_RANGE = 0.02;

/** In a set smaller than this it is normal for every row to be a support vector. */
const FEW_ROWS = 30;

/** With γ × range² above this, the Gaussian kernel dies within a small part of the widest column. */
const NARROW_KERNEL = 1000;

/** Margins that are off by this much can put rows on the wrong side. */
const GROSS_VIOLATION = 0.1;

const SCALE = 'scale: "standard"';

/** The warnings of a fit, the gravest first. `isLate` tells that it ended after its time limit. */
export function fitWarnings(
  problem: Problem,
  preparation: Preparation,
  solved: readonly SolvedPair[],
  isLate: boolean,
): string[] {
  // Where the solver was stopped, the shape of the answer says nothing about the problem.
  const finished = solved.filter((pair) => pair.solution.report.status !== "limit");
  return [
    reachedMaxIter(problem, solved),
    reachedTimeLimit(problem, solved) ?? (isLate ? hurriedProbabilities(problem) : undefined),
    stalled(problem, solved),
    unscaled(problem, preparation),
    flat(problem, finished, solved.length),
    mostlySupport(problem, preparation, finished),
  ].filter((warning) => warning !== undefined);
}

function reachedMaxIter({ settings }: Problem, solved: readonly SolvedPair[]): string | undefined {
  const { maxIter, tol } = settings;
  const stopped = solved.filter(
    ({ solution: { report } }) => report.status === "limit" && report.iterations >= maxIter,
  );
  if (stopped.length === 0) return undefined;
  return (
    `Training reached the limit of maxIter, ${counted(maxIter, "iteration")}${which(stopped, solved.length)}, ` +
    `${shortfall(stopped, tol)}. ${advice(settings, "Raise maxIter", "lower C")}`
  );
}

function reachedTimeLimit({ settings }: Problem, solved: readonly SolvedPair[]): string | undefined {
  const { maxIter, tol } = settings;
  const stopped = solved.filter(({ solution: { report } }) => report.status === "limit" && report.iterations < maxIter);
  if (stopped.length === 0) return undefined;
  return (
    `Training reached its timeLimit${which(stopped, solved.length)}, ${shortfall(stopped, tol)}. ` +
    `Raise timeLimit${isConvex(settings) ? ", or go on from this model with warmStart" : ""}.`
  );
}

/** A pair's folds are fitted after the pair itself, so its status does not tell whether they were cut short. */
function hurriedProbabilities({ settings }: Problem): string | undefined {
  if (!settings.probability) return undefined;
  return "Training reached its timeLimit while it fitted probabilities, so they may be rough. Raise timeLimit.";
}

function stalled({ settings }: Problem, solved: readonly SolvedPair[]): string | undefined {
  const stuck = solved.filter((pair) => pair.solution.report.status === "stalled");
  if (stuck.length === 0) return undefined;
  const lowerC = settings.C === Infinity ? "Use a finite C" : "Lower C";
  const isGross = stuck.some((pair) => pair.solution.report.kktViolation > GROSS_VIOLATION);
  const remedy = isGross
    ? `Do not trust this model. ${canScale(settings) ? `Use ${SCALE}` : lowerC}.`
    : advice(settings, lowerC, "raise tol");
  return (
    `Training stalled${which(stuck, solved.length)}, ${shortfall(stuck, settings.tol)}: rounding errors are as ` +
    `large as what is left to gain. ${remedy}`
  );
}

function unscaled({ set, settings }: Problem, { wide, narrow }: Preparation): string | undefined {
  if (!(canScale(settings) && narrow.range > 0 && wide.range > UNEVEN_RANGES * narrow.range)) return undefined;
  // In tf-idf and other normalised sparse data, a rare feature has a small range by design.
  const { data, rows, cols } = set.X;
  if (wide.range <= 2 && countNonZeros(data) < (rows * cols) / 4) return undefined;
  return (
    `The features are on very different scales: column ${wide.column} spans ${rounded(wide.range)} and column ` +
    `${narrow.column} only ${rounded(narrow.range)}, so the narrow ones hardly count. Try ${SCALE}.`
  );
}

function flat({ settings }: Problem, finished: readonly SolvedPair[], pairCount: number): string | undefined {
  const constant = finished.filter((pair) => pair.decisionRange < FLAT_RANGE);
  if (constant.length === 0) return undefined;
  const rare = settings.classWeight === "balanced" ? "" : ' If one class is rare, use classWeight: "balanced".';
  return (
    `w is nearly 0${which(constant, pairCount)}: the decision value is almost constant over the rows. ` +
    `${advice(settings, "Use a larger C", "change the kernel or its parameters")}${rare}`
  );
}

function mostlySupport(
  { settings }: Problem,
  { gamma, wide }: Preparation,
  finished: readonly SolvedPair[],
): string | undefined {
  const total = (count: (pair: SolvedPair) => number): number => finished.reduce((sum, pair) => sum + count(pair), 0);
  const rows = total((pair) => pair.weightedRows);
  const free = total((pair) => pair.solution.counts.free);
  const bounded = total((pair) => pair.solution.counts.bounded);
  const share = (free + bounded) / rows;
  const isNarrow = settings.kernel === "rbf" && gamma * wide.range ** 2 > NARROW_KERNEL;
  if (rows === 0 || rows < FEW_ROWS * finished.length || share < (isNarrow ? 0.75 : 0.9)) return undefined;

  const fact = `Nearly every row (${Math.floor(100 * share)}%) is a support vector`;
  if (isNarrow) {
    return (
      `${fact}: gamma = ${rounded(gamma)} is so large for column ${wide.column}, which spans ${rounded(wide.range)}, ` +
      `that the model only remembers its rows. ${advice(settings, "Lower gamma")}`
    );
  }
  return bounded > free
    ? `${fact}, most of them bounded, so the model may underfit. Try a larger C, or another gamma or kernel.`
    : `${fact}, so the model may overfit. Try a smaller gamma or a simpler kernel, and test on held-out rows.`;
}

/** A sentence of remedies, which ends with scaling if that is still to be tried. */
function advice(settings: FitSettings, ...remedies: string[]): string {
  return `${listed(canScale(settings) ? [...remedies, `try ${SCALE}`] : remedies, "or")}.`;
}

function canScale({ scale, kernel }: FitSettings): boolean {
  return scale === "none" && kernel !== "precomputed";
}

function shortfall(pairs: readonly SolvedPair[], tol: number): string {
  const worst = pairs.reduce((most, pair) => Math.max(most, pair.solution.report.kktViolation), 0);
  return `with a KKT violation of ${rounded(worst)} against a tol of ${tol}`;
}

/** Names the pairs that a warning is about, unless there is only one to be about. */
function which(pairs: readonly SolvedPair[], pairCount: number): string {
  if (pairCount === 1) return "";
  const first = pairs[0].solution.classes.map(show).join(" against ");
  if (pairs.length === 1) return ` for ${first}`;
  return ` for ${grouped(pairs.length)} of ${grouped(pairCount)} class pairs (such as ${first})`;
}

function countNonZeros(values: Float64Array): number {
  let count = 0;
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) count++;
  return count;
}
