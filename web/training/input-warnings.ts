/** What looks wrong in a problem before any fit. Training, cross-validation and the searches all report it. */
import { checkLimit } from "../core/input.js";
import { ignoresOrigin } from "../core/kernels.js";
import { LIMITS } from "../core/limits.js";
import { isSparse } from "../core/matrix.js";
import { notice } from "../core/messages.js";
import type { Notice } from "../core/notice.js";
import { pairCount } from "../core/pairs.js";
import type { CheckedOptions } from "../core/read-options.js";
import { unevenColumns } from "../core/scaling.js";
import type { Schema } from "../core/schema.js";
import { placeFeatures } from "../formats/align.js";
import { findLabelLeak } from "./label-leak.js";
import type { Problem } from "./problem.js";

/** Scaling that makes this many zeros into stored values is worth a warning. */
const NOTABLE_FILL = 1e6;

/** scikit-learn's defaults for a regression suit a y whose spread is within this factor of 1. */
const SUITABLE_SPREAD = 4;

/** The warnings about a problem that was stated with these options. It throws if the problem takes too much memory. */
export function inputWarnings(problem: Problem, { C, epsilon, nu }: CheckedOptions): Notice[] {
  const { weightlessClasses: labels, isTable, spread } = problem;
  // The default C is too weak for a large y, and the default tube too wide for a small one.
  const isUnscaled =
    !isTable && (spread > SUITABLE_SPREAD ? !C : spread < 1 / SUITABLE_SPREAD && (nu ? C : epsilon) === undefined);
  return [
    ...(labels.length > 0 ? [notice("weightlessClasses", { labels })] : []),
    ...(isUnscaled ? [notice("unscaledTargets", { spread })] : []),
    ...checkKernelMemory(problem),
    ...columnWarnings(problem),
  ];
}

/** Refuses a problem that would take too much memory under its kernel, and warns of one that takes more than it seems. */
export function checkKernelMemory({
  set: { X, classCount },
  settings: { task, kernel, scale, rank = 0 },
}: Problem): Notice[] {
  checkLimit(pairCount(classCount) * rank, LIMITS.weights, "coefficients in the model (class pairs × rank)");
  if (kernel === "linear") {
    const weights = "weights in the linear model (class pairs × features)";
    const advice = 'The same kernel without w is kernel: "poly", degree: 1, gamma: 1.';
    checkLimit(pairCount(classCount) * X.cols, LIMITS.weights, weights, advice);
  }
  // Where the origin matters, the shift of scaling fills in every zero. It does matter to a linear one-class SVM.
  const needsShift = !ignoresOrigin(kernel) || (kernel === "linear" && task === "one-class");
  if (!isSparse(X) || scale === "none" || scale === "unit" || !needsShift) return [];
  const [dense, stored] = [X.rows * X.cols, X.data.length];
  const advice = "Use the linear or rbf kernel, which keep it sparse, or leave out scale.";
  checkLimit(dense, LIMITS.values, `values in X, which scale makes dense for the ${kernel} kernel`, advice);
  return dense - stored < NOTABLE_FILL ? [] : [notice("madeDense", { kernel, dense, stored })];
}

function columnWarnings({ set, settings, schema }: Problem): Notice[] {
  if (settings.kernel === "precomputed") return [];
  const warnings: Notice[] = [];
  const uneven = settings.scale === "none" && unevenColumns(set.X, set.sampleWeight);
  if (uneven) {
    const [wide, narrow] = [uneven.wide, uneven.narrow].map(({ column }) => columnName(schema, column));
    const [wideRange, narrowRange] = [uneven.wide.range, uneven.narrow.range];
    warnings.push(notice("unevenColumns", { wide, wideRange, narrow, narrowRange }));
  }
  const leak = set.classCount > 1 ? findLabelLeak(set, schema) : undefined;
  if (leak !== undefined) warnings.push(notice("labelLeak", { column: columnName(schema, leak) }));
  return warnings;
}

/** The name of the table's column that a column of X comes from, or else its number. */
export function columnName(schema: Schema | undefined, column: number): string | number {
  if (schema?.kind !== "table") return column;
  const started = placeFeatures(schema).filter(({ offset }) => offset <= column);
  return started[started.length - 1].feature.name;
}
