/**
 * Carries β over from an earlier model. Rows may have changed places since, so they are known by their values and
 * label. A wrong match does no harm: the engine treats a start as a guess, and repairs it.
 */
import { listOf } from "../core/lists.js";
import type { ModelData } from "../core/model.js";
import { classPairs, pairIndex } from "../core/pairs.js";
import type { PairTask } from "../engine/bindings.js";
import type { Problem } from "./problem.js";
import { hashRow } from "./row-hash.js";

/** The tasks, each with a start if the earlier model has its pair of classes. */
export function withWarmStarts(tasks: readonly PairTask[], problem: Problem, earlier: ModelData): readonly PairTask[] {
  const { predictor } = earlier;
  if (predictor.task !== problem.settings.task || predictor.kernel === "precomputed" || earlier.options.rank)
    return tasks;

  const { classes, set } = problem;
  const earlierClassOf = classes.length > 0 ? classes.map((label) => earlier.classes.indexOf(label)) : [0];
  const vectorOfRow = matchRows(problem, earlier, earlierClassOf);
  const rowsOfClass = listOf(set.classCount, (): number[] => []);
  set.classOf.forEach((classIndex, row) => rowsOfClass[classIndex].push(row));

  const betaOfVector = new Float64Array(predictor.supportVectors.rows);
  return tasks.map((task) => {
    const [negative, positive] = [earlierClassOf[task.negative], earlierClassOf[task.positive]];
    if (negative < 0 || positive < 0) return task;
    const { support, coefficients } = predictor.pairs[pairIndex(negative, positive, predictor.classCount)];
    support.forEach((vector, at) => (betaOfVector[vector] = coefficients[at]));
    const start = merged(rowsOfClass[task.negative], task.positive === task.negative ? [] : rowsOfClass[task.positive]);
    start.forEach((row, at) => (start[at] = vectorOfRow[row] < 0 ? 0 : betaOfVector[vectorOfRow[row]]));
    for (const vector of support) betaOfVector[vector] = 0;
    return { ...task, start };
  });
}

/** For each row, the earlier support vector with its values and label, or −1. Duplicates are matched one to one. */
function matchRows({ set }: Problem, { predictor, support }: ModelData, earlierClassOf: readonly number[]): Int32Array {
  const { supportVectors, pairs, classCount } = predictor;
  const classOfVector = new Int32Array(supportVectors.rows);
  classPairs(classCount).forEach(({ negative, positive }, index) => {
    const { support, coefficients } = pairs[index];
    support.forEach((vector, at) => (classOfVector[vector] = coefficients[at] > 0 ? positive : negative));
  });

  // Filled backwards, so that popping matches equal rows in their order.
  const unmatched = new Map<number, number[]>();
  for (let vector = supportVectors.rows - 1; vector >= 0; vector--) {
    const key = hashRow(supportVectors, vector, classOfVector[vector]);
    const equals = unmatched.get(key);
    if (equals) equals.push(vector);
    else unmatched.set(key, [vector]);
  }
  // Equal rows of a regression differ in y, so those that were support vectors choose first.
  const vectorOfRow = new Int32Array(set.X.rows).fill(-1);
  for (const row of [...support, ...vectorOfRow.keys()]) {
    if (vectorOfRow[row] !== -1 || set.sampleWeight[row] === 0) continue;
    vectorOfRow[row] = unmatched.get(hashRow(set.X, row, earlierClassOf[set.classOf[row]]))?.pop() ?? -1;
  }
  return vectorOfRow;
}

/** Two ascending lists as one. */
function merged(a: readonly number[], b: readonly number[]): Float64Array {
  let [i, j] = [0, 0];
  return new Float64Array(a.length + b.length).map(() =>
    j === b.length || (i < a.length && a[i] < b[j]) ? a[i++] : b[j++],
  );
}
