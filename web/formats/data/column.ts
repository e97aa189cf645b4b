/** Reads the cells of a column as numbers, booleans or text. */
import type { Notice } from "../../core/notice.js";
import type { LabelColumn } from "../../core/schema.js";
import type { CellAt } from "../messages.js";
import { fileError, notice } from "../notices.js";
import { parseDecimalAt } from "../sparse-text.js";
import { CELLS_IN_A_STEP, findCell, forEachCell, mapInSteps, type Steps } from "../slices.js";
import {
  cleanCell,
  type DecimalMark,
  isAmbiguous,
  isMissing,
  isMissingNumber,
  isOddlyWritten,
  levelOf,
  looseKey,
  onlyMark,
  parseBoolean,
  parseNumber,
  parsePlain,
} from "./cells.js";
import { countEach } from "./profile.js";
import type { Table } from "./table.js";
import type { ReadOptions } from "./types.js";

/** A column with this share of numbers is one of numbers, and anything else in it is a mistake. */
const NUMBER_SHARE = 0.95;

/**
 * A column with more distinct values has neither categories nor classes, so a `Map` of them grows no further. It holds
 * the thread each time that it doubles.
 */
export const MOST_DISTINCT = 100_000;

/** So many of a table's first cells show its decimal mark. */
const CELLS_FOR_THE_MARK = 60_000;

/** Columns of plain numbers share this, since a table may have 100,000 of them. */
const NO_GAPS: Column["gaps"] = new Map();

/** Infinity is no category, however short its column. */
const INFINITE = /^[+-]?(inf|infinity|∞|\d(\.\d*)?e\+?\d{3})$/i;
const QUANTITY = /^[+−-]?\d[\d.,]* ?([\p{L}°][\p{L}°/²³]{0,9})$/u;

/** The type of a column's values. */
export type ColumnType = LabelColumn["type"];

/** The text of a column, and what is known of how it is written. */
export interface Cells {
  readonly name: string;
  /** The text of a row. */
  readonly cell: (row: number) => string;
  readonly lines: Int32Array;
  /** Whether strings after the first `MOST_DISTINCT` may be forgotten, since a column with so many will be left out. */
  readonly mayForget?: boolean;
  /** The markers of a missing value, in place of the usual ones. */
  readonly missingValues?: readonly string[] | undefined;
  readonly decimal?: DecimalMark | undefined;
  /** The decimal mark that the first rows of the other columns show. */
  readonly fileMark?: () => Steps<DecimalMark | undefined>;
  readonly separator?: string | undefined;
}

/** A column that has been read. */
export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** For each row a number, 0 or 1, or an index in `levels`; NaN where the value is missing. */
  readonly values: Float64Array;
  /** The strings of a column of text, of which the first `MOST_DISTINCT` never occur again. */
  readonly levels: readonly string[];
  /** For each marker of a missing value, the rows that have it. */
  readonly gaps: ReadonlyMap<string, readonly number[]>;
  /** Whether its strings are to be cut into words. */
  readonly isText?: boolean;
  /** What followed its numbers. */
  readonly unit?: string | undefined;
  /** What is wrong with the column, which matters only if it is used. */
  readonly error?: Notice | undefined;
  /** What a user of the column should be told. */
  readonly warning?: Notice | undefined;
  /** The first cell that is no number, in a column of text that has mostly numbers. */
  readonly stray?: CellAt | undefined;
}

/** The markers of a missing value that the options or their schema give. */
export function givenMarkers({ missingValues, schema }: ReadOptions): readonly string[] | undefined {
  if (missingValues) return [...new Set(missingValues.map((marker) => cleanCell(String(marker))))];
  return schema?.kind === "table" ? schema.missingValues : undefined;
}

