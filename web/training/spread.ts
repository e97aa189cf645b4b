/** The spread of a regression's y, from which the defaults of C and ε take their unit. */
import { sum } from "../core/lists.js";

/** This share of the weight at each end is moved in, so that a few wild values or a long tail do not set the unit. */
const TAIL = 0.1;

/** The winsorised standard deviation, to two digits. Where that is 0 it is the plain one, and for a constant y it is 1. */
export function spreadOfTargets(targets: Float64Array, weights: Float64Array): number {
  const total = sum(weights);
  const ascending = targets.slice().sort();
  // Sorting the rows with their weights would take longer than a linear fit, so this bisects the sorted values.
  const quantile = (share: number, sign: 1 | -1): number => {
    const valueAt = (place: number): number => ascending[sign > 0 ? place : targets.length - 1 - place];
    let [first, last] = [0, targets.length - 1];
    while (first < last) {
      const middle = (first + last) >> 1;
      const bound = sign * valueAt(middle);
      let passed = 0;
      for (let row = 0; row < targets.length; row++) passed += weights[row] * Number(sign * targets[row] <= bound);
      if (passed > share * total) last = middle;
      else first = middle + 1;
    }
    return valueAt(first);
  };
  const meanOf = (values: Float64Array): number => sum(values.map((value, row) => (weights[row] / total) * value));
  const deviation = (tail: number): number => {
    const [low, high] = [quantile(tail, 1), quantile(tail, -1)];
    // Measuring from one of the values makes the deviation of equal values exactly 0.
    const offsets = targets.map((value) => Math.min(Math.max(value, low), high) - low);
    const centre = meanOf(offsets);
    return Math.sqrt(meanOf(offsets.map((offset) => (offset - centre) ** 2)));
  };
  return Number((deviation(TAIL) || deviation(0) || 1).toPrecision(2));
}
