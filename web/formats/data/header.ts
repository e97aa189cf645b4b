/** Finds the row that names the columns, by how unlike the rows below it is. */
import type { TableSchema } from "../../core/schema.js";
import { findCell, forEachCell, indexInSteps, type Steps } from "../slices.js";
import { holdsFigures, isMissing, isMissingNumber, isNumber, isNumberOrGap } from "./cells.js";
import { COMMENT_SIGN, lacksSeparator, type Profile } from "./profile.js";
import { LABEL_NAMES } from "./roles.js";
import { type Declaration, nameFinder, numberedName, type Row } from "./table.js";
import type { DataFormat, ReadOptions } from "./types.js";

const TYPE_NAME =
  /^(str(ing)?|text|(float|int)\d*|integer|double|real|numeric|bool(ean)?|categor(y|ical)|nominal|object|factor)$/i;

/** So many columns at each end show whether a row is like the others. Comparing all would hold the thread. */
const COMPARED_COLUMNS = 2500;

/** Where a table begins. */
export interface Heading {
  /** Absent when there is no header. */
  readonly names?: readonly string[];
  readonly headerLine?: number;
  /** Whether the header was taken to lack the name of the first column. */
  readonly isShifted?: boolean;
  readonly width: number;
  /** The first line that may hold data. */
  readonly start: number;
  readonly declarations?: readonly Declaration[];
}

/** The header among the first rows of a file, or in a comment above them, where NumPy writes it. */
export function* findHeader(
  rows: readonly Row[],
  comments: readonly Row[],
  profile: Profile,
  format: DataFormat,
  { header, schema }: ReadOptions,
): Steps<Heading> {
  const known = schema?.kind === "table" ? schema : undefined;
  const { width, numeric } = profile;
  const oddness = yield* oddnessAmong(rows, numeric, known);
  const isFull = ({ cells }: Row): boolean =>
    2 * cells.filter(Boolean).length > width && !cells.slice(width).some(Boolean) && cells.length >= width - 1;
  // A row that is mostly gaps is data only if nothing in it is strange.
  const isFamiliar = (row: Row): boolean =>
    (row.cells.length > 1 || width <= 2) &&
    row.cells.every(
      (cell, column) =>
        isNumberOrGap(cell) || (row.cells.length === width && row.cells.some(isNumber) && recurs(row, column, rows)),
    );
  const isData = (row: Row): boolean => (isFull(row) ? oddness(row) < 0 : isFamiliar(row));

  // A row such as "Exported, 2024" is half like data, and the header may still follow.
  const isSurelyData = (row: Row): boolean =>
    row.cells.every((cell, column) => !numeric[column] || isNumber(cell) || isMissingNumber(cell)) && isData(row);

  // With no numbers to go by, only the first full row can be the header.
  const dataAt = rows.findIndex(
    (row, at) => isSurelyData(row) || (!numeric.includes(true) && at > 0 && isFull(rows[at - 1])),
  );
  yield;
  const above = dataAt < 0 ? rows : rows.slice(0, dataAt);
  const below = rows.slice(above.length);
  const first = below.at(0) ?? rows[0];

  // A header that is one name short lacks that of the first column, as in R and pandas, unless that holds fractions.
  const lacksCorner =
    width > 2 &&
    below.some((row) => row.cells[width - 1]) &&
    !below.some((row) => /^[+-]?\d+[.,]\d+$/.test(row.cells[0]));
  // A row that lacks a separator is neither header nor title. It is refused later, with its line.
  const isDamaged = (row: Row): boolean =>
    row.line === first.line - 1 && format !== "whitespace" && lacksSeparator(row, profile);
  const canName = ({ cells, line }: Row): boolean =>
    (cells.length >= width && !cells.slice(width).some(Boolean)) ||
    (cells.length === width - 1 && (lacksCorner || !first.cells[width - 1])) ||
    (format !== "whitespace" && cells.length === width - 1 && cells.every((cell) => /^\p{L}/u.test(cell))) ||
    (format !== "whitespace" && cells.length > 2 && line === first.line - 1);
  // Cut at blanks, a title or a comment sign becomes cells too.
  const isCutAtBlanks = format === "whitespace";

  // In turn: a row with the names of the schema, the most varied row above the data, and a comment just above it.
  let best = header === false ? undefined : known && (yield* rowOfNames(rows.slice(0, 20), known));
  if (!best && header !== false) {
    for (const row of above.filter((each) => canName(each) && !isData(each) && !isDamaged(each))) {
      yield;
      // Of equals, the header is the first, above its units; but a title may have as many words, or a gap below it.
      const bonus = best && (isCutAtBlanks || row.line > best.line + 1) && !sharesNumbers(row, rows) ? 0.5 : 0;
      if (variety(row) + bonus > (best ? variety(best) : Math.min(1, width - 1))) best = row;
    }
    best ??= header ? (above.find(isFull) ?? first) : undefined;
  }
  if (!best && header !== false) {
    const comment = comments.findLast((row) => row.line < first.line && row.line > (above.at(-1)?.line ?? 0));
    const row = comment && uncommented(comment, isCutAtBlanks);
    if (row?.cells.length === width && oddness(row) > 0) best = known ? yield* rowOfNames([row], known) : row;
  }
  if (!best) {
    const mayBeData = (row: Row): boolean =>
      isDamaged(row) ||
      (canName(row) && (row.cells.some(isNumber) || isData(row) || (header === false && isFull(row))));
    return { width, start: (above.find(mayBeData) ?? first).line };
  }

  yield;
  const { cells, line } = best;
  const isShifted = cells.length === width - 1 && lacksCorner;
  const names = isShifted ? ["", ...cells] : cells;
  const later = rows.filter((row) => row.line > line);
  const units = later.findIndex((row) => !holdsUnits(row, numeric, oddness));
  return {
    names,
    headerLine: line,
    isShifted,
    width: Math.max(width, names.findLastIndex(Boolean) + 1),
    start: (units > 0 ? later[units - 1].line : line) + 1,
    declarations: cells[0] === "" ? [{ role: "index" }] : [],
  };
}

