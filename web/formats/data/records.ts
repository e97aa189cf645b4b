/** Tables from records: an array that the caller made, or JSON. */
import { isObject } from "../../core/input.js";
import type { Notice } from "../../core/notice.js";
import { kindOf } from "../../core/objects.js";
import { fileError, notice } from "../notices.js";
import type { Steps } from "../slices.js";
import { cleanCell } from "./cells.js";
import { layOut } from "./layout.js";
import { countEach } from "./profile.js";
import { checkSize, distinctNames, type RowScan, type Table, TableBody } from "./table.js";
import type { ReadOptions } from "./types.js";

const DEEPEST_FIELD = 5;

/** Joins the keys on the path to a nested field. Unlike a dot, it is in no key. */
const STEP = "\0";

/** Records, and the line on which each starts if that is known. */
export interface Records {
  readonly records: readonly unknown[];
  readonly lines?: readonly number[];
}

/** The table of some records: objects, whose keys name the columns, or arrays of cells. */
export function* tableOfRecords(
  { records, lines }: Records,
  format: "json" | "records",
  options: ReadOptions,
  notices: Notice[],
): Steps<Table> {
  checkSize({ rows: records.length });
  const lineOf = (at: number): number => lines?.[at] ?? at + 1;
  const areRows = isArray(records[0]);
  const stray = records.findIndex((record) => !isObject(record) || isArray(record) !== areRows);
  if (stray >= 0 || records.length === 0) {
    const reason =
      stray < 0 ? notice("noRows") : notice("badRecord", { record: stray + 1, expected: areRows ? "array" : "object" });
    throw fileError(reason, format === "json" ? "INVALID_FILE" : "INVALID_INPUT");
  }

  if (areRows) {
    // Rows may share a line, so they are laid out by their index.
    const scan: RowScan = function* () {
      for (const [at, record] of records.entries()) {
        const cells: string[] = [];
        eachField(record as object, lineOf(at), (_, value) => checkSize({ columns: cells.push(cellOf(value)) }));
        if (cells.length > 0) yield { cells, line: at + 1 };
      }
    };
    const table = yield* layOut(scan, records.length, format, options, notices);
    table.body.lines.forEach((index, row, all) => (all[row] = lineOf(index - 1)));
    return table;
  }

  // A first pass finds every column, since any record may bring a new one.
  const indices = new Map<string, number>();
  const addPath = (path: string): void => {
    if (indices.has(path)) return;
    indices.set(path, indices.size);
    checkSize({ columns: indices.size, values: indices.size * records.length });
  };
  records.forEach((record, at) => eachField(record as object, lineOf(at), addPath));
  const body = new TableBody(indices.size, records.length);
  records.forEach((record, at) => {
    const cells: string[] = [];
    eachField(record as object, lineOf(at), (path, value) => (cells[indices.get(path) as number] = cellOf(value)));
    body.add({ cells, line: lineOf(at) });
  });
  const names = namesOfPaths([...indices.keys()], options.schema?.kind === "table" ? options.schema.columns : []);
  return { format, names: yield* distinctNames(names, notices), header: true, body, isKeyed: true };
}

/** A nested field is called "size.width", or "size[width]" where another field, here or in the first file, has that name. */
function namesOfPaths(paths: readonly string[], known: readonly string[]): string[] {
  const dotted = paths.map((path) => cleanCell(path.replaceAll(STEP, ".")));
  const [counts, first] = [countEach(dotted), new Set(known)];
  return paths.map((path, at) => {
    const [key, ...inner] = path.split(STEP);
    const bracketed = cleanCell(key + inner.map((each) => `[${each}]`).join(""));
    return counts.get(dotted[at]) !== 1 || first.has(bracketed) ? bracketed : dotted[at];
  });
}

/** Visits each plain value of a record, with the path of keys that leads to it. */
function eachField(
  record: object,
  line: number,
  visit: (path: string, value: unknown) => void,
  prefix = "",
  depth = 0,
): void {
  if (depth > DEEPEST_FIELD) throw fileError(notice("nestedTooDeeply", { line }));
  if (isArray(record)) checkSize({ columns: record.length });
  for (const key of Object.keys(isArray(record) ? Array.from(record) : record)) {
    const value = (record as Record<string, unknown>)[key];
    if (isObject(value) && !isDateObject(value)) eachField(value, line, visit, prefix + key + STEP, depth + 1);
    else visit(prefix + key, value);
  }
}

function isDateObject(value: unknown): value is Date {
  return isObject(value) && kindOf(value) === "Date";
}

function cellOf(value: unknown): string {
  if (isDateObject(value)) return Number.isNaN(value.getTime()) ? "" : value.toISOString();
  if (typeof value === "string") return cleanCell(value);
  if (Number.isNaN(value)) return "";
  return typeof value === "number" || typeof value === "boolean" || typeof value === "bigint" ? String(value) : "";
}

/** A record may have a field called "length", so that alone does not make it an array. */
function isArray(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
