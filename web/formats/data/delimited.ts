/** Cuts text into rows of cells, and finds the separator at which to cut. */
import Papa from "papaparse";
import { fileError, notice } from "../notices.js";
import { linesOf, type Pieces, replaceFew, startOf } from "../lines.js";
import { forEachCell, mapInSteps, type Steps } from "../slices.js";
import { cleanCell, isNumber } from "./cells.js";
import { commonWidth, headOf, looksCommented } from "./profile.js";
import { checkSize, type Row, type RowScan } from "./table.js";

/** In order of preference. A space stands for any run of spaces and tabs. */
const SEPARATORS = ["\t", ";", ",", "|", " "];
const SAMPLE_LENGTH = 500_000;
/** Characters that are counted in one step. */
const COUNTED = 32_768;

/** Signs that a cell is several: a separator that is not the comma of a sentence, or numbers side by side. */
const UNCUT = /[\t;|]|,(?! )|^[\d.+-]+ +[\d.+-]/;

interface Dialect {
  readonly separator: string;
  readonly quote: string;
}

/** The rows of a delimited text, with the separator that was given, declared on a `sep=` line, or found. */
export function* scanDelimited(
  [first, ...others]: Pieces,
  given: string | undefined,
): Steps<{ scan: RowScan; separator: string; lineCount: number }> {
  const declaration = /^"?sep=([^"\n])"?[,;\t]*(?=\n)/i.exec(first);
  const text = [first.slice(declaration?.[0].length), ...others];
  const known = given ?? declaration?.[1];
  const dialect = yield* findDialect(startOf(text, SAMPLE_LENGTH), known === undefined ? SEPARATORS : [known]);
  const { separator } = dialect;
  return { scan: scanRows(text, dialect, true), separator, lineCount: yield* checkTextSize(text, separator) };
}

