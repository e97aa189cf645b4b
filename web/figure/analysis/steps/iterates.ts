/** The solver's iterates on one pair of a fit, each as a fit that the whole figure can show. */
import { trainSteps, type TrainingStep, type TrainOptions } from "../../../api/index.js";
import type { Rows } from "../../../core/matrix.js";
import { sortedIndexOf, type Fit, type FitSolution } from "../../state/fit.js";

/** A change to the α of the row with some id. */
export interface Move {
  readonly id: number;
  readonly from: number;
  readonly to: number;
}

/** The state of the solver after so many steps. */
export interface Iterate {
  /** The solver's own count, which the status shows too. The last iterate takes in all the steps of the polishing. */
  readonly step: number;
  /** That of the iterate before, or −1. */
  readonly previousStep: number;
  readonly primal: number;
  readonly dual: number;
  readonly solution: FitSolution;
  readonly fit: Fit;
  /** What the step did, if it changed no more than two rows. */
  readonly moves: readonly Move[];
  readonly isLast: boolean;
}

/** From α = 0 to the solution. The other pairs stay as they are in `finished`. */
export async function* iterates(finished: Fit, pair: number, signal: AbortSignal): AsyncGenerator<Iterate, void> {
  const { dataset, options, pairs, solutions, ceilings, model } = finished;
  const { negative, positive } = pairs[pair];
  // So labelled, this pair is the first to be solved, while γ and the scaling still come from all the rows.
  const labels = dataset.classOf.map((classIndex) => (classIndex === negative ? 0 : classIndex === positive ? 1 : 2));
  let before: Float64Array = new Float64Array();
  let previousStep = -1;
  // Class weights go by the old labels, so the pair is given its two ceilings instead.
  const weights = { C: 1, classWeight: { 0: ceilings[negative], 1: ceilings[positive] } };
  const isWeighted = options.classWeight && options.C !== Infinity;
  const run = { ...options, classWeight: undefined, ...(isWeighted && weights), signal } as TrainOptions;
  for await (const taken of trainSteps(dataset.X, labels, run)) {
    const { changedRows, solution } = taken;
    const { status, iterations, primal, dual } = solution.report;
    const all = solutions.with(pair, solution);
    const isFinal = all.every(({ report }) => report.status === "optimal");
    const isLast = status !== "limit" || iterations >= (model?.options.maxIter ?? Infinity);
    const decide = (X: Rows): Float64Array => decideWith(finished, pair, taken, X);
    // The last step includes the polishing, which touches rows that the reader would not call changed, so it rings
    // none. If it has converged it is at the finished fit's optimum, and may lend that fit's model.
    const extras = isLast ? isFinal && finished.isFinal && model && { model } : { changedRows };
    const fit = { dataset, options, pairs, solutions: all, ceilings, isFinal, decide, ...extras };
    const moves = (changedRows.length > 2 ? [] : changedRows).map((row) => {
      const item = sortedIndexOf(solution.rows, row);
      return { id: dataset.ids[row], from: before[item], to: solution.alpha[item] };
    });
    before = solution.alpha;
    yield { step: iterations, previousStep, primal, dual, solution, fit, moves, isLast };
    previousStep = iterations;
    if (isLast) return;
  }
}

function decideWith(finished: Fit, pair: number, step: TrainingStep, X: Rows): Float64Array {
  const own = step.decisionFunction(X);
  const width = finished.pairs.length;
  if (width === 1) return own;
  const all = finished.decide(X);
  own.forEach((f, row) => (all[row * width + pair] = f));
  return all;
}