/** Whether a row below the header names types, or has words such as "cm" over columns of numbers. */
function holdsUnits(row: Row, numeric: readonly boolean[], oddness: (row: Row) => number): boolean {
  const { cells } = row;
  if (cells.every((cell) => TYPE_NAME.test(cell))) return true;
  return (
    !cells.some((cell) => isNumber(cell) || holdsFigures(cell)) &&
    numeric.some((isNumeric, column) => isNumeric && !isMissing(cells[column] ?? "")) &&
    (oddness(row) > 0 || cells.every(isMissingNumber))
  );
}

/**
 * Scores a row: each cell that is unlike the rest of its column counts for its being a header, and each that is like it
 * against. Below zero it is data.
 */
function* oddnessAmong(
  rows: readonly Row[],
  numeric: readonly boolean[],
  schema?: TableSchema,
): Steps<(row: Row) => number> {
  const categories = new Set<string>();
  yield* forEachCell(schema?.features ?? [], (feature) => {
    if (feature.type === "category") for (const category of feature.categories) categories.add(category);
  });
  return ({ cells }) => {
    // Files that were joined end to end repeat their header.
    const others = rows.filter((row) => row.cells.some((cell, column) => cell !== cells[column]));
    const mayBeValue = (cell: string, column: number): boolean =>
      numeric[column] ? isNumberOrGap(cell) : !isLabelName(cell);
    // A header of words alone may have been typed twice.
    const isRepeated = rows.length - others.length > (numeric.includes(true) ? 1 : 2);
    if (isRepeated && cells.every(mayBeValue) && repeatsAsData(rows, others)) return -1;
    const areNumbers = cells.map(isNumber);
    const numbers = cells.filter((_, column) => areNumbers[column]);
    const countsUp = numbers.length > 1 && numbers.every((cell, at) => /^\d+$/.test(cell) && isInStep(numbers, at));
    // Names may count up, as years do and as pandas numbers its columns.
    const mayBeNames = countsUp && (numbers.length > 2 || numbers[0] === "0");
    const restOf = (column: number): string[] => others.map((row) => row.cells[column] ?? "");
    const hasEnoughRows = others.length >= 8;

    const scoreOf = (isNumeric: boolean, column: number): number => {
      const cell = cells[column] ?? "";
      const isCompared = Math.min(column, numeric.length - 1 - column) < COMPARED_COLUMNS;
      if (isNumeric && areNumbers[column]) {
        if (!mayBeNames) return -1;
        return isCompared && hasEnoughRows && restOf(column).every((other) => /\d[.,]\d/.test(other)) ? 0.3 : 0;
      }
      // Beside such a name the others may be any numbers, such as wavelengths.
      const namesLabel = isLabelName(cell);
      // What starts as a number does may be a mistyped one.
      if (isNumeric && !isMissingNumber(cell)) return namesLabel ? Infinity : /^[+-]?\d/.test(cell) ? 0.75 : 1;
      if (!isCompared && !namesLabel) return 0;

      const rest = restOf(column);
      // Pandas leaves the corner above its row numbers empty.
      if (isMissing(cell)) return Number(countsUp && column === 0 && `${numbers[0]}${rest[0]}${rest[1]}` === "001");
      if (isNumeric) return 0;
      if (rest.includes(cell) || categories.has(cell)) return -1;
      if (!hasEnoughRows || 2 * new Set(rest).size > rest.length) return 0;
      return namesLabel ? Infinity : 0.75;
    };
    return numeric.map(scoreOf).reduce((a, b) => a + b, numbers.length > 0 ? -0.5 : 0);
  };
}

