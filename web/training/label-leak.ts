/** Looks for a single feature that determines the label. Most often it is the label itself, under another name. */
import { forEachNonZero, valueAt } from "../core/matrix.js";
import { featureWidth, type Schema, type TableSchema } from "../core/schema.js";
import type { TrainingSet } from "../engine/bindings.js";
import { placeFeatures } from "../formats/align.js";

/** With fewer rows in all, or in the second largest class, a feature may well fit the labels by chance. */
const [FEWEST_ROWS, FEWEST_IN_CLASS] = [20, 5];

/** A feature with more distinct values than this, or than twice the classes, is a measurement. */
const MOST_LEVELS = 20;

/** For each class, its rows that have weight. */
type RowsByClass = readonly (readonly number[])[];

/** The first column of X of a feature that determines the label, if there is one beside other features. */
export function findLabelLeak(set: TrainingSet, schema: Schema | undefined): number | undefined {
  const { X, classOf, classCount, sampleWeight } = set;
  const byClass = Array.from({ length: classCount }, (): number[] => []);
  for (let row = 0; row < X.rows; row++) if (sampleWeight[row] > 0) byClass[classOf[row]].push(row);
  byClass.sort((a, b) => b.length - a.length);
  if (byClass[1].length < FEWEST_IN_CLASS || rowCount(byClass) < FEWEST_ROWS) return undefined;
  if (schema?.kind === "table") return findInTable(set, schema, byClass);
  if (X.cols < 2) return undefined;

  // Such a column differs between any two rows of different classes, so one of the two has a value in it.
  const columns: number[] = [];
  for (const [row] of byClass.slice(0, 2)) forEachNonZero(X, row, (_, column) => columns.push(column));
  return columns.find((column) => hasOneClassPerValue(byClass, (row) => valueAt(X, row, column)));
}

function findInTable({ X }: TrainingSet, schema: TableSchema, byClass: RowsByClass): number | undefined {
  const features = placeFeatures(schema);
  if (features.length < 2) return undefined;
  // A few rows rule out most features.
  const firstRows = byClass.map((rows) => rows.slice(0, FEWEST_ROWS));
  return features.find(({ feature, offset }) => {
    if (feature.type === "text") return false;
    const valueOf = (row: number): number => {
      let value = 0;
      // For a category, this is its number from 1.
      for (let at = 0; at < featureWidth(feature); at++) value += (at + 1) * valueAt(X, row, offset + at);
      return value;
    };
    // Points in a plane are often drawn so that one axis separates them.
    const mayBeThreshold = feature.type === "number" && features.length > 2;
    const isThreshold = mayBeThreshold && hasDisjointRanges(firstRows, valueOf) && hasDisjointRanges(byClass, valueOf);
    return isThreshold || hasOneClassPerValue(byClass, valueOf);
  })?.offset;
}

/** Whether a feature has a few values, each of them in only one class. Rows are taken from each class in turn, to end early if not. */
function hasOneClassPerValue(byClass: RowsByClass, valueOf: (row: number) => number): boolean {
  const mostValues = Math.min(Math.max(MOST_LEVELS, 2 * byClass.length), rowCount(byClass) / 4);
  // A short list is searched sooner than a `Map` is filled, which shows in a table of thousands of columns.
  const values: number[] = [];
  const classOfValue: number[] = [];
  for (let turn = 0; turn < byClass[0].length; turn++) {
    for (let classIndex = 0; classIndex < byClass.length && turn < byClass[classIndex].length; classIndex++) {
      const value = valueOf(byClass[classIndex][turn]);
      const known = values.indexOf(value);
      if (known < 0) {
        values.push(value);
        classOfValue.push(classIndex);
      }
      if (known < 0 ? values.length > mostValues : classOfValue[known] !== classIndex) return false;
    }
  }
  return true;
}

/** Whether thresholds on a feature tell all the classes apart. */
function hasDisjointRanges(byClass: RowsByClass, valueOf: (row: number) => number): boolean {
  const ranges = byClass.map((rows) => ({
    lowest: rows.reduce((least, row) => Math.min(least, valueOf(row)), Infinity),
    highest: rows.reduce((most, row) => Math.max(most, valueOf(row)), -Infinity),
  }));
  ranges.sort((a, b) => a.lowest - b.lowest);
  return ranges.every(({ lowest }, at) => at === 0 || ranges[at - 1].highest < lowest);
}

function rowCount(byClass: RowsByClass): number {
  return byClass.reduce((count, rows) => count + rows.length, 0);
}
