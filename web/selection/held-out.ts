/** Gathers what the models of some splits predict. Each row of positive weight counts once, whatever its weight. */
import { mean } from "../core/lists.js";
import { pairCount } from "../core/pairs.js";
import type { FoldFit, TrainingSet } from "../engine/bindings.js";
import type { Predicted } from "./scores.js";

/** The predictions of each fit for the rows that its split holds out, one split after another. */
export function gatherPredictions(
  set: TrainingSet,
  heldOut: readonly Int32Array[],
  fits: readonly FoldFit[],
): Predicted {
  const { classOf, classCount, sampleWeight, targets } = set;
  const pairs = pairCount(classCount);
  const [actual, predicted, decisions, likelihoods]: number[][] = [[], [], [], []];
  fits.forEach((fit, split) => {
    heldOut[split].forEach((row, at) => {
      if (sampleWeight[row] === 0) return;
      actual.push((targets ?? classOf)[row]);
      predicted.push((targets ? fit.decisions : fit.winners)[at]);
      const end = Math.min((at + 1) * pairs, fit.decisions.length);
      for (let place = at * pairs; place < end; place++) decisions.push(fit.decisions[place]);
      if (fit.probabilities.length > 0) likelihoods.push(fit.probabilities[at * classCount + classOf[row]]);
    });
  });
  return { actual, predicted, decisions, likelihoods };
}

/** The fraction of wrong labels or, in a regression, the mean squared error. */
export function errorOf({ targets }: TrainingSet, { actual, predicted }: Predicted): number {
  if (targets) return mean(actual.map((value, at) => (value - predicted[at]) ** 2));
  return actual.reduce((wrong, value, at) => wrong + Number(value !== predicted[at]), 0) / actual.length;
}

/** The same for each split. */
export function foldErrorsOf(set: TrainingSet, heldOut: readonly Int32Array[], fits: readonly FoldFit[]): number[] {
  return fits.map((fit, split) => errorOf(set, gatherPredictions(set, [heldOut[split]], [fit])));
}

/** N, in #SV / N. */
export function weightedRowCount({ sampleWeight }: TrainingSet): number {
  return sampleWeight.reduce((count, weight) => count + Number(weight > 0), 0);
}