/**
 * Whether a row with several copies is data, as "red, apple" is where each class has one colour. Unlike a repeated
 * header, it follows itself somewhere, or the others are of a few such kinds too, and not much commoner.
 */
function repeatsAsData(rows: readonly Row[], others: readonly Row[]): boolean {
  const isCopy = rows.map((row) => !others.includes(row));
  if (isCopy.some((is, at) => is && isCopy[at + 1])) return true;
  const countOf = (key: (row: Row) => unknown): number => new Set(others.map(key)).size;
  const kinds = countOf(({ cells }) => cells.join());
  return (
    others.length >= 3 * kinds &&
    2 * (rows.length - others.length) * kinds > others.length &&
    [0, -1].some((end) => countOf(({ cells }) => cells.at(end)) === kinds)
  );
}

/** Whether a row has numbers, which all recur in their columns. Names that are numbers, such as years, do not. */
function sharesNumbers(row: Row, rows: readonly Row[]): boolean {
  return row.cells.some(isNumber) && row.cells.every((cell, column) => !isNumber(cell) || recurs(row, column, rows));
}

/** Whether another row has the same cell in a column. */
function recurs(row: Row, column: number, rows: readonly Row[]): boolean {
  return rows.some((other) => other !== row && other.cells[column] === row.cells[column]);
}

function isLabelName(cell: string): boolean {
  return LABEL_NAMES.includes(cell.toLowerCase());
}

function isInStep(numbers: readonly string[], at: number): boolean {
  const step = Number(numbers[1]) - Number(numbers[0]);
  return step > 0 && Number(numbers[at]) === Number(numbers[0]) + at * step;
}

function variety({ cells }: Row): number {
  return new Set(cells.filter(Boolean)).size;
}

/** The first row with the name of every feature. Names that are numbers prove nothing unless they are in their order. */
function* rowOfNames(rows: readonly Row[], { header, features }: TableSchema): Steps<Row | undefined> {
  if (!header) return undefined;
  const names = features.map(({ name }) => name);
  if (names.every(isNumber)) {
    const inOrder = names.join();
    return rows.find(({ cells }) => cells.join().includes(inOrder));
  }
  for (const row of rows) {
    const cells = row.cells.map((cell, column) => cell || numberedName(column));
    const find = nameFinder(cells, yield* indexInSteps(cells));
    if ((yield* findCell(names, (name) => find(name) < 0)) < 0) return row;
  }
  return undefined;
}

function uncommented({ cells: [first, ...rest], line }: Row, isCutAtBlanks: boolean): Row {
  // In "# of rooms" and "% fat" the sign is a word.
  const name = !isCutAtBlanks && /^(# of|%) /.test(first) ? first : first.replace(COMMENT_SIGN, "");
  return { cells: name || !isCutAtBlanks ? [name || first, ...rest] : rest, line };
}
