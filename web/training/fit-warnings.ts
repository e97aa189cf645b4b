/** What looks wrong in a finished fit, and what to try. Each warning speaks once for all the class pairs. */
import { isConvex, KERNELS } from "../core/kernels.js";
import { sum } from "../core/lists.js";
import { notice, type Pairs, type Remedy, type Shortfall } from "../core/messages.js";
import type { Notice } from "../core/notice.js";
import { pairCount } from "../core/pairs.js";
import { columnRanges, largestSize } from "../core/scaling.js";
import type { Preparation } from "../engine/bindings.js";
import { columnName } from "./input-warnings.js";
import type { Problem } from "./problem.js";
import { advise } from "./remedies.js";
import { hashRow } from "./row-hash.js";
import type { SolvedPair } from "./solved-pairs.js";

/** Decision values within this range are one value, next to the margin's width of 2, or to a y of spread 1. */
const FLAT_RANGE = 0.02;

/** In a set smaller than this it is normal for every row to be a support vector. */
const FEW_ROWS = 30;

/** Margins that are off by this much can put rows on the wrong side. */
const GROSS_VIOLATION = 0.1;

/** With more free support vectors than this, the engine does not try for the exact optimum. */
const MOST_FREE_FOR_EXACT = 2000;

/** The warnings of a fit, the gravest first. `isLate` tells that it ended after its time limit. */
export function fitWarnings(
  problem: Problem,
  preparation: Preparation,
  solved: readonly SolvedPair[],
  isLate: boolean,
): Notice[] {
  // Where the solver was stopped, the shape of the answer says nothing about the problem.
  const finished = solved.filter(({ status }) => status !== "limit");
  // A pair's folds are fitted after the pair itself, so its status does not tell whether they were cut short.
  const hasRoughProbabilities = isLate && problem.settings.probability;
  return [
    reachedMaxIter(problem, solved),
    reachedTimeLimit(problem, solved) ?? (hasRoughProbabilities ? notice("roughProbabilities") : undefined),
    stalled(problem, solved),
    ...shapeWarnings(problem, preparation, finished),
    inexact(problem, solved),
  ].filter((warning) => warning !== undefined);
}

/** In a regression most rows may well be support vectors, and a one-class SVM has as many as ν asks for. */
function shapeWarnings(
  problem: Problem,
  preparation: Preparation,
  finished: readonly SolvedPair[],
): (Notice | undefined)[] {
  const { settings } = problem;
  if (settings.task === "one-class") {
    // With the origin among the rows, w and the bias are both 0, and every row whatever is on the boundary.
    const zero = finished.filter(
      ({ lowest, highest, bias, decision }) =>
        Math.max(-lowest, highest, Math.abs(bias)) <= 2 * (decision.accuracy ?? 0),
    );
    return zero.map((pair) => notice("flatDecision", { ...named(problem, [pair]), remedies: ["changeKernel"] }));
  }
  if (settings.task === "regression") {
    const constant = finished.find(({ free, bounded }) => free + bounded === 0);
    return [
      constant
        ? notice("noSupport", { value: constant.bias, ...advise(settings, "lowerEpsilon") })
        : flat(problem, finished),
    ];
  }
  const onlyClass = classOfEveryRow(problem, finished);
  const isAllFlat = finished.every((pair) => isFlat(problem, pair));
  return [
    onlyClass < 0 ? flat(problem, finished) : oneClassWarning(problem, onlyClass, isAllFlat),
    mostlySupport(problem, preparation, finished),
  ];
}

/** The warning that every row is given the class at `classIndex`. */
export function oneClassWarning({ settings, classes }: Problem, classIndex: number, isFlat = false): Notice {
  const advice = advise(settings, "raiseC", "lowerNu", "balance", "raiseClassWeight", "standardise");
  return notice("oneClassPredicted", { label: classes[classIndex], isFlat, ...advice });
}

function reachedMaxIter(problem: Problem, solved: readonly SolvedPair[]): Notice | undefined {
  const { maxIter } = problem.settings;
  const stopped = solved.filter(({ status, iterations }) => status === "limit" && iterations >= maxIter);
  if (stopped.length === 0) return undefined;
  const facts = shortfall(problem, stopped, "raiseMaxIter", "lowerC", "finiteC", "standardise");
  return notice("reachedMaxIter", { maxIter, ...facts });
}

function reachedTimeLimit(problem: Problem, solved: readonly SolvedPair[]): Notice | undefined {
  const { settings } = problem;
  const stopped = solved.filter(({ status, iterations }) => status === "limit" && iterations < settings.maxIter);
  if (stopped.length === 0) return undefined;
  const resume: Remedy[] = isConvex(settings) && !settings.rank ? ["warmStart"] : [];
  return notice("reachedTimeLimit", shortfall(problem, stopped, "raiseTimeLimit", ...resume));
}

