import { type Problem, readProblem } from "../api/problem.js";
import { failureError } from "../api/train.js";
import { checkLimit } from "../core/input.js";
import type { Label } from "../core/labels.js";
import { LIMITS } from "../core/limits.js";
import type { MatrixInput } from "../core/matrix.js";
import { pairCount, pairIndex } from "../core/pairs.js";
import { readOptions } from "../core/read-options.js";
import type { FoldFit } from "../engine/bindings.js";
import { convergenceWarnings, formulaOf, runFits } from "./fits.js";
import { range, sum } from "./lists.js";
import { areaUnderCurve, spreadOf, Tally } from "./scores.js";
import { readSplits, SPLIT_RULES } from "./splits.js";
import type { CrossValidation, CrossValidationOptions } from "./types.js";

/**
 * Predicts each row by a model that was trained without its fold, and scores the predictions. It equals calling `train`
 * on each fold: scaling, `gamma: "scale"` and balanced weights never see the rows that are held out.
 *
 * @example
 * const { error, suspects } = await crossValidate(X, y, { C: 10, folds: 10 });
 */
export function crossValidate<L extends Label>(
  X: MatrixInput,
  y: ArrayLike<L>,
  options?: CrossValidationOptions & { readonly holdOuts?: undefined },
): Promise<CrossValidation<L>>;
/** With `holdOuts`, a row that is never held out has no prediction. */
export function crossValidate<L extends Label>(
  X: MatrixInput,
  y: ArrayLike<L>,
  options: CrossValidationOptions,
): Promise<CrossValidation<L, L | undefined>>;
export async function crossValidate<L extends Label>(
  X: MatrixInput,
  y: ArrayLike<L>,
  options?: CrossValidationOptions,
): Promise<CrossValidation<L, L | undefined>> {
  const startedAt = performance.now();
  const checked = readOptions(options, SPLIT_RULES);
  const problem = readProblem(X, y, checked);
  const { heldOut, warnings } = readSplits(problem, checked);
  const predicted = Math.max(sum(heldOut.map((rows) => rows.length)), y.length);
  checkLimit(predicted * pairCount(problem.classes.length), LIMITS.values, "decision values (rows × class pairs)");

  const fits = new Array<FoldFit>(heldOut.length);
  const paths = [{ formula: formulaOf(checked), Cs: Float64Array.of(checked.C) }];
  await runFits(
    problem,
    { paths, heldOut, wantsDecisions: true, onFit: (fit, _path, _step, split) => (fits[split] = fit), startedAt },
    checked,
  );
  for (const { failure } of fits) if (failure) throw failureError(failure, problem);
  return {
    ...scoreSplits(problem, heldOut, fits),
    ...describeRows(problem, heldOut, fits),
    classes: problem.classes,
    heldOut,
    warnings: [...convergenceWarnings(fits.map((fit) => fit.status)), ...problem.warnings, ...warnings],
  };
}

function scoreSplits(
  { set, classes }: Problem,
  heldOut: readonly Int32Array[],
  fits: readonly FoldFit[],
): Pick<CrossValidation, "error" | "foldErrors" | "spread" | "balancedAccuracy" | "auc" | "confusion"> {
  const isBinary = classes.length === 2;
  const total = new Tally(set);
  const confusion = classes.map(() => classes.map(() => 0));
  const valuesOfClass: number[][] = [[], []];
  const foldErrors = heldOut.map((rows, split) => {
    const { winners, decisions } = fits[split];
    rows.forEach((row, at) => {
      if (set.sampleWeight[row] === 0) return;
      confusion[set.classOf[row]][winners[at]]++;
      if (isBinary) valuesOfClass[set.classOf[row]].push(decisions[at]);
    });
    total.add(rows, winners);
    return new Tally(set).add(rows, winners).error;
  });
  return {
    error: total.error,
    foldErrors,
    spread: spreadOf(foldErrors),
    balancedAccuracy: 1 - total.balancedError,
    ...(isBinary && { auc: areaUnderCurve(valuesOfClass[0], valuesOfClass[1]) }),
    confusion,
  };
}

function describeRows<L extends Label>(
  { set: { classOf, classCount, sampleWeight }, classes }: Problem<L>,
  heldOut: readonly Int32Array[],
  fits: readonly FoldFit[],
): Pick<CrossValidation<L, L | undefined>, "predictions" | "decisionValues" | "folds" | "margins" | "suspects"> {
  const pairs = pairCount(classCount);
  const allRows = range(classOf.length);
  const predictions = allRows.map((): L | undefined => undefined);
  const decisionValues = new Float64Array(allRows.length * pairs).fill(NaN);
  const folds = allRows.map(() => -1);
  const marginSums = new Float64Array(allRows.length);
  const timesCounted = new Float64Array(allRows.length);
  fits.forEach(({ winners, decisions }, split) => {
    heldOut[split].forEach((row, at) => {
      const values = decisions.subarray(at * pairs, (at + 1) * pairs);
      marginSums[row] += leastMargin(values, classOf[row], classCount);
      timesCounted[row]++;
      if (folds[row] >= 0) return;
      folds[row] = split;
      predictions[row] = classes[winners[at]];
      decisionValues.set(values, row * pairs);
    });
  });
  const margins = marginSums.map((total, row) => (sampleWeight[row] > 0 ? total / timesCounted[row] : NaN));
  const suspects = allRows.filter((row) => !Number.isNaN(margins[row])).sort((a, b) => margins[a] - margins[b]);
  return { predictions, decisionValues, folds, margins, suspects };
}

/** The least y·f among the pairs that a row's own class is in. */
function leastMargin(values: Float64Array, own: number, classCount: number): number {
  let least = Infinity;
  for (let other = 0; other < classCount; other++) {
    if (other < own) least = Math.min(least, values[pairIndex(other, own, classCount)]);
    if (other > own) least = Math.min(least, -values[pairIndex(own, other, classCount)]);
  }
  return least;
}
