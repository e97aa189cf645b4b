/** What model selection must equal: separate calls of `train`, one for each split. */
import { train, type TrainOptions } from "softmargin";
import { pickRows, type Problem, tabulate } from "../support/problem.js";

/** Two exact fits agree to far better than this. A decision value nearer to 0 may vote either way. */
export const NEAR = 1e-5;

/** Tight enough that a fit is the optimum, whatever its start. */
export const EXACT = { tol: 1e-8, workers: 0 } as const satisfies TrainOptions;

/** What a model that was trained without some rows says of each. */
export interface Verdict {
  readonly label: number;
  /** For each pair of the model's own classes. */
  readonly decisions: number[];
  readonly isClear: boolean;
}

/** The rows that have weight. */
export function weightedRows({ y, options }: Problem): number[] {
  return [...y.keys()].filter((row) => (options.sampleWeight?.[row] ?? 1) > 0);
}

/** Trains on all rows but `heldOut`, and predicts those. */
export async function trainWithout(problem: Problem, heldOut: readonly number[]): Promise<Verdict[]> {
  const { X, y, options } = problem;
  const kept = [...y.keys()].filter((row) => !heldOut.includes(row));
  const classes = new Set(weightedRows(problem).flatMap((row) => (heldOut.includes(row) ? [] : [y[row]])));
  if (classes.size === 1) return heldOut.map(() => ({ label: [...classes][0], decisions: [], isClear: true }));

  const narrowed = { X: options.kernel === "precomputed" ? X.map((row) => kept.map((column) => row[column])) : X, y };
  const [training, test] = [pickRows(narrowed, kept), pickRows(narrowed, heldOut)];
  const { sampleWeight, classWeight } = options;
  const model = await train(training.X, training.y, {
    ...options,
    sampleWeight: sampleWeight && kept.map((row) => sampleWeight[row]),
    classWeight:
      typeof classWeight === "object"
        ? Object.fromEntries(training.y.map((label) => [label, classWeight[label] ?? 1]))
        : classWeight,
  });
  return test.X.map((x) => {
    const decisions = [...model.decisionFunction([x])];
    return { label: model.predict([x])[0], decisions, isClear: decisions.every((value) => Math.abs(value) > NEAR) };
  });
}

/** Points on a line, as rows. */
export function onLine(...positions: number[]): number[][] {
  return positions.map((position) => [position]);
}

/** For each row, its number modulo `count`. */
export function foldsInTurn(rows: number, count: number): number[] {
  return tabulate(rows, (row) => row % count);
}
