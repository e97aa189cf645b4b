/** Cuts text into rows of cells, and finds the separator at which to cut. */
import Papa from "papaparse";
import { eachLine, replaceFew } from "../text.js";
import { cleanCell, isNumber } from "./cells.js";
import { commonWidth, headOf, looksCommented } from "./layout.js";
import { checkSize, fileError } from "./messages.js";
import type { RowScan } from "./table.js";

/** In order of preference. A space stands for any run of spaces and tabs. */
const SEPARATORS = ["\t", ";", ",", "|", " "];
const SAMPLE_LENGTH = 500_000;

/** Signs that a cell is several: a separator that is not the comma of a sentence, or numbers side by side. */
const UNCUT = /[\t;|]|,(?! )|^[\d.+-]+ +[\d.+-]/;

/** The rows of a delimited text, with the separator that was given, declared on a `sep=` line, or found. */
export function scanDelimited(file: string, given: string | undefined): { scan: RowScan; separator: string } {
  const declaration = /^"?sep=([^"\n])"?[,;\t]*(?=\n)/i.exec(file);
  const text = file.slice(declaration?.[0].length);
  const separator = given ?? declaration?.[1] ?? findSeparator(text.slice(0, SAMPLE_LENGTH));
  checkTextSize(text, separator);
  return { scan: separator === " " ? scanWords(text) : scanCells(text, separator, true), separator };
}

/** The separator that gives the most rows of one width, with the fewest cells that seem to need more cutting. */
function findSeparator(sample: string): string {
  const scores = SEPARATORS.map((separator) => {
    const head = headOf(separator === " " ? scanWords(sample) : scanCells(sample, separator, false));
    const plain = head.filter((row) => !looksCommented(row));
    const rows = plain.length > 1 ? plain : head;
    const width = commonWidth(rows.filter((row) => row.cells.length > 1));
    const cells = rows.flatMap((row) => (row.cells.length === width ? row.cells : []));
    const uncut = cells.filter((cell) => UNCUT.test(cell.replaceAll(separator, "_")) && !isNumber(cell));
    return (cells.length - 0.75 * uncut.length) / (width * rows.length) || 0;
  });
  const best = Math.max(...scores);
  return best > 0.2 ? SEPARATORS[scores.indexOf(best)] : ",";
}

/** Counts lines and cells before any is made. Quotes are not heeded: the limits are far above what they could add. */
function checkTextSize(text: string, separator: string): void {
  const [mark, lineEnd] = [separator.charCodeAt(0), 10];
  let [rows, columns, widest, values, previous] = [0, 1, 0, 0, lineEnd];
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : lineEnd;
    if (separator === " " ? code > mark && previous <= mark && previous !== lineEnd : code === mark) columns++;
    else if (code === lineEnd && previous !== lineEnd) {
      rows++;
      values += columns;
      widest = Math.max(widest, columns);
      columns = 1;
    }
    previous = code;
  }
  // One line may be a header, and one cell may come of a separator at the edge of a line.
  checkSize({ rows: rows - 1, columns: widest - 1, values: values - widest });
}

function scanWords(text: string): RowScan {
  return (visit) =>
    eachLine(text, (start, end, line) => {
      const words: string[] = text.slice(start, end).match(/"[^"]*"(?!\S)|\S+/g) ?? [];
      const remark = words.indexOf("#", 1);
      const cells = (remark > 0 && words[0] !== "#" ? words.slice(0, remark) : words).map(cleanCell);
      return cells.length > 0 && visit({ cells, line });
    });
}

function scanCells(file: string, delimiter: string, strict: boolean): RowScan {
  const text = file.includes(' "') ? withQuotesFlush(file, delimiter) : file;
  return (visit) => {
    let [line, lineEnd] = [1, text.indexOf("\n")];
    Papa.parse<string[]>(text, {
      delimiter,
      newline: "\n",
      fastMode: false,
      step({ data, errors, meta }, parser) {
        const row = { cells: data.map(cleanCell), line };
        for (; lineEnd >= 0 && lineEnd < meta.cursor; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
        if (strict && errors.length > 0) {
          const message = `Line ${row.line} has a quote that does not close at the end of its cell.`;
          throw fileError(`${message} Inside quotes, write a quote as "".`, { line: row.line });
        }
        if (row.cells.some(Boolean) && visit(row)) parser.abort();
      },
    });
  };
}

/** Papa Parse sees a quote only at the very start of a cell, and people type spaces after a comma. */
function withQuotesFlush(text: string, delimiter: string): string {
  let [isOpen, closedAt] = [false, -1];
  return replaceFew(text, /(?<! ) *"/g, (found, at) => {
    const startsCell = !isOpen && (at === 0 || text[at - 1] === delimiter || text[at - 1] === "\n");
    // Two quotes in a row stand for one, and the cell goes on.
    const resumes = at === closedAt && found === '"';
    if (isOpen) closedAt = at + found.length;
    isOpen = startsCell || resumes;
    return startsCell ? '"' : found;
  });
}
