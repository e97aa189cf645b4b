/** Builds solutions and a classifier from the engine's fits. These loops see each row once for every other class. */
import type { PairFunction } from "../core/classifier.js";
import type { Label } from "../core/labels.js";
import { gatherRows } from "../core/matrix.js";
import type { ModelData } from "../core/model.js";
import type { Category, Solution } from "../core/solution.js";
import type { PairFit, Preparation } from "../engine/bindings.js";
import type { Problem } from "./problem.js";

/** By the engine's code for each. */
const CATEGORIES: readonly Category[] = ["non-sv", "free", "bounded"];

/** All that is kept of the fit of one class pair. */
export interface SolvedPair<L extends Label = Label> {
  readonly solution: Solution<L>;
  /** Its `support` holds the numbers of training rows. */
  readonly decision: PairFunction;
  /** How many of the pair's rows have weight, and the range of their decision values. */
  readonly weightedRows: number;
  readonly decisionRange: number;
}

/** Takes over the arrays of a fit. */
export function readFit<L extends Label>(whole: PairFit, problem: Problem<L>): SolvedPair<L> {
  const fit = problem.isLeftOut ? withoutRows(whole, problem.isLeftOut) : whole;
  const solution = solutionOf(fit, problem.classes);
  const { classOf, sampleWeight } = problem.set;
  const support = new Int32Array(solution.counts.free + solution.counts.bounded);
  const coefficients = new Float64Array(support.length);

  let [supportCount, weightedRows, lowest, highest] = [0, 0, Infinity, -Infinity];
  for (let at = 0; at < fit.rows.length; at++) {
    const row = fit.rows[at];
    if (sampleWeight[row] === 0) continue;
    const y = classOf[row] === fit.positive ? 1 : -1;
    const f = y * fit.margin[at];
    weightedRows++;
    if (f < lowest) lowest = f;
    if (f > highest) highest = f;
    if (fit.category[at] === 0) continue;
    support[supportCount] = row;
    coefficients[supportCount++] = y * fit.alpha[at];
  }

  const { mappedBias: bias, w, sigmoid } = fit;
  const decision = { support, coefficients, bias, ...(w && { weights: w.slice() }), ...(sigmoid && { sigmoid }) };
  return { solution, decision, weightedRows, decisionRange: highest - lowest };
}

function solutionOf<L extends Label>(fit: PairFit, classes: readonly L[]): Solution<L> {
  const { alpha, margin, slack, bias, normW, w, status, iterations, kktViolation, primal, dual, gap } = fit;
  const rows = new Array<number>(fit.rows.length);
  const category = new Array<Category>(rows.length);
  const counts = [0, 0, 0];
  for (let at = 0; at < rows.length; at++) {
    rows[at] = fit.rows[at];
    category[at] = CATEGORIES[fit.category[at]];
    counts[fit.category[at]]++;
  }
  return Object.freeze({
    classes: Object.freeze([classes[fit.negative], classes[fit.positive]] as const),
    rows: Object.freeze(rows),
    alpha,
    margin,
    slack,
    category: Object.freeze(category),
    bias,
    biasInterval: Object.freeze(fit.biasInterval),
    normW,
    ...(w && { w }),
    counts: Object.freeze({ nonSv: counts[0], free: counts[1], bounded: counts[2] }),
    report: Object.freeze({ status, iterations, kktViolation, primal, dual, gap }),
  });
}

function withoutRows(fit: PairFit, isLeftOut: readonly boolean[]): PairFit {
  const isKept = (_: number, at: number): boolean => !isLeftOut[fit.rows[at]];
  return {
    ...fit,
    rows: fit.rows.filter(isKept),
    alpha: fit.alpha.filter(isKept),
    margin: fit.margin.filter(isKept),
    slack: fit.slack.filter(isKept),
    category: fit.category.filter(isKept),
  };
}

/** Gathers the support vectors of all pairs, each once, and makes the pairs refer to them. */
export function assembleClassifier(
  { set, settings }: Problem,
  { gamma, featureMap }: Preparation,
  solved: readonly SolvedPair[],
): Pick<ModelData, "support" | "classifier"> {
  const { X, classCount } = set;
  const { kernel, degree, coef0 } = settings;
  const placeOf = new Int32Array(X.rows).fill(-1);
  for (const { decision } of solved) for (const row of decision.support) placeOf[row] = 0;
  const support: number[] = [];
  for (let row = 0; row < X.rows; row++) if (placeOf[row] === 0) placeOf[row] = support.push(row) - 1;

  const isPrecomputed = kernel === "precomputed";
  const pairs = solved.map(({ decision }) =>
    isPrecomputed ? decision : { ...decision, support: decision.support.map((row) => placeOf[row]) },
  );
  const supportVectors = gatherRows(X, isPrecomputed ? [] : support);
  const tieOrder = Int32Array.from({ length: classCount }, (_, place) => place);
  const formula = { kernel, gamma, degree, coef0 };
  return {
    support,
    classifier: { ...formula, classCount, supportVectors, ...(featureMap && { featureMap }), pairs, tieOrder },
  };
}