/** Gives the cells of each column of a table. */
export function cellReader(table: Table, options: ReadOptions): (column: number) => Cells {
  const { names, body, format, separator } = table;
  const missingValues = givenMarkers(options) ?? table.missingValues;
  const firstRows = body.lines.subarray(0, Math.ceil(CELLS_FOR_THE_MARK / names.length));
  let marks: (DecimalMark | undefined)[] | undefined;
  function* fileMark(): Steps<DecimalMark | undefined> {
    if (format === "json" || format === "records" || format === "arff") return ".";
    marks ??= yield* mapInSteps(names, (_, column) => provenMark(firstRows, body.cells(column)));
    return marks.includes(".") ? "." : marks.find(Boolean);
  }
  const common = { lines: body.lines, missingValues, decimal: options.decimal, fileMark, separator };
  return (column) => ({ name: names[column], cell: body.cells(column), ...common });
}

/** The decimal mark of most of the first five cells that can be read with only one. */
function* provenMark(rows: Int32Array, cell: Cells["cell"]): Steps<DecimalMark | undefined> {
  const votes = { ".": 0, ",": 0 };
  yield* findCell(rows, (_, row) => {
    const mark = onlyMark(cell(row));
    if (mark) votes[mark]++;
    return votes["."] + votes[","] === 5;
  });
  return votes[","] > votes["."] ? "," : votes["."] > 0 ? "." : undefined;
}

/**
 * A column that has only plain numbers, as most have; otherwise undefined. It gives what `readColumn` would, but makes
 * no string for each cell, whose collection would take most of the time.
 */
export function* readPlainNumbers(
  { body, names }: Table,
  column: number,
  options: ReadOptions,
): Steps<Column | undefined> {
  if (options.decimal === "," || givenMarkers(options)) return undefined;
  const values = new Float64Array(body.rows);
  let [row, hasPoint] = [0, false];
  for (const { text, starts, rows } of body.blocks) {
    const [first, end] = [column * rows, (column + 1) * rows];
    for (let at = first; at < end; at++) {
      if (Number.isNaN((values[row++] = parseDecimalAt(text, starts[at], starts[at + 1])))) return undefined;
    }
    hasPoint ||= text.slice(starts[first], starts[end]).includes(".");
    if (row % CELLS_IN_A_STEP < rows) yield;
  }
  // The point of 1.234 may part thousands, unless another cell shows what it is.
  if (hasPoint && !(yield* provenMark(body.lines, body.cells(column)))) return undefined;
  return { name: names[column], type: "number", values, levels: [], gaps: NO_GAPS };
}

/** Reads cells as the given type, or as the one that they suggest. Numbers may be followed by `unit`. */
export function* readColumn(source: Cells, type?: ColumnType, unit?: string): Steps<Column> {
  if (type === "string") return yield* readLevels(source);
  const { column, numbers, strays, stray } = yield* readValues(source, type, unit);
  if (type || (numbers > 0 && numbers >= NUMBER_SHARE * (numbers + strays))) return column;
  const text = yield* readLevels(source);
  const found = unit === undefined ? commonUnit(text.levels.slice(0, CELLS_IN_A_STEP)) : undefined;
  if (found) return yield* readColumn(source, undefined, found);
  return unit || numbers >= strays ? { stray, ...text } : text;
}

/** The line, the column and the text of a column's cell. */
export function cellAt({ name, cell, lines }: Cells, row: number): CellAt {
  return { line: lines[row], column: name, cell: cell(row) };
}

/** The markers, such as "NA", that are about as common in a column as its values are, and so may be values too. */
export function* commonMarkers({ values, gaps }: Column): Steps<string[]> {
  const markers = [...gaps].filter(([marker, rows]) => marker && rows.length > 1);
  const counts = markers.length > 0 ? [...(yield* tally(values)).values()].sort((a, b) => a - b) : [];
  const median = counts[(counts.length - 1) >> 1];
  return markers.filter(([, rows]) => 2 * rows.length > median).map(([marker]) => marker);
}

/** A column of text in which some strings are values, though they would mark a missing one. */
export function withValues(column: Column, strings: readonly string[]): Column {
  const markers = strings.filter((marker) => column.gaps.has(marker));
  if (markers.length === 0) return column;
  const [values, levels, gaps] = [column.values.slice(), [...column.levels], new Map(column.gaps)];
  for (const marker of markers) {
    const index = levels.push(marker) - 1;
    for (const row of gaps.get(marker) ?? []) values[row] = index;
    gaps.delete(marker);
  }
  return { ...column, values, levels, gaps };
}

