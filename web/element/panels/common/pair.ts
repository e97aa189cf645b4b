/** The pair of classes on show, in the form that the charts take. */
import type { Category } from "../../../api/index.js";
import type { Ceiling, Multipliers } from "../../../plot/charts/alpha-axis.js";
import { edgeOf } from "../../../plot/charts/margin-axis.js";
import type { PairRows } from "../../../plot/charts/pair-rows.js";
import { intervalOf } from "../../../plot/scale.js";
import type { Job } from "../../../figure/base/jobs.js";
import type { Figure } from "../../../figure/state/figure.js";
import { isOnMargin, sortedIndexOf, type Fit, type FitSolution } from "../../../figure/state/fit.js";
import { decideInSlices } from "../../../figure/state/predictions.js";
import type { Language } from "../../../figure/text/language.js";
import { rounded } from "../../../figure/text/numbers.js";
import { WORDS as COMMON } from "../../../figure/text/words/index.js";
import { WORDS } from "./words.js";

/** The rows of one pair of a fit. */
export interface ShownPair extends PairRows {
  readonly fit: Fit;
  /** The id of each item's row. They ascend. */
  readonly ids: Int32Array;
  /** The pocket algorithm has none. */
  readonly solution?: FitSolution;
}

/** A pair that an SVM was fitted to. */
export interface SolvedPair extends ShownPair {
  readonly solution: FitSolution;
}

/** The last pair of each figure, which its panels share. */
const latest = new WeakMap<Figure, SolvedPair>();

/** The pair on show, unless there is no fit. It may request a job. */
export function shownPair(figure: Figure): ShownPair | undefined {
  const { fit, solution } = figure;
  if (!fit || !solution) {
    latest.delete(figure);
    return fit && figure.jobs.request(pocketPair, fit).value;
  }
  let pair = latest.get(figure);
  if (pair?.fit !== fit || pair.solution !== solution) latest.set(figure, (pair = solvedPair(fit, figure.pair)));
  return pair;
}

/** Whether a pair has α. */
export function isSolved(pair: ShownPair): pair is SolvedPair {
  return pair.solution !== undefined;
}

/** One pair of an SVM. Once it has converged, a row that is on the margin to within the tolerance is put on it. */
export function solvedPair(fit: Fit, index: number): SolvedPair {
  const solution = fit.solutions[index];
  const { rows, category, report } = solution;
  const { negative, positive } = fit.pairs[index];
  const { classOf, ids: allIds, classes, task } = fit.dataset;
  const { epsilon } = fit.options;
  const edge = edgeOf({ task, epsilon });
  const [ids, sign, margin] = [new Int32Array(rows.length), new Int8Array(rows.length), solution.margin.slice()];
  const hasConverged = report.status === "optimal";
  for (let item = 0; item < rows.length; item++) {
    ids[item] = allIds[rows[item]];
    sign[item] = classOf[rows[item]] === positive ? 1 : -1;
    if (hasConverged && isOnMargin(fit.options, category[item], margin[item]))
      margin[item] = epsilon && margin[item] < 0 ? -edge : edge;
  }
  return {
    fit,
    task,
    epsilon,
    solution,
    category,
    ids,
    sign,
    margin,
    classes: [negative, positive],
    classCount: classes.length,
    changed: (fit.changedRows ?? []).map((row) => sortedIndexOf(rows, row)),
  };
}

/** The α of a pair. An iterate is given the room that the finished fit needs, so that the axis stands still. */
export function multipliersOf(figure: Figure, { fit, solution, classes }: SolvedPair): Multipliers {
  const finished = figure.fitter.fit?.solutions.at(figure.pair) ?? solution;
  const largest = Math.max(...[solution, finished].map(({ alpha }) => intervalOf(alpha)[1]));
  const { C } = fit.options;
  const ceilings = classes.map((classIndex): Ceiling => {
    const value = fit.ceilings[classIndex];
    return [value, C === undefined ? "1" : value === C ? "C" : `${rounded(value / C, 2)}C`];
  });
  return { alpha: solution.alpha, ceilings, largest };
}

/** What a chart of α says when C is not on it. */
export function missingCeiling({ fit }: SolvedPair, language: Language): string {
  const { C = 1, task } = fit.options;
  if (task === "one-class") return "";
  return C === Infinity ? WORDS[language].noCeiling : WORDS[language].farCeiling(rounded(C));
}

/** What the two classes on show are called, short enough for a chart. */
export function classNamesOf(figure: Figure, { dataset, pairs }: Fit): [negative: string, positive: string] {
  const { negative, positive } = pairs.at(figure.pair) ?? pairs[0];
  const nameOf = (index: number): string => figure.className(index, dataset).replace(/^(.{15}).{2,}$/su, "$1…");
  return [nameOf(negative), nameOf(positive)];
}

/** A sentence that names the pair on show, if there is more than one. */
export function pairName(figure: Figure): string {
  const { fit, language } = figure;
  return fit && fit.pairs.length > 1 ? WORDS[language].pair(...classNamesOf(figure, fit)) : "";
}

/** The name of a category. The legend has the English terms beside the Chinese ones, for which a chart has no room. */
export function categoryName(category: Category, language: Language): string {
  return COMMON[language].categories[category].split(" (")[0];
}

/** Says which pair some numbers of a table belong to, if there is more than one. */
export function pairNote(figure: Figure, symbols: string): string {
  const { fit, language } = figure;
  return fit && fit.pairs.length > 1 ? WORDS[language].ofPair(symbols, ...classNamesOf(figure, fit)) : "";
}

/** The pocket algorithm keeps no y·f, so that has to be worked out. */
const pocketPair: Job<[Fit], ShownPair> = async ({ signal }, fit) => {
  const { X, classOf, ids } = fit.dataset;
  const sign = Int8Array.from(classOf).map((index) => 2 * index - 1);
  const margin = (await decideInSlices(fit, X, signal)).map((f, row) => sign[row] * f);
  return { fit, ids, sign, margin, classes: [0, 1], classCount: 2, changed: [] };
};
