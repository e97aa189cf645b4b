/** Scores of held-out predictions. Each row of positive weight counts once, whatever its weight. */
import { mean, range, sum } from "../core/lists.js";
import type { FoldFit, TrainingSet } from "../engine/bindings.js";

/** The scores of some splits together. */
export interface Scores {
  readonly confusion: number[][];
  readonly error: number;
  /** The mean error of the classes that were held out. */
  readonly balancedError: number;
}

/** Scores the chosen splits, by default all. */
export function scoreFits(
  set: TrainingSet,
  heldOut: readonly Int32Array[],
  fits: readonly FoldFit[],
  splits = range(fits.length),
): Scores {
  const classes = range(set.classCount);
  const confusion = classes.map(() => classes.map(() => 0));
  for (const split of splits) {
    heldOut[split].forEach((row, at) => {
      if (set.sampleWeight[row] > 0) confusion[set.classOf[row]][fits[split].winners[at]]++;
    });
  }
  const rows = confusion.map(sum);
  const wrong = classes.map((place) => rows[place] - confusion[place][place]);
  return {
    confusion,
    error: sum(wrong) / sum(rows),
    balancedError: mean(classes.map((place) => wrong[place] / rows[place])),
  };
}

/** N, in #SV / N. */
export function weightedRowCount({ sampleWeight }: TrainingSet): number {
  return sampleWeight.filter((weight) => weight > 0).length;
}

/** The sample standard deviation of the values that are not NaN; 0 if there is only one. */
export function spreadOf(values: readonly number[]): number {
  const centre = mean(values);
  const squares = values.map((value) => (value - centre) ** 2).filter((square) => square >= 0);
  return Math.sqrt(sum(squares) / Math.max(squares.length - 1, 1));
}

/** The chance that a positive row has a higher value than a negative one, with a tie as half. It sorts both lists. */
export function areaUnderCurve([negatives, positives]: number[][]): number {
  let [below, notAbove, total] = [0, 0, 0];
  negatives.sort((a, b) => a - b);
  for (const value of positives.sort((a, b) => a - b)) {
    while (negatives[below] < value) below++;
    while (negatives[notAbove] <= value) notAbove++;
    total += below + notAbove;
  }
  return total / (2 * negatives.length * positives.length);
}
