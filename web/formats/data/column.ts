/** Reads the cells of a column as numbers, booleans or text. */
import type { SvmError } from "../../core/errors.js";
import type { LabelColumn } from "../../core/schema.js";
import { show } from "../../core/wording.js";
import {
  type DecimalMark,
  isAmbiguous,
  isMissing,
  isMissingNumber,
  isOddlyWritten,
  looseKey,
  parseBoolean,
  parseNumber,
  parsePlain,
  provenMark,
} from "./cells.js";
import { cellError } from "./messages.js";
import type { Table } from "./table.js";

/** A column with this share of numbers is one of numbers, and anything else in it is a mistake. */
const NUMBER_SHARE = 0.95;

/** Infinity is no category, however short its column. */
const INFINITE = /^[+-]?(inf|infinity|∞|\d(\.\d*)?e\+?\d{3})$/i;

/** The type of a column's values. */
export type ColumnType = LabelColumn["type"];

/** A column that has been read. */
export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** For each row a number, 0 or 1, or a place in `levels`; NaN where the value is missing. */
  readonly values: Float64Array;
  /** The distinct strings of a column of text. */
  readonly levels: readonly string[];
  /** What is wrong with the column, which matters only if it is used. */
  readonly fault?: SvmError | undefined;
  /** What a user of the column should be told. */
  readonly doubt?: string | undefined;
}

/** Reads a column of a table as the given type, or as the one that its cells suggest. */
export type ColumnReader = (column: number, type?: ColumnType) => Column;

/** A reader of the table's columns. A number such as 1,234 is read with the mark of its column, or else of the file. */
export function columnReader({ names, body, format, separator }: Table, decimal?: DecimalMark): ColumnReader {
  let marks: (DecimalMark | undefined)[] | undefined;
  const fileMark = (): DecimalMark | undefined => {
    marks ??= names.map((_, column) => provenMark(body.cells(column)));
    return marks.includes(".") || format === "json" || format === "records" ? "." : marks.find(Boolean);
  };

  return (column, type) => {
    const name = names[column];
    const cells = body.cells(column);
    const proven = decimal ?? provenMark(cells);
    const unclear = proven ? -1 : cells.findIndex(isAmbiguous);
    const mark = proven ?? (unclear < 0 ? "." : fileMark());
    if (mark) return readCells(name, cells, body.lines, mark, type);

    // Semicolons are what spreadsheets separate cells with where the comma is the decimal mark.
    const hasComma = cells[unclear].includes(",");
    const likely = hasComma && separator === ";" ? "," : ".";
    const read = readCells(name, cells, body.lines, likely, type);
    if (read.type !== "number" || (!hasComma && separator !== ";")) return read;
    const doubt = `${show(cells[unclear])} may have a decimal mark or a thousands separator. Set decimal to "." or ","`;
    const error = cellError(body.lines[unclear], name, doubt);
    if (separator !== "," && separator !== ";") return { ...read, fault: error };
    return { ...read, doubt: `${error.message} It was read as ${read.values[unclear]}.` };
  };
}

/** Reads cells as the given type, or as the one that they suggest. */
export function readCells(
  name: string,
  cells: readonly string[],
  lines: readonly number[],
  mark: DecimalMark,
  type?: ColumnType,
): Column {
  if (type === "string") return readLevels(name, cells);
  const areBooleans = type === "boolean" || cells.every((cell) => parseBoolean(cell) >= 0 || isMissing(cell));
  const values = new Float64Array(cells.length);
  let [numbers, strays, firstStray, firstOdd] = [0, 0, -1, -1];
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    values[row] = areBooleans ? parseBoolean(cell) : parsePlain(cell, mark);
    if (Number.isNaN(values[row]) && !areBooleans) {
      values[row] = parseNumber(cell, mark);
      if (firstOdd < 0 && !Number.isNaN(values[row]) && isOddlyWritten(cell, mark)) firstOdd = row;
    }
    if (!Number.isNaN(values[row])) numbers++;
    else if (!isMissingNumber(cell)) {
      if (firstStray < 0) firstStray = row;
      if (!INFINITE.test(cell)) strays++;
    }
  }

  const errorAt = (row: number, fault: string): SvmError | undefined =>
    row < 0 ? undefined : cellError(lines[row], name, `${show(cells[row])} ${fault}`);
  const fault = errorAt(firstStray, areBooleans ? "is not true or false" : "is not a finite number");
  if (type || (numbers > 0 && numbers >= NUMBER_SHARE * (numbers + strays))) {
    const doubt = errorAt(firstOdd, `was read as ${values[firstOdd]}`)?.message;
    return { name, type: type ?? (areBooleans ? "boolean" : "number"), values, levels: [], fault, doubt };
  }
  const text = readLevels(name, cells);
  return fault && numbers >= strays ? { ...text, doubt: `${fault.message} So the column was taken as text.` } : text;
}

/** How often each value occurs, for at most `most` + 1 of them. */
export function tally(values: Float64Array, most = Infinity): Map<number, number> {
  const counts = new Map<number, number>();
  for (let row = 0; row < values.length && counts.size <= most; row++) {
    if (!Number.isNaN(values[row])) counts.set(values[row], (counts.get(values[row]) ?? 0) + 1);
  }
  return counts;
}

/** The values that are not missing. */
export function present({ values }: Column): Float64Array {
  return values.includes(NaN) ? values.filter((value) => !Number.isNaN(value)) : values;
}

/** Throws what is wrong with a column that is about to be used, and warns of what may be. */
export function vouchFor({ name, levels, fault, doubt }: Column, warnings: string[]): void {
  if (fault) throw fault;
  if (doubt) warnings.push(doubt);
  const spellings = new Map<string, string>();
  for (const level of levels) {
    const twin = spellings.get(looseKey(level));
    if (twin !== undefined && twin !== level) {
      warnings.push(`Column ${show(name)} has both ${show(twin)} and ${show(level)}, which were kept apart.`);
      return;
    }
    spellings.set(looseKey(level), level);
  }
}

function readLevels(name: string, cells: readonly string[]): Column {
  const places = new Map<string, number>();
  const values = new Float64Array(cells.length).fill(NaN);
  cells.forEach((cell, row) => {
    if (isMissing(cell)) return;
    // +1 and 1.0 are 1, but 007 is a code and keeps its zeros.
    const level = /^\+?(-?\d+)(\.0+)?$/.exec(cell)?.[1] ?? cell;
    if (!places.has(level)) places.set(level, places.size);
    values[row] = places.get(level) as number;
  });
  return { name, type: "string", values, levels: [...places.keys()] };
}