/** How often each value occurs, for at most `most` + 1 of them. */
export function* tally(values: Float64Array, most = MOST_DISTINCT): Steps<Map<number, number>> {
  const counts = new Map<number, number>();
  yield* findCell(
    values,
    (value) => !Number.isNaN(value) && counts.set(value, (counts.get(value) ?? 0) + 1).size > most,
  );
  return counts;
}

/** Whether some values, of which none is missing, are all whole numbers. */
export function* areWhole(values: Float64Array): Steps<boolean> {
  return (yield* findCell(values, (value) => !Number.isInteger(value))) < 0;
}

/** The least and the greatest of some values. Adding zero turns −0 into 0. */
export function rangeOf(values: Float64Array): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    if (values[row] < least) least = values[row];
    if (values[row] > most) most = values[row];
  }
  return [least + 0, most + 0];
}

/** The values that are not missing, in some rows or in all. Those of some rows are a copy. */
export function* present({ values }: Column, rows?: Int32Array): Steps<Float64Array> {
  if (!rows && !values.includes(NaN)) return values;
  const known = new Float64Array((rows ?? values).length);
  let count = 0;
  for (let at = 0; at < known.length; at++) {
    if (at % CELLS_IN_A_STEP === 0) yield;
    const value = values[rows ? rows[at] : at];
    if (!Number.isNaN(value)) known[count++] = value;
  }
  return known.subarray(0, count);
}

/** Throws what is wrong with a column that is about to be used, and warns of what may be. */
export function checkColumn({ name: column, levels, isText, error, warning, stray }: Column, notices: Notice[]): void {
  if (error) throw fileError(error);
  if (warning) notices.push(warning);
  if (stray) notices.push(notice("strayCell", { ...stray, outcome: "text" }));
  const spellings = new Map<string, string>();
  for (const second of isText ? [] : levels.slice(0, CELLS_IN_A_STEP)) {
    const first = spellings.get(looseKey(second));
    if (first !== undefined && first !== second) {
      notices.push(notice("similarValues", { column, first, second }));
      return;
    }
    spellings.set(looseKey(second), second);
  }
}

/** The cells as numbers or booleans, with a count of those that are such and of the strays that are not. */
function* readValues(
  source: Cells,
  type: ColumnType | undefined,
  unit: string | undefined,
): Steps<{ column: Column; numbers: number; strays: number; stray: CellAt | undefined }> {
  const { name, lines, missingValues } = source;
  const cellIn = unit ? (row: number): string => withoutUnit(source.cell(row), unit) : source.cell;
  const isGap = markerTest(source, isMissing);
  const isGapAmongNumbers = markerTest(source, isMissingNumber);
  const isNoBoolean = (_: number, row: number): boolean =>
    Number.isNaN(parseBoolean(cellIn(row))) && !isGap(cellIn(row));
  const areBooleans = type === "boolean" || (yield* findCell(lines, isNoBoolean)) < 0;
  const { mark, unclear } = yield* decimalMark({ ...source, cell: cellIn });
  const markedNumbers = missingValues?.map((marker) => parseNumber(marker));

  const values = new Float64Array(lines.length);
  const gaps = new Map<string, number[]>();
  let [numbers, strays, firstStray, firstOdd] = [0, 0, -1, -1];
  for (let row = 0; row < lines.length; row++) {
    if (row % CELLS_IN_A_STEP === 0) yield;
    const cell = cellIn(row);
    values[row] = areBooleans ? parseBoolean(cell) : parsePlain(cell, mark);
    if (Number.isNaN(values[row]) && !areBooleans) {
      values[row] = parseNumber(cell, mark);
      if (firstOdd < 0 && !Number.isNaN(values[row]) && isOddlyWritten(cell, mark)) firstOdd = row;
    }
    const isValue = !Number.isNaN(values[row]);
    if (isValue ? !areBooleans && markedNumbers?.includes(values[row]) : isGapAmongNumbers(cell)) {
      values[row] = NaN;
      addGap(gaps, cell, row);
    } else if (isValue) numbers++;
    else {
      if (firstStray < 0) firstStray = row;
      if (!INFINITE.test(cell)) strays++;
    }
  }

  const expected = type === "number" || !areBooleans ? "number" : "boolean";
  const stray = firstStray < 0 ? undefined : cellAt(source, firstStray);
  let error = stray && notice("badCell", { ...stray, expected });
  let warning =
    firstOdd < 0 ? undefined : notice("oddNumber", { ...cellAt(source, firstOdd), value: values[firstOdd] });
  if (unclear >= 0) {
    // Only commas and semicolons between cells hint at the mark.
    const doubt = { ...cellAt(source, unclear), option: "decimal" } as const;
    if (source.separator !== "," && source.separator !== ";") error = notice("unclearDecimal", doubt);
    else warning = notice("unclearDecimal", { ...doubt, value: values[unclear] });
  }
  return { column: { name, type: expected, values, levels: [], gaps, unit, error, warning }, numbers, strays, stray };
}

