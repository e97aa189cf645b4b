/** Turns columns into X. */
import type { Rows } from "../../core/matrix.js";
import type { Notice } from "../../core/notice.js";
import { type Feature, featureWidth, type FilledCells } from "../../core/schema.js";
import { fileError, notice } from "../notices.js";
import { CELLS_IN_A_STEP, forEachCell, mapCells, sortInSteps, type Steps } from "../slices.js";
import { type Column, present, rangeOf } from "./column.js";
import { rowWriter } from "./row-writer.js";
import { checkSize } from "./table.js";
import { columnsOfWords, wordsOf } from "./words.js";

/** How a column is to be encoded, learned from some of its rows: gaps take the median, or the commonest category. */
export function* learnFeature(column: Column, rows: Int32Array, notices: Notice[]): Steps<Feature> {
  const { name, type, levels, unit, isText } = column;
  const known = yield* present(column, rows);
  const count = known.length;
  if (count === 0) throw fileError(notice("emptyColumn", { column: name }));

  if (type !== "string") {
    // Halving first cannot overflow, and adding zero turns −0 into 0.
    const median = (yield* nthSmallest(known, (count - 1) >> 1)) / 2 + (yield* nthSmallest(known, count >> 1)) / 2 + 0;
    if (unit) notices.push(notice("unitRemoved", { column: name, unit }));
    return { name, type: "number", fill: median, ...(unit && { unit }), range: rangeOf(known) };
  }
  const times = new Int32Array(levels.length);
  yield* forEachCell(known, (level) => times[level]++);
  if (isText) return yield* learnWords(name, levels, times, rows.length);
  const counts = new Map(levels.flatMap((level, at) => (times[at] > 0 ? [[level, times[at]]] : [])));
  const categories = [...counts.keys()].sort();
  const fill = categories.reduce((a, b) => ((counts.get(b) as number) > (counts.get(a) as number) ? b : a));
  notices.push(notice("oneHot", { column: name, categories }));
  return { name, type: "category", categories, fill };
}

/** The value that sorting would put at index n, by Hoare's FIND (1961). It reorders the values. */
function* nthSmallest(values: Float64Array, n: number): Steps<number> {
  for (let [low, high, swaps] = [0, values.length - 1, 0]; low < high; yield) {
    const pivot = values[low + Math.floor(Math.random() * (high - low + 1))];
    let [left, right] = [low, high];
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      if (++swaps % CELLS_IN_A_STEP === 0) yield;
      const moved = values[left];
      values[left++] = values[right];
      values[right--] = moved;
    }
    if (right < n) low = left;
    if (n < left) high = right;
  }
  return values[n];
}

/** The words of texts that occur so many times in n rows, each with the idf 1 + ln((1 + n) / (1 + rows with it)). */
function* learnWords(name: string, texts: readonly string[], times: Int32Array, n: number): Steps<Feature> {
  const rowsWith = new Map<string, number>();
  for (const [at, text] of texts.entries()) {
    if (times[at] > 0)
      for (const word of new Set(wordsOf(text))) rowsWith.set(word, (rowsWith.get(word) ?? 0) + times[at]);
    yield;
  }
  if (rowsWith.size === 0) throw fileError(notice("emptyColumn", { column: name }));
  const words = yield* sortInSteps([...rowsWith.keys()]);
  const idf = yield* mapCells(words, (word) => 1 + Math.log((1 + n) / (1 + (rowsWith.get(word) as number))));
  return { name, type: "text", words, idf };
}

/** X for some rows, with each feature taken from the column at the same index. */
export function* encode(
  features: readonly Feature[],
  columns: readonly Column[],
  rows: Int32Array,
  lines: Int32Array,
  notices: Notice[],
): Steps<Rows & { filled?: FilledCells[] }> {
  const cols = features.reduce((sum, feature) => sum + (feature.type === "text" ? 1 : featureWidth(feature)), 0);
  checkSize({ values: rows.length * cols }, "Each category takes a column: leave out a column of text with exclude.");
  const sources = yield* mapCells(features, (feature, at) => {
    const { values, levels } = columns[at];
    return { values, levels, choices: choicesOf(feature, levels), gaps: [] as number[], unseen: new Set<string>() };
  });
  for (const feature of features) if (feature.type === "text") yield* columnsOfWords(feature);
  const writer = rowWriter(features, rows.length);
  let row = 0;
  const valueOf = (feature: Feature, at: number): number | string => {
    const { values, levels, choices, gaps, unseen } = sources[at];
    const value = values[row];
    if (Number.isNaN(value)) {
      gaps.push(lines[row]);
      return feature.type === "number" ? feature.fill : (choices.at(0) ?? "");
    }
    if (feature.type !== "category") return feature.type === "text" ? levels[value] : value;
    if (choices[value + 1] === -1) unseen.add(levels[value]);
    return choices[value + 1];
  };
  for (row of rows) {
    yield 0.9 + (0.1 * row) / lines.length;
    writer.add(valueOf);
  }

  yield* forEachCell(features, (feature, at) => {
    const [column, fill, { gaps, unseen }] = [feature.name, feature.type === "text" ? "" : feature.fill, sources[at]];
    if (gaps.length > 0) notices.push(notice("filled", { column, lines: gaps, fill }));
    if (unseen.size > 0) notices.push(notice("newCategories", { column, categories: [...unseen] }));
  });
  const filled = sources.some(({ gaps }) => gaps.length > 0) && { filled: yield* filledCells(features, columns, rows) };
  return { ...(yield* writer.finish()), ...filled };
}

/** For a feature of categories, the index of its fill, and then that of each of a column's levels. */
function choicesOf(feature: Feature, levels: readonly string[]): number[] {
  if (feature.type !== "category") return [];
  const indices = new Map(feature.categories.map((category, index) => [category, index]));
  return [feature.fill, ...levels].map((level) => indices.get(level) ?? -1);
}

function* filledCells(
  features: readonly Feature[],
  columns: readonly Column[],
  rows: Int32Array,
): Steps<FilledCells[]> {
  const rowOfX = new Int32Array(columns[0].values.length).fill(-1);
  yield* forEachCell(rows, (row, target) => (rowOfX[row] = target));
  const filled: FilledCells[] = [];
  for (const [at, { name }] of features.entries()) {
    for (const [marker, gaps] of columns[at].gaps) {
      const kept: number[] = [];
      yield* forEachCell(gaps, (row) => rowOfX[row] >= 0 && kept.push(rowOfX[row]));
      if (kept.length > 0) filled.push({ name, marker, rows: kept });
    }
  }
  return filled;
}