/** The best dialect with one of the separators. Of equals it is the first, and with nothing to go by it has commas. */
function* findDialect(sample: Pieces, separators: readonly string[]): Steps<Dialect> {
  const singleQuoted =
    sample
      .join("")
      .match(/(?<![\p{L}\d])'[^'"\n]+'(?![\p{L}\d])/gu)
      ?.join("") ?? "";
  const dialects = [
    ...separators.map((separator) => ({ separator, quote: '"' })),
    ...separators
      .filter((separator) => singleQuoted.includes(separator))
      .map((separator) => ({ separator, quote: "'" })),
  ];
  const scores = yield* mapInSteps(dialects, (dialect) => scoreOf(sample, dialect));
  const best = Math.max(...scores);
  return best > 0.2
    ? dialects[scores.indexOf(best)]
    : { separator: separators.length > 1 ? "," : separators[0], quote: '"' };
}

/** The share of rows that a dialect gives one width, less for the cells that seem to need more cutting. */
function* scoreOf(sample: Pieces, dialect: Dialect): Steps<number> {
  const head = yield* headOf(scanRows(sample, dialect, false));
  const plain = head.filter((row) => !looksCommented(row));
  const rows = plain.length > 1 ? plain : head;
  const width = commonWidth(rows.filter((row) => row.cells.length > 1));
  let score = 0;
  for (const { cells } of rows.filter((row) => row.cells.length === width)) {
    yield* forEachCell(cells, (cell) => {
      score += UNCUT.test(cell.replaceAll(dialect.separator, "_")) && !isNumber(cell) ? 0.25 : 1;
    });
  }
  return score / (width * rows.length) || 0;
}

/** Counts lines and cells before any is made. Quotes are not heeded: the limits are far above what they could add. */
function* checkTextSize(text: Pieces, separator: string): Steps<number> {
  const [mark, lineEnd] = [separator.charCodeAt(0), 10];
  let [rows, columns, widest, values, previous] = [0, 1, 0, 0, lineEnd];
  for (const piece of [...text, "\n"]) {
    for (let at = 0; at < piece.length; at++) {
      const code = piece.charCodeAt(at);
      if (separator === " " ? code > mark && previous <= mark && previous !== lineEnd : code === mark) columns++;
      else if (code === lineEnd && previous !== lineEnd) {
        rows++;
        values += columns;
        widest = Math.max(widest, columns);
        columns = 1;
      }
      previous = code;
      if (at % COUNTED === 0) yield;
    }
  }
  // One line may be a header, and one cell may come of a separator at the edge of a line.
  checkSize({ rows: rows - 1, columns: widest - 1, values: values - widest });
  return rows;
}

function scanRows(text: Pieces, dialect: Dialect, strict: boolean): RowScan {
  return () => (dialect.separator === " " ? scanWords(text, dialect.quote) : scanCells(text, dialect, strict));
}

function* scanWords(text: Pieces, quote: string): Generator<Row> {
  const word = new RegExp(`${quote}[^${quote}]*${quote}(?!\\S)|\\S+`, "g");
  for (const { content, line } of linesOf(text)) {
    const words: string[] = content.match(word) ?? [];
    // A "#" with nothing after it is a value.
    const comment = words[0] === "#" ? -1 : words.slice(0, -1).indexOf("#");
    const cells = (comment > 0 ? words.slice(0, comment) : words).map(cleanCell);
    if (cells.length > 0) yield { cells, line };
  }
}

/** Parses a window of the text at a time. The last row of a window may be cut off, so the next one starts with it. */
function* scanCells(pieces: Pieces, dialect: Dialect, strict: boolean): Generator<Row> {
  const { separator, quote } = dialect;
  for (let [read, line, rest] = [0, 1, ""]; read < pieces.length;) {
    // The window doubles, so that a row of many pieces is not parsed once for each.
    for (const least = 2 * rest.length; read < pieces.length && rest.length <= least;) rest += pieces[read++];
    // Papa Parse would drop a byte order mark at the start, and count its cursor from after it.
    const window = rest.replace(/^\ufeff+/, "");
    const text = window.includes(` ${quote}`) ? withQuotesFlush(window, dialect) : window;
    const results: Papa.ParseStepResult<string[]>[] = [];
    Papa.parse<string[]>(text, {
      delimiter: separator,
      quoteChar: quote,
      escapeChar: quote,
      newline: "\n",
      fastMode: false,
      step: (result) => void results.push(result),
    });
    if (read < pieces.length) results.pop();
    let start = 0;
    // The discarded parser refers to the list, and would keep its rows alive until a full garbage collection.
    for (const { data, errors, meta } of results.splice(0)) {
      if (strict && errors.length > 0) throw fileError(notice("unclosedQuote", { line }));
      const [cells, isQuoted, lineEnd] = [data.map(cleanCell), text[start] === quote, text.indexOf("\n", start)];
      const lines =
        lineEnd >= 0 && lineEnd < meta.cursor - 1
          ? text.slice(start, meta.cursor).replace(/\n$/, "").split("\n")
          : undefined;
      const unquoted = lines?.slice(0, 10).map((each) => each.split(separator).map(cleanCell));
      if (cells.length > 1 || cells[0] || isQuoted) yield { cells, line, isQuoted, unquoted };
      line += lines?.length ?? 1;
      start = meta.cursor;
    }
    rest = text.slice(start);
  }
}

/** Papa Parse sees a quote only at the very start of a cell, and people type spaces after a comma. */
function withQuotesFlush(text: string, { separator, quote }: Dialect): string {
  let [isOpen, closedAt] = [false, -1];
  return replaceFew(text, new RegExp(`(?<! ) *${quote}`, "g"), (found, at) => {
    const startsCell = !isOpen && (at === 0 || text[at - 1] === separator || text[at - 1] === "\n");
    // Two quotes in a row stand for one, and the cell goes on.
    const resumes = at === closedAt && found === quote;
    if (isOpen) closedAt = at + found.length;
    isOpen = startsCell || resumes;
    return startsCell ? quote : found;
  });
}
