/** Scores of held-out predictions. Each row of positive weight counts once, whatever its weight. */
import type { TrainingSet } from "../engine/bindings.js";
import { mean, sum } from "./lists.js";

/** For each class, how many rows were held out and how many of those were predicted wrongly. */
export class Tally {
  readonly #rows: number[];
  readonly #wrong: number[];

  constructor(private readonly set: TrainingSet) {
    this.#rows = new Array<number>(set.classCount).fill(0);
    this.#wrong = [...this.#rows];
  }

  /** Counts in the classes that were predicted for some rows. */
  add(rows: Int32Array, winners: Int32Array): this {
    const { classOf, sampleWeight } = this.set;
    rows.forEach((row, at) => {
      if (sampleWeight[row] === 0) return;
      this.#rows[classOf[row]]++;
      if (winners[at] !== classOf[row]) this.#wrong[classOf[row]]++;
    });
    return this;
  }

  get error(): number {
    return sum(this.#wrong) / sum(this.#rows);
  }

  /** The mean error of the classes that were seen. */
  get balancedError(): number {
    return mean(this.#wrong.map((wrong, place) => wrong / this.#rows[place]));
  }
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

/** The chance that a positive row has a higher value than a negative one, with a tie as half. */
export function areaUnderCurve(ofNegatives: readonly number[], ofPositives: readonly number[]): number {
  const negatives = Float64Array.from(ofNegatives).sort();
  let [below, notAbove, total] = [0, 0, 0];
  for (const value of Float64Array.from(ofPositives).sort()) {
    while (negatives[below] < value) below++;
    while (negatives[notAbove] <= value) notAbove++;
    total += (below + notAbove) / 2;
  }
  return total / (negatives.length * ofPositives.length);
}
