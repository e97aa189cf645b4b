/** Finds the records in JSON, in the shapes that pandas, web services and people give it. */
import { checkLimit, isObject } from "../../core/input.js";
import { LIMITS } from "../../core/limits.js";
import type { Notice } from "../../core/notice.js";
import { fileError, notice, reportLines } from "../notices.js";
import { linesOf, replaceFew } from "../lines.js";
import type { Records } from "./records.js";
import { checkSize } from "./table.js";

/** `JSON.parse` builds the whole value before any of it can be counted, in many times the memory of its text. */
const MOST_BYTES = 100_000_000;
const DEEPEST_JSON = 100;

/** A whole number with more digits than a double is sure to keep. As a label, it could become equal to another. */
const LONG_INTEGER = /(?<![\w.+"-])-?\d{16,}(?![\w.])/;

/**
 * An escape, a quote, a long integer, or what Python and people write that JSON lacks: NaN, Infinity and a comma before
 * a bracket. A pattern for a whole string would overflow the stack on a long one.
 */
const QUOTE_OR_SLIP = new RegExp(String.raw`\\.|"|NaN|-?Infinity|,(?=\s*[\]}])|${LONG_INTEGER.source}`, "g");
const COMMENT_LINE = /^[ \t]*(#|\/\/).*/gm;

/** Whether a text begins as JSON records do, after any lines of comment. */
export function looksLikeJson(text: string): boolean {
  const start = text.slice(0, 100_000).replace(COMMENT_LINE, "").trimStart().slice(0, 10_000);
  return /^(\{\s*["'}]|\[\s*[[{\]]|\[(?=[^\n]*,)[^\n[]*\],?[ \t]*\n\s*\[)/.test(start);
}

/** The records of a JSON array, of JSON lines, or of an object that holds such an array or one for each column. */
export function parseRecords(file: string, notices: Notice[]): Records {
  checkLimit(file.length, MOST_BYTES, "bytes of JSON", "A CSV file may be five times as large.");
  const comments: number[] = [];
  for (const { content, line } of linesOf([file])) if (content.search(COMMENT_LINE) === 0) comments.push(line);
  reportLines(notices, "commentLines", comments);
  const text = file.replace(COMMENT_LINE, "");

  const [lines, innerLines, deepLines] = openingLines(text);
  if (lines.length > 1) {
    const records: unknown[] = [];
    const recordLines: number[] = [];
    for (const { content, line } of linesOf([text])) {
      const json = content.trim().replace(/,$/, "");
      if (!json) continue;
      records.push(parseJson(json, line));
      recordLines.push(line);
    }
    return { records, lines: recordLines };
  }

  const value = parseJson(text) as Record<string, unknown>;
  if (Array.isArray(value)) return { records: value, lines: innerLines };
  const fields = Object.values(value);
  const lists = fields.filter((field): field is unknown[] => Array.isArray(field) && field.some(isObject));
  // What pandas writes with orient="split".
  if (Array.isArray(value.columns) && Array.isArray(value.data) && Array.isArray(value.data[0])) {
    return { records: [value.columns, ...(value.data as unknown[])], lines: [lines[0], ...deepLines] };
  }
  // Records in a wrapper, such as { "count": 2, "results": [...] }.
  if (lists.length === 1 && !Array.isArray(lists[0][0]))
    return { records: lists[0], lines: deepLines.slice(-lists[0].length) };
  if (!fields.every(isObject)) return { records: [value], lines };

  // Pandas numbers the rows, so where the outer keys are numbers and the inner are not, the fields are records.
  const keys = Object.keys(fields[0] ?? {});
  const areNumbers = (names: string[]): boolean => names.every((name) => /^\d+$/.test(name));
  if (areNumbers(Object.keys(value)) && !areNumbers(keys)) return { records: fields };
  if (fields.some((field) => Object.keys(field).length !== keys.length)) {
    throw fileError(notice("jsonShape"));
  }
  const columns = Object.entries(value) as [string, Record<string, unknown>][];
  return { records: keys.map((key) => Object.fromEntries(columns.map(([name, cells]) => [name, cells[key]]))) };
}

function parseJson(text: string, line?: number): unknown {
  try {
    if (!LONG_INTEGER.test(text)) return JSON.parse(text);
  } catch {
    // Only JSON that is not strict pays for being mended.
  }
  try {
    return JSON.parse(withoutSlips(text));
  } catch (cause) {
    throw fileError(
      notice("badJson", { ...(line && { line }), reason: (cause as Error).message }),
      "INVALID_FILE",
      cause,
    );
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
  const commas: number[] = [];
  let [line, depth, inString] = [1, 0, false];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "\n") {
      line++;
      inString = false;
    } else if (inString && char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (inString) continue;
    else if (char === ",") {
      // No array or object can have more items than a table has rows.
      if (++commas[depth] % 65_536 === 0) checkLimit(commas[depth], LIMITS.rows, "items in one JSON array or object");
    } else if (char === "]" || char === "}") depth = Math.max(0, depth - 1);
    else if (char === "[" || char === "{") {
      if (depth > DEEPEST_JSON) throw fileError(notice("nestedTooDeeply", { line }));
      const count = lines.at(depth++)?.push(line) ?? 0;
      commas[depth] = 0;
      // Too many records are refused on the way, before the text is parsed.
      if (count % 65_536 === 0 && depth < 3) checkSize({ rows: count });
    }
  }
  return lines;
}
