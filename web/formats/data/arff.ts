/** Weka's ARFF, dense or sparse, and KEEL's variant of it, which also declares its inputs and outputs. */
import type { Notice } from "../../core/notice.js";
import { fileError, notice, reportLines } from "../notices.js";
import { countLines, linesOf, type Pieces } from "../lines.js";
import type { Steps } from "../slices.js";
import { cleanCell, looseKey } from "./cells.js";
import { LABEL_NAMES } from "./roles.js";
import { checkSize, type Declaration, distinctNames, type Table, TableBody } from "./table.js";

/** A text in single or double quotes, a comment, a brace or comma, or a word. */
const TOKEN = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|%.*|[{},]|[^\s{},]+/g;

interface Attribute {
  readonly name: string;
  readonly kind: "number" | "nominal" | "string";
  /** The value that a sparse row leaves out: 0, or the first of a list. */
  readonly zero: string;
}

/** Whether the first line that is no comment is a declaration of ARFF. */
export function looksLikeArff(text: string): boolean {
  return /^\s*@(relation|attribute)\s/i.test(text.replace(/^[ \t]*%.*/gm, ""));
}

/** The table of an ARFF file, with the types and the label that it declares. */
export function* readArff(text: Pieces, notices: Notice[]): Steps<Table> {
  const statements: { tokens: string[]; line: number }[] = [];
  const [comments, weighted]: number[][] = [[], []];
  let attributes: Attribute[] = [];
  let body: TableBody | undefined;
  const lineCount = yield* countLines(text);
  let done = 0;
  for (const { content, line } of linesOf(text)) {
    yield (0.6 * done++) / lineCount;
    const tokens: string[] = content.match(TOKEN) ?? [];
    if (tokens.at(-1)?.startsWith("%") && tokens.pop() && tokens.length === 0) comments.push(line);
    if (tokens.length === 0) continue;
    if (body) {
      // A weight stands in braces after the row.
      if (tokens.length > 4 && tokens.at(-3) === "{" && tokens.at(-1) === "}") {
        tokens.length -= tokens.at(-4) === "," ? 4 : 3;
        weighted.push(line);
      }
      body.add({ cells: (tokens[0] === "{" ? sparseRow : denseRow)(tokens, attributes, line), line });
    } else if (/^@data$/i.test(tokens[0])) {
      attributes = statements.filter((each) => /^@attribute$/i.test(each.tokens[0])).map(readAttribute);
      // A short sparse row makes a whole dense one, so the rows are counted first.
      const rows = lineCount - done;
      checkSize({ rows, columns: attributes.length, values: rows * attributes.length });
      body = new TableBody(attributes.length, rows);
    } else if (tokens[0].startsWith("@")) statements.push({ tokens, line });
    else {
      // A list of values may go on over several lines.
      const open = statements.at(-1)?.tokens;
      if (!open?.includes("{") || open.at(-1) === "}") throw badLine(line, tokens);
      for (const token of tokens) open.push(token);
    }
  }
  if (!body?.rows) throw fileError(notice("noRows"));
  reportLines(notices, "commentLines", comments);
  reportLines(notices, "rowWeightsLeftOut", weighted);

  const listed = (keyword: RegExp): string[] =>
    statements.filter(({ tokens }) => keyword.test(tokens[0])).flatMap(({ tokens }) => valuesOf(tokens.slice(1)));
  const names = attributes.map(({ name }) => name);
  const declarations = declare(attributes, new Set(listed(/^@inputs?$/i)), listed(/^@outputs?$/i));
  return {
    format: "arff",
    names: yield* distinctNames(names, notices),
    header: true,
    body,
    declarations,
    missingValues: ["?", "<null>"],
  };
}

function readAttribute({ tokens, line }: { tokens: string[]; line: number }): Attribute {
  const [, given = "", type = "", ...rest] = tokens;
  const name = unquoted(given);
  if (type === "{") return { name, kind: "nominal", zero: valuesOf(rest.slice(0, -1)).at(0) ?? "" };
  if (/^(numeric|real|integer)\b/i.test(type)) return { name, kind: "number", zero: "0" };
  if (/^(string|date)$/i.test(type)) return { name, kind: "string", zero: "" };
  throw badLine(line, tokens);
}

/** The label is KEEL's output. Failing that, or a name such as "class", it is the last attribute, as in Weka. */
function declare(
  attributes: readonly Attribute[],
  inputs: ReadonlySet<string>,
  outputs: readonly string[],
): Declaration[] {
  const named = attributes.find(({ name }) => LABEL_NAMES.includes(looseKey(name)));
  const last = attributes.at(-1);
  const label = outputs.at(0) ?? (named ?? (last?.kind === "nominal" ? last : undefined))?.name;
  return attributes.map(({ name, kind }) => {
    const isUnused = outputs.includes(name) || (inputs.size > 0 && !inputs.has(name));
    return {
      type: kind === "number" ? kind : "string",
      role: name === label ? "label" : isUnused ? "ignored" : undefined,
    };
  });
}

function denseRow(tokens: readonly string[], { length: columns }: readonly Attribute[], line: number): string[] {
  const cells = valuesOf(tokens);
  if (cells.length !== columns) throw fileError(notice("raggedRow", { line, cells: cells.length, columns }));
  return cells;
}

function sparseRow(tokens: readonly string[], attributes: readonly Attribute[], line: number): string[] {
  if (tokens.at(-1) !== "}") throw badLine(line, tokens);
  const cells = attributes.map(({ zero }) => zero);
  const entries = tokens.slice(1, -1).filter((token) => token !== ",");
  for (let at = 0; at < entries.length; at += 2) {
    const index = /^\d+$/.test(entries[at]) ? Number(entries[at]) : Infinity;
    if (index >= cells.length || at + 1 === entries.length) throw badLine(line, entries.slice(at, at + 2));
    cells[index] = unquoted(entries[at + 1]);
  }
  return cells;
}

/** The values of a list, which commas separate, or blanks if it has none. */
function valuesOf(tokens: readonly string[]): string[] {
  if (!tokens.includes(",")) return tokens.map(unquoted);
  const values: string[][] = [[]];
  for (const token of tokens) {
    if (token === ",") values.push([]);
    else values[values.length - 1].push(unquoted(token));
  }
  if (tokens.at(-1) === ",") values.pop();
  return values.map((words) => words.join(" "));
}

function unquoted(token: string): string {
  if (!/^(['"]).*\1$/.test(token)) return cleanCell(token);
  return cleanCell(
    token.slice(1, -1).replace(/\\(.)/g, (_, escaped: string) => ("nrt".includes(escaped) ? " " : escaped)),
  );
}

function badLine(line: number, tokens: readonly string[]): Error {
  return fileError(notice("badArffLine", { line, text: tokens.slice(0, 20).join(" ") }));
}
