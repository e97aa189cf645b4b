/** Tables from records: an array that the caller made, or JSON. */
import { SvmError } from "../../core/errors.js";
import { isObject } from "../../core/input.js";
import { kindOf } from "../../core/objects.js";
import { cleanCell } from "./cells.js";
import { layOut } from "./layout.js";
import { checkSize, fileError } from "./messages.js";
import { distinctNames, type RowScan, type Table, TableBody } from "./table.js";
import type { ReadOptions } from "./types.js";

const DEEPEST_FIELD = 5;

/** Records, and the line on which each starts if that is known. */
export interface Records {
  readonly records: readonly unknown[];
  readonly lines?: readonly number[];
}

/** The table of some records: objects, whose keys name the columns, or arrays of cells. */
export function tableOfRecords(
  { records, lines }: Records,
  format: "json" | "records",
  options: ReadOptions,
  warnings: string[],
): Table {
  checkSize({ rows: records.length });
  const lineOf = (at: number): number => lines?.[at] ?? at + 1;
  const areRows = isArray(records[0]);
  const stray = records.findIndex((record) => !isObject(record) || isArray(record) !== areRows);
  if (stray >= 0 || records.length === 0) {
    const fault = stray < 0 ? "There are no records" : `Record ${stray + 1} is not an ${areRows ? "array" : "object"}`;
    throw new SvmError(format === "json" ? "INVALID_FILE" : "INVALID_INPUT", `${fault}.`);
  }

  if (areRows) {
    // Rows may share a line, so they are laid out by their place.
    const scan: RowScan = (visit) =>
      records.some((record, at) => {
        const cells: string[] = [];
        eachField(record as object, lineOf(at), (_, value) => checkSize({ columns: cells.push(cellOf(value)) }));
        return cells.some(Boolean) && visit({ cells, line: at + 1 });
      });
    const table = layOut(scan, format, options, warnings);
    table.body.lines.forEach((place, row, all) => (all[row] = lineOf(place - 1)));
    return table;
  }

  // A first pass finds every column, since any record may bring a new one.
  const places = new Map<string, number>();
  const addName = (name: string): void => {
    if (places.has(name)) return;
    places.set(name, places.size);
    checkSize({ columns: places.size, values: places.size * records.length });
  };
  records.forEach((record, at) => eachField(record as object, lineOf(at), addName));
  const body = new TableBody(places.size);
  records.forEach((record, at) => {
    const cells: string[] = [];
    eachField(record as object, lineOf(at), (name, value) => (cells[places.get(name) as number] = cellOf(value)));
    body.add({ cells, line: lineOf(at) });
  });
  return { format, names: distinctNames([...places.keys()].map(cleanCell), warnings), header: true, body };
}

/** Visits each plain value of a record, under a name such as "size.width" or "pixels.0". */
function eachField(
  record: object,
  line: number,
  visit: (name: string, value: unknown) => void,
  prefix = "",
  depth = 0,
): void {
  if (depth > DEEPEST_FIELD) throw fileError(`The record at line ${line} is nested too deeply.`, { line });
  if (isArray(record)) checkSize({ columns: record.length });
  for (const key of Object.keys(isArray(record) ? Array.from(record) : record)) {
    const value = (record as Record<string, unknown>)[key];
    if (isObject(value) && !isDateObject(value)) eachField(value, line, visit, `${prefix}${key}.`, depth + 1);
    else visit(prefix + key, value);
  }
}

function isDateObject(value: unknown): value is Date {
  return isObject(value) && kindOf(value) === "Date";
}

function cellOf(value: unknown): string {
  if (isDateObject(value)) return Number.isNaN(value.getTime()) ? "" : value.toISOString();
  if (typeof value === "string") return cleanCell(value);
  return typeof value === "number" || typeof value === "boolean" || typeof value === "bigint" ? String(value) : "";
}

/** A record may have a field called "length", so that alone does not make it an array. */
function isArray(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
