/** What the first rows of a file show of its table, against which any one line can be judged. */
import { sum } from "../../core/lists.js";
import { mapCells, type Steps } from "../slices.js";
import { holdsFigures, isMissing, isMissingNumber, isNumber } from "./cells.js";
import type { Row, RowScan } from "./table.js";

/** The start of a comment, with the space after it. */
export const COMMENT_SIGN = /^(#+|%+|\/{2,}) ?/;

/** The shape and the contents of some rows. */
export interface Profile {
  readonly width: number;
  /** For each column, whether it has mostly numbers. */
  readonly numeric: readonly boolean[];
  /** How often each cell occurs in a column. */
  readonly counts: (column: number) => ReadonlyMap<string, number>;
}

/** The first rows that are not empty: enough to show how the table is laid out. */
export function* headOf(scan: RowScan): Steps<Row[]> {
  const head: Row[] = [];
  let [rows, cells] = [0, 0];
  for (const row of scan()) {
    yield;
    if (!row.cells.some(Boolean)) continue;
    head.push(row);
    cells += row.cells.length;
    if (!looksCommented(row)) rows++;
    if (rows >= 200 || (head.length >= 20 && cells > 50_000)) break;
  }
  return head;
}

/** The profile of some rows. Those of another width than most do not count. */
export function* profileOf(rows: readonly Row[]): Steps<Profile> {
  const width = commonWidth(rows);
  const full = rows.filter((row) => row.cells.length === width);
  // The later rows are surely data.
  const later = full.slice(full.length >> 1);
  const counted: (Map<string, number> | undefined)[] = [];
  return {
    width,
    numeric: yield* mapCells({ length: width }, (_, column) => hasMostlyNumbers(later, column)),
    counts: (column) => (counted[column] ??= countEach(full.map((row) => row.cells[column]))),
  };
}

/** Whether some cells could be a row: there is one for each column, and more are like their column than unlike it. */
export function resemblesRow(cells: readonly string[], { width, numeric, counts }: Profile): boolean {
  if (cells.length !== width) return false;
  const votes = cells.map((cell, column) => {
    if (isMissing(cell) || cell.includes('"')) return 0;
    if (numeric[column]) return isNumber(cell) ? 1 : -1;
    // A column in which no value repeats shows nothing.
    return counts(column).has(cell) ? 1 : -Number([...counts(column).values()].some((count) => count > 1));
  });
  return sum(votes) > 0;
}

/** Whether a line with too few cells is a row that lacks one separator, or has another in place of each. */
export function lacksSeparator({ cells }: Row, { width, numeric }: Profile): boolean {
  if (cells.length >= width) return false;
  if (cells.length === width - 1 && cells.some(holdsFigures)) return true;
  const words = cells.join(" ").split(/[\s;|]+/);
  const hasNumbers = numeric.includes(true) && words.every((word, column) => !numeric[column] || isNumber(word));
  return words.length === width && hasNumbers;
}

/** Whether a row starts as a comment does. */
export function looksCommented({ cells }: Row): boolean {
  return COMMENT_SIGN.test(cells[0]) && !isMissing(cells[0]);
}

/** The number of cells that most rows have; of equals, that of the later row, since titles come first. */
export function commonWidth(rows: readonly Row[]): number {
  const counts = new Map<number, number>();
  let width = 0;
  for (const { length } of rows.map((row) => row.cells)) {
    const count = (counts.get(length) ?? 0) + 1;
    counts.set(length, count);
    if (count >= (counts.get(width) ?? 0)) width = length;
  }
  return width;
}

function hasMostlyNumbers(rows: readonly Row[], column: number): boolean {
  let [numbers, others] = [0, 0];
  for (const { cells } of rows) {
    if (isNumber(cells[column])) numbers++;
    else if (!isMissingNumber(cells[column])) others++;
  }
  return numbers > 0 && numbers >= others;
}

/** How many cells there are up to the last that is not empty. */
export function filledWidth(cells: readonly string[]): number {
  return cells.findLastIndex(Boolean) + 1;
}

/** How often each string occurs. */
export function countEach(strings: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const each of strings) counts.set(each, (counts.get(each) ?? 0) + 1);
  return counts;
}
