/** LIBSVM's format: on each line a label, then `index:value` for each feature that is not zero. */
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
import { checkSize } from "./table.js";
import type { Data, ReadOptions } from "./types.js";

const LABEL = "label";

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
export function* readLibsvm(text: Pieces, options: ReadOptions, notices: Notice[]): Steps<Data> {
  const known = options.schema;
  if (known?.kind === "table") throw optionError(notice("otherKind", { file: "sparse", option: "schema" }));
  for (const option of ["label", "features", "exclude", "categorical", "text"] as const) {
    if (options[option] && options[option] !== LABEL) throw optionError(notice("optionNeedsTable", { option }));
  }

  const { cells, lines, pairs } = yield* findRows(text, notices);
  if (lines.length === 0) throw fileError(notice("noRows"));
  const labels = options.label === false ? undefined : yield* labelColumn(cells, lines, options);
  const { rows, y, label } = yield* chooseRows(labels, [], lines, options, notices);

  let pairCount = 0;
  for (const row of rows) {
    pairCount += countPairs(pairs[row]);
    yield;
  }
  const reader = new SparseRowReader(pairCount, "INVALID_FILE");
  for (const row of rows) {
    yield row / lines.length;
    reader.addRow(pairs[row], lines[row]);
  }
  const keptLines = yield* mapCells(rows, (row) => lines[row]);
  const firstIndex = known?.firstIndex ?? reader.firstIndex;
  const X = reader.finish(firstIndex, known?.cols);
  const cols = known?.cols ?? X.cols;
  if (X.cols > cols) notices.push(notice("newIndices", { first: firstIndex, last: firstIndex + cols - 1 }));
  let featureNames: string[] | undefined;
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
    // A single index in the millions should not cost millions of strings that nobody reads.
    get featureNames() {
      return (featureNames ??= Array.from({ length: X.cols }, (_, column) => String(firstIndex + column)));
    },
    schema,
    warnings: notices.map(({ message }) => message),
    notices,
    lines: keptLines,
    format: "libsvm",
  };
}

/** The labels, which only a file that is read by a schema may lack. */
function* labelColumn(
  cells: readonly string[],
  lines: readonly number[],
  options: ReadOptions,
): Steps<Column | undefined> {
  const several = yield* findCell(cells, (each) => each.includes(",") && /^[+-]?[\d.]+,[\d.,+-]*$/.test(each));
  if (several >= 0) throw fileError(notice("severalLabels", { line: lines[several] }));
  const cell = (row: number): string => cells[row];
  const source = { name: LABEL, cell, lines, decimal: ".", missingValues: givenMarkers(options) } as const;
  const column = yield* readLabels(source, options);
  if (column.error || (yield* present(column)).length > 0) return column;
  if (!options.schema) throw fileError(notice("noLabelsInFile"));
  return undefined;
}

/** For each row its label's text, its line, and the text of its pairs. */
function* findRows(text: Pieces, notices: Notice[]): Steps<{ cells: string[]; lines: number[]; pairs: string[] }> {
  checkSize({ rows: yield* countLines(text) });

  const rows = { cells: [] as string[], lines: [] as number[], pairs: [] as string[] };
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
    if (rows.lines.length === 0 && !isNumber(label) && !/\d:/.test(content)) titles.push(line);
    else {
      if (query) queries++;
      rows.cells.push(cleanCell(label));
      rows.lines.push(line);
      rows.pairs.push(content.slice(length));
    }
  }
  reportLines(notices, "skippedLines", titles);
  reportLines(notices, "commentLines", comments);
  if (queries > 0) notices.push(notice("queriesLeftOut"));
  return rows;
}

function uncommented(line: string): string {
  return /^\s*(%|\/\/)/.test(line) ? "" : line.split("#", 1)[0];
}
