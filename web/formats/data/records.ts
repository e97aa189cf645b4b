/** Tables from records: an array that the caller made, or JSON. */
import { SvmError } from "../../core/errors.js";
import { replaceFew } from "../text.js";
import { cleanCell } from "./cells.js";
import { eachLine } from "./delimited.js";
import { layOut } from "./layout.js";
import { checkSize, fileError } from "./messages.js";
import { distinctNames, type RowScan, type Table, TableBody } from "./table.js";
import type { ReadOptions } from "./types.js";

const DEEPEST_FIELD = 5;
const DEEPEST_JSON = 100;

/**
 * An escape, a quote, or what Python and people write that JSON lacks: NaN, Infinity and a comma before a bracket.
 * A pattern for a whole string would overflow the stack on a long one.
 */
const QUOTE_OR_SLIP = /\\.|"|NaN|-?Infinity|,(?=\s*[\]}])/g;
const COMMENT_LINE = /^[ \t]*(#|\/\/).*/gm;

/** Records, and the line on which each starts if that is known. */
export interface Records {
  readonly records: readonly unknown[];
  readonly lines?: readonly number[];
}

/** A text without its lines of comment, if it begins as JSON records do. */
export function asJson(text: string): string | undefined {
  const start = text.slice(0, 100_000).replace(COMMENT_LINE, "").trimStart().slice(0, 10_000);
  const isJson = /^(\{\s*["'}]|\[\s*[[{\]]|\[(?=[^\n]*,)[^\n[]*\],?[ \t]*\n\s*\[)/.test(start);
  return isJson ? text.replace(COMMENT_LINE, "") : undefined;
}

/** The records of a JSON array, of JSON lines, or of an object that holds such an array or one for each column. */
export function parseRecords(text: string): Records {
  const [lines, innerLines, deepLines] = openingLines(text);
  if (lines.length > 1) {
    const records: unknown[] = [];
    const recordLines: number[] = [];
    eachLine(text, (start, end, line) => {
      const json = text.slice(start, end).trim().replace(/,$/, "");
      if (json) records[recordLines.push(line) - 1] = parseJson(json, line);
      return false;
    });
    return { records, lines: recordLines };
  }

  const value = parseJson(text) as Record<string, unknown>;
  if (Array.isArray(value)) return { records: value, lines: innerLines };
  const fields = Object.values(value);
  const lists = fields.filter((field): field is unknown[] => Array.isArray(field) && field.some(isObject));
  if (Array.isArray(value.columns) && Array.isArray(value.data) && Array.isArray(value.data[0])) {
    return { records: [value.columns, ...(value.data as unknown[])], lines: [lines[0], ...deepLines] };
  }
  if (lists.length === 1 && !Array.isArray(lists[0][0]))
    return { records: lists[0], lines: deepLines.slice(-lists[0].length) };
  if (!fields.every(isObject)) return { records: [value], lines };

  // Pandas numbers the rows, so where the outer keys are numbers and the inner are not, the fields are records.
  const keys = Object.keys(fields[0] ?? {});
  const areNumbers = (names: string[]): boolean => names.every((name) => /^\d+$/.test(name));
  if (areNumbers(Object.keys(value)) && !areNumbers(keys)) return { records: fields };
  if (fields.some((field) => Object.keys(field).length !== keys.length)) {
    throw fileError("The JSON is neither an array of records nor columns of one length.");
  }
  const columns = Object.entries(value) as [string, Record<string, unknown>][];
  return { records: keys.map((key) => Object.fromEntries(columns.map(([name, cells]) => [name, cells[key]]))) };
}

/** The table of some records: objects, whose keys name the columns, or arrays of cells. */
export function tableOfRecords(
  { records, lines }: Records,
  format: "json" | "records",
  options: ReadOptions,
  warnings: string[],
): Table {
  checkSize(records.length, 0, 0);
  const lineOf = (at: number): number => lines?.[at] ?? at + 1;
  const areRows = isList(records[0]);
  const stray = records.findIndex((record) => !isObject(record) || isList(record) !== areRows);
  if (stray >= 0 || records.length === 0) {
    const fault = stray < 0 ? "There are no records" : `Record ${stray + 1} is not an ${areRows ? "array" : "object"}`;
    throw new SvmError(format === "json" ? "INVALID_FILE" : "INVALID_INPUT", `${fault}.`);
  }

  if (areRows) {
    // Rows may share a line, so they are laid out by their place.
    const scan: RowScan = (visit) =>
      records.some((record, at) => {
        const cells: string[] = [];
        eachField(record as object, lineOf(at), (_, value) => checkSize(0, cells.push(cellOf(value)), 0));
        return cells.some(Boolean) && visit({ cells, line: at + 1 });
      });
    const table = layOut(scan, format, options, warnings);
    table.body.lines.forEach((place, row, all) => (all[row] = lineOf(place - 1)));
    return table;
  }

  // A first pass finds every column, since any record may bring a new one.
  const places = new Map<string, number>();
  const addName = (name: string): void => {
    if (!places.has(name)) checkSize(0, places.set(name, places.size).size, places.size * records.length);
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
  if (isList(record)) checkSize(0, record.length, 0);
  for (const key of Object.keys(isList(record) ? Array.from(record) : record)) {
    const value = (record as Record<string, unknown>)[key];
    if (isObject(value) && !isDate(value)) eachField(value, line, visit, `${prefix}${key}.`, depth + 1);
    else visit(prefix + key, value);
  }
}

/** `instanceof` would miss a date from another realm. */
function isDate(value: unknown): value is Date {
  return Object.prototype.toString.call(value) === "[object Date]";
}

function cellOf(value: unknown): string {
  if (isDate(value)) return Number.isNaN(value.getTime()) ? "" : value.toISOString();
  if (typeof value === "string") return cleanCell(value);
  return typeof value === "number" || typeof value === "boolean" || typeof value === "bigint" ? String(value) : "";
}

function parseJson(text: string, line?: number): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Only JSON that is not strict pays for being mended.
  }
  try {
    return JSON.parse(withoutSlips(text));
  } catch (cause) {
    const message = `${line ? `Line ${line}` : "The file"} is not valid JSON: ${(cause as Error).message}.`;
    throw fileError(message, line ? { line, cause } : { cause });
  }
}

function withoutSlips(text: string): string {
  let inString = false;
  return replaceFew(text, QUOTE_OR_SLIP, (found) => {
    if (found === '"') inString = !inString;
    if (inString || /^["\\]/.test(found)) return found;
    return found === "," ? " " : found === "NaN" ? "null" : `"${found}"`;
  });
}

/** The lines on which arrays and objects open at each of the first three depths, which `JSON.parse` does not tell. */
function openingLines(text: string): number[][] {
  const lines: number[][] = [[], [], []];
  let [line, depth, inString] = [1, 0, false];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "\n") {
      line++;
      inString = false;
    } else if (inString && char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (inString) continue;
    else if (char === "]" || char === "}") depth = Math.max(0, depth - 1);
    else if (char === "[" || char === "{") {
      if (depth > DEEPEST_JSON) throw fileError(`The JSON is nested too deeply at line ${line}.`, { line });
      const count = lines.at(depth++)?.push(line) ?? 0;
      if (count % 65_536 === 0 && depth < 3) checkSize(count, 0, 0);
    }
  }
  return lines;
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
