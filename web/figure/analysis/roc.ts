/** The ROC curve of one class pair. */
import type { RocCurve } from "../../plot/charts/roc.js";
import { classScores } from "../../selection/scores.js";
import type { Assessment } from "../state/predictions.js";

/** Values of f that differ by less than this do so by rounding, as they all do where w = 0. */
const TIE = 1e-12;

/** The curve of the training or the test rows that belong to a pair, unless they lack one of its classes. */
export function rocOf(
  { fit: { dataset, pairs }, decisions: all }: Assessment,
  kind: "training" | "test",
  pair: number,
): (RocCurve & { readonly auc: number }) | undefined {
  const { negative, positive } = pairs.at(pair) ?? {};
  const [actual, decisions]: number[][] = [[], []];
  (kind === "test" ? dataset.test : dataset)?.classOf.forEach((classIndex, row) => {
    if (classIndex !== negative && classIndex !== positive) return;
    actual.push(Number(classIndex === positive));
    decisions.push(Math.round(all[row * pairs.length + pair] / TIE));
  });
  const predicted = decisions.map((f) => Number(f > 0));
  const { roc, auc = NaN, byClass } = classScores({ actual, predicted, decisions, likelihoods: [] }, [0, 1], undefined);
  return roc && auc >= 0 ? { ...roc, auc, atZero: [1 - byClass[0].recall, byClass[1].recall] } : undefined;
}
