/** LIBSVM's format: on each line a label, then `index:value` for each feature that is not zero. */
import { recounted, type SparseRows } from "../../core/matrix.js";
import type { Notice } from "../../core/notice.js";
import type { SparseSchema } from "../../core/schema.js";
import { fileError, notice, optionError, reportLines } from "../notices.js";
import { countLines, linesOf, type Pieces, startOf } from "../lines.js";
import { findCell, mapCells, type Steps } from "../slices.js";
import { countPairs, SparseRowReader } from "../sparse-text.js";
import { cleanCell, isNumber } from "./cells.js";
import { type Column, givenMarkers, present } from "./column.js";
import { readLabels } from "./labels.js";
import { chooseRows } from "./rows.js";
import { checkSize, TableBody } from "./table.js";
import type { Contents, ReadOptions } from "./types.js";

const LABEL = "label";
const ROWS_IN_A_STEP = 64;

/** A label, which a file for prediction may lack, and SVMlight's query id, which a classifier has no use for. */
const ROW_START = /^\s*(?:([^\s:]+)(?:\s+|$))?(qid:\S*)?/;

/** One pair that ends its line, or two: a time of day in a table is neither. */
const PAIRS = /^(?:[^\s:]+\s+)?(?:qid:\S+\s+)?\d+: *(?:[^\s:,;]+$|[^\s:;]+\s+\d+:)/;

/** Whether most of the first lines that hold more than a label go on with pairs. Labels alone will do if it is `expected`. */
export function looksLikeLibsvm(text: Pieces, expected: boolean): boolean {
  let [pairs, others] = [0, 0];
  for (const each of linesOf(startOf(text, 2_000_000))) {
    const content = uncommented(each.content.slice(0, 1000)).trim();
    if (PAIRS.test(content)) pairs++;
    else if (/[\s,;|]/.test(content)) others++;
    if (pairs + others >= 20) break;
  }
  return (pairs > 0 || expected) && pairs >= others;
}

/** The rows of a file in LIBSVM's format. Index 1 is column 0, unless the file or its schema counts from 0. */
export function* readLibsvm(text: Pieces, options: ReadOptions, notices: Notice[]): Steps<Contents> {
  const known = options.schema;
  if (known?.kind === "table") throw optionError(notice("otherKind", { file: "sparse", option: "schema" }));
  for (const option of ["label", "features", "exclude", "categorical", "text"] as const) {
    if (options[option] && options[option] !== LABEL) throw optionError(notice("optionNeedsTable", { option }));
  }

  const { body, pairs } = yield* findRows(text, notices);
  const { lines } = body;
  if (lines.length === 0) throw fileError(notice("noRows"));
  const labels = options.label === false ? undefined : yield* labelColumn(body, options);
  const { rows, y, label } = yield* chooseRows(labels, [], lines, options, notices);

  let keptPairs = 0;
  const keptLines = yield* mapCells(rows, (row) => {
    keptPairs += pairs[row];
    return lines[row];
  });
  const reader = new SparseRowReader(rows.length, keptPairs, "INVALID_FILE");
  let done = 0;
  for (const { content, line } of linesOf(text)) {
    yield done / rows.length;
    if (line !== keptLines[done]) continue;
    reader.addRow(uncommented(content).replace(ROW_START, ""), line);
    done++;
  }
  const firstIndex = known?.firstIndex ?? reader.firstIndex;
  const X = yield* countedFrom(firstIndex, reader, known?.cols ?? 0);
  const cols = known?.cols ?? X.cols;
  if (X.cols > cols) notices.push(notice("newIndices", { first: firstIndex, last: firstIndex + cols - 1 }));
  const schema: SparseSchema = {
    kind: "sparse",
    cols,
    firstIndex,
    ...((label?.positive ?? label?.continuous) && { label }),
  };
  return {
    X: { ...X, schema },
    ...(y && { y }),
    labelName: LABEL,
    labelCandidates: [],
    labelGuessed: false,
    columnNames: [],
    schema,
    lines: keptLines,
    format: "libsvm",
  };
}

/** The reader's rows with index `firstIndex` in column 0. They are moved a few at a time, which changes them in place. */
function* countedFrom(firstIndex: 0 | 1, reader: SparseRowReader, width: number): Steps<SparseRows> {
  const X = reader.finish(width);
  let cols = 0;
  for (let first = 0; first < X.rows; first += ROWS_IN_A_STEP) {
    const indptr = X.indptr.subarray(first, first + ROWS_IN_A_STEP + 1);
    cols = Math.max(cols, recounted({ ...X, indptr, rows: indptr.length - 1 }, 0, firstIndex, width).cols);
    yield;
  }
  return { ...X, cols };
}

/** The labels, which only a file that is read by a schema may lack. */
function* labelColumn(body: TableBody, options: ReadOptions): Steps<Column | undefined> {
  const [cell, lines] = [body.cells(0), body.lines];
  const several = yield* findCell(lines, (_, row) => /^[+-]?[\d.]+,[\d.,+-]*$/.test(cell(row)));
  if (several >= 0) throw fileError(notice("severalLabels", { line: lines[several] }));
  const source = { name: LABEL, cell, lines, decimal: ".", missingValues: givenMarkers(options) } as const;
  const column = yield* readLabels(source, options);
  if (column.error || (yield* present(column)).length > 0) return column;
  if (!options.schema) throw fileError(notice("noLabelsInFile"));
  return undefined;
}

/** The labels of the rows, and the most pairs that each may have. Keeping their text would burden the garbage collector. */
function* findRows(text: Pieces, notices: Notice[]): Steps<{ body: TableBody; pairs: Int32Array }> {
  const rows = yield* countLines(text);
  checkSize({ rows });

  const body = new TableBody(1, rows);
  const pairs = new Int32Array(rows);
  const [titles, comments]: number[][] = [[], []];
  let queries = 0;
  for (const { content: whole, line } of linesOf(text)) {
    yield;
    const content = uncommented(whole);
    if (!content.trim()) {
      if (whole.trim()) comments.push(line);
      continue;
    }
    const [{ length }, label = "", query] = ROW_START.exec(content) as RegExpExecArray;
    if (body.rows === 0 && !isNumber(label) && !/\d:/.test(content)) titles.push(line);
    else {
      if (query) queries++;
      pairs[body.rows] = countPairs(content.slice(length));
      body.add({ cells: [cleanCell(label)], line });
    }
  }
  reportLines(notices, "skippedLines", titles);
  reportLines(notices, "commentLines", comments);
  if (queries > 0) notices.push(notice("queriesLeftOut"));
  return { body, pairs };
}

function uncommented(line: string): string {
  return /^\s*(%|\/\/)/.test(line) ? "" : line.split("#", 1)[0];
}