/** The mark that the column shows, or else the file. If neither does, `unclear` is the row of a number such as 1,234. */
function* decimalMark(source: Cells): Steps<{ mark: DecimalMark; unclear: number }> {
  const { cell, lines } = source;
  const proven = source.decimal ?? (yield* provenMark(lines, cell));
  const unclear = proven ? -1 : yield* findCell(lines, (_, row) => isAmbiguous(cell(row)));
  const mark = proven ?? (unclear < 0 ? "." : source.fileMark && (yield* source.fileMark()));
  if (mark) return { mark, unclear: -1 };
  // Semicolons are what spreadsheets separate cells with where the comma is the decimal mark.
  const [hasComma, hasSemicolons] = [cell(unclear).includes(","), source.separator === ";"];
  return { mark: hasComma && hasSemicolons ? "," : ".", unclear: hasComma || hasSemicolons ? unclear : -1 };
}

function* readLevels(source: Cells): Steps<Column> {
  const isGap = markerTest(source, isMissing);
  const indices = new Map<string, number>();
  const gaps = new Map<string, number[]>();
  const values = new Float64Array(source.lines.length).fill(NaN);
  const levels: string[] = [];
  yield* forEachCell(source.lines, (_, row) => {
    const cell = source.cell(row);
    if (isGap(cell)) {
      addGap(gaps, cell, row);
      return;
    }
    const level = levelOf(cell);
    const isFull = indices.size === MOST_DISTINCT;
    values[row] = indices.get(level) ?? levels.push(isFull && source.mayForget ? "" : level) - 1;
    if (!isFull) indices.set(level, values[row]);
  });
  return { name: source.name, type: "string", values, levels, gaps };
}

function markerTest({ missingValues }: Cells, usual: (cell: string) => boolean): (cell: string) => boolean {
  return missingValues ? (cell) => cell === "" || missingValues.includes(cell) : usual;
}

function addGap(gaps: Map<string, number[]>, marker: string, row: number): void {
  if (!gaps.get(marker)?.push(row)) gaps.set(marker, [row]);
}

/** The commonest unit of strings such as "15.7 cm". A few with whole numbers, such as "1st" and "2nd", are categories. */
function commonUnit(levels: readonly string[]): string | undefined {
  const units = levels.flatMap((level) => QUANTITY.exec(level)?.[1] ?? []);
  if (2 * units.length <= levels.length) return undefined;
  const counts = [...countEach(units)].sort((a, b) => b[1] - a[1]);
  const areQuantities = levels.some((level) => /\d[.,]\d/.test(level)) || (counts.length === 1 && units.length > 10);
  return areQuantities ? counts[0][0] : undefined;
}

function withoutUnit(cell: string, unit: string): string {
  return QUANTITY.exec(cell)?.[1] === unit ? cell.slice(0, -unit.length).trimEnd() : cell;
}