function stalled(problem: Problem, solved: readonly SolvedPair[]): Notice | undefined {
  const stuck = solved.filter(({ status }) => status === "stalled");
  if (stuck.length === 0) return undefined;
  const isGross = stuck.some(({ kktViolation }) => kktViolation > GROSS_VIOLATION);
  const tolerate: Remedy[] = isGross ? [] : ["raiseTol"];
  const facts = shortfall(problem, stuck, "standardise", "lowerC", "finiteC", "lowerDegree", ...tolerate);
  return notice("stalled", { isGross, ...facts });
}

function inexact(problem: Problem, solved: readonly SolvedPair[]): Notice | undefined {
  const approximate = solved.filter(({ status, exact }) => status === "optimal" && !exact);
  if (!problem.settings.exact || approximate.length === 0) return undefined;
  const free = approximate.reduce((most, pair) => Math.max(most, pair.free), 0);
  return notice("inexact", { free, isOutOfReach: free > MOST_FREE_FOR_EXACT, ...named(problem, approximate) });
}

/** The class that wins on every row of all its pairs, or −1. */
function classOfEveryRow({ classes }: Problem, finished: readonly SolvedPair[]): number {
  const wins = classes.map(() => 0);
  for (const { negative, positive, lowest, highest } of finished) {
    if (lowest > 0) wins[positive]++;
    if (highest <= 0) wins[negative]++;
  }
  return wins.indexOf(classes.length - 1);
}

function isFlat({ spread }: Problem, { lowest, highest }: SolvedPair): boolean {
  return highest - lowest < FLAT_RANGE * spread;
}

function flat(problem: Problem, finished: readonly SolvedPair[]): Notice | undefined {
  const constant = finished.filter((pair) => isFlat(problem, pair));
  if (constant.length === 0) return undefined;
  const advice = advise(problem.settings, "raiseC", "lowerNu", "changeKernel", "standardise", "balance");
  return notice("flatDecision", { ...named(problem, constant), ...advice });
}

function mostlySupport(
  { set, settings, schema }: Problem,
  { gamma, featureMap }: Preparation,
  finished: readonly SolvedPair[],
): Notice | undefined {
  const total = (count: "weightedRows" | "free" | "bounded"): number => sum(finished.map((pair) => pair[count]));
  const [rows, free, bounded] = [total("weightedRows"), total("free"), total("bounded")];
  const percent = Math.floor((100 * (free + bounded)) / rows);
  if (rows === 0 || rows < FEW_ROWS * finished.length || percent < 75) return undefined;

  // A kernel that underflows across the widest column dies within a small part of it.
  const { argument, formula } = KERNELS[settings.kernel];
  const underflows = (range: number): boolean => formula?.(range ** 2, { ...settings, gamma }) === 0;
  const mayUnderflow = argument === "squaredDistance" && (featureMap || underflows(2 * largestSize(set.X.data)));
  const widest = mayUnderflow && columnRanges(set.X, set.sampleWeight, featureMap?.factor)?.wide;
  if (widest && underflows(widest.range)) {
    const facts = { percent, gamma, column: columnName(schema, widest.column), range: widest.range };
    return notice("narrowKernel", { ...facts, ...advise(settings, "lowerGamma", "standardise") });
  }
  if (percent < 90) return undefined;
  if (bounded > free) {
    return notice("mostlyBounded", { percent, ...advise(settings, "raiseC", "lowerNu", "raiseGamma", "changeKernel") });
  }
  // Equal rows share their α, so where most rows repeat, a few points on the margin make nearly all of them free.
  const distinct = new Set(set.classOf.map((classIndex, row) => hashRow(set.X, row, classIndex))).size;
  if (distinct < set.X.rows / 2) return undefined;
  return notice("mostlyFree", { percent, ...advise(settings, "lowerGamma", "lowerDegree", "lowerC", "finiteC") });
}

function shortfall(problem: Problem, pairs: readonly SolvedPair[], ...remedies: Remedy[]): Shortfall {
  const { settings } = problem;
  const violation = pairs.reduce((most, { kktViolation }) => Math.max(most, kktViolation), 0);
  return { violation, tol: settings.tol, ...named(problem, pairs), ...advise(settings, ...remedies) };
}

function named({ set, classes }: Problem, pairs: readonly SolvedPair[]): Pairs {
  const firstPair = classes.filter(
    (_, classIndex) => classIndex === pairs[0].negative || classIndex === pairs[0].positive,
  );
  return { pairs: pairs.length, allPairs: pairCount(set.classCount), firstPair };
}
