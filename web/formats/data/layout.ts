/** Tells the rows of a table from what stands around them: comments, titles, a header, units, totals and notes. */
import { isMissing, isNumber } from "./cells.js";
import { findHeader, numberColumns } from "./header.js";
import { checkSize, fileError, rowsAt } from "./messages.js";
import { distinctNames, type Row, type RowScan, type Table, TableBody } from "./table.js";
import type { DataFormat, ReadOptions } from "./types.js";

const COMMENT = /^(#|%|\/\/)/;
const SUMMARY = /^((grand )?totals?|sum|summe|gesamt|mean|average|[合總总][計计]):?$/i;

/** Whether a row starts as a comment does. */
export function looksCommented({ cells }: Row): boolean {
  return COMMENT.test(cells[0]) && !isMissing(cells[0]);
}

/** The first rows: enough to show how the table is laid out. */
export function headOf(scan: RowScan): Row[] {
  const head: Row[] = [];
  let [rows, cells] = [0, 0];
  scan((row) => {
    head.push(row);
    cells += row.cells.length;
    if (!looksCommented(row)) rows++;
    return rows >= 200 || (head.length >= 20 && cells > 50_000);
  });
  return head;
}

/** The number of cells that most rows have; of equals, that of the later row, since titles come first. */
export function commonWidth(rows: readonly Row[]): number {
  const counts = new Map<number, number>();
  let width = 0;
  for (const { length } of rows.map((row) => row.cells)) {
    const count = (counts.get(length) ?? 0) + 1;
    counts.set(length, count);
    if (count >= (counts.get(width) ?? 0)) width = length;
  }
  return width;
}

/** The table among some rows. */
export function layOut(scan: RowScan, format: DataFormat, options: ReadOptions, warnings: string[]): Table {
  const head = headOf(scan);
  const isComment = commentTest(head);
  const rows = head.filter((row) => !isComment(row));
  if (rows.length === 0) throw fileError("The file has no rows of data.");

  const { names, width, start, headerLine } = findHeader(
    rows,
    head.filter(isComment),
    commonWidth(rows),
    format,
    options,
  );
  checkSize({ columns: width });
  // Separators at the end of a line make columns with neither name nor values, which any row may lack.
  const filled = [names ?? [], ...rows.filter((row) => row.line >= start).map((row) => row.cells.slice(0, width))];
  const needed = Math.max(...filled.map(filledWidth));
  const fits = ({ cells }: Row): boolean => cells.length >= needed && filledWidth(cells) <= width;
  // "Average" may also be a grade, which other rows have too.
  const isSummary = ({ cells, line }: Row, at = cells.findIndex(Boolean)): boolean =>
    SUMMARY.test(cells[at]) && !rows.some((row) => row.line >= start && row.line < line && row.cells[at] === cells[at]);
  const isNote = (row: Row): boolean =>
    isSummary(row) || ((!fits(row) || (needed > 2 && filledWidth(row.cells) === 1)) && !row.cells.some(isNumber));

  const body = new TableBody(width);
  const skipped: number[] = [];
  const firstCells = new Set<string>();
  let notes: Row[] = [];
  let used = needed;
  const remarked: number[] = [];
  const add = (whole: Row): void => {
    const row = format === "csv" || format === "tsv" ? withoutRemark(whole, needed) : whole;
    if (row !== whole) remarked.push(row.line);
    if (!fits(row)) throw raggedError(row, width);
    used = Math.max(used, filledWidth(row.cells));
    body.add(row);
  };
  scan((row) => {
    if (row.line === headerLine || isComment(row)) return false;
    if (row.line < start || names?.every((name, column) => name === row.cells[column])) skipped.push(row.line);
    else if (isNote(row) && !firstCells.has(row.cells[0])) notes.push(row);
    else {
      // What seemed to be notes below the table turn out to be inside it.
      for (const note of notes) firstCells.add(note.cells[0]);
      notes.forEach(add);
      notes = [];
      add(row);
    }
    return false;
  });

  if (body.lines.length === 0) throw fileError("The file has no rows of data.");
  const aside = skipped.concat(notes.map((note) => note.line));
  if (aside.length > 0) warnings.push(`Skipped ${rowsAt(aside)} of titles, units, totals or notes.`);
  if (remarked.length > 0) warnings.push(`Took "#" to start a comment in ${rowsAt(remarked)}.`);
  // A schema may know an empty column at the end as one of its own.
  const known = !names && options.schema?.kind === "table" ? options.schema.columns.length : 0;
  const header = Array.from({ length: Math.max(used, Math.min(width, known)) }, (_, column) => names?.[column] ?? "");
  return { format, names: distinctNames(header, warnings), header: names !== undefined, body };
}

/** "#" starts a comment, unless it starts a value such as "#ff0000" in a row of data whose first column is text. */
function commentTest(head: readonly Row[]): (row: Row) => boolean {
  const plain = head.filter((row) => !looksCommented(row));
  const rows = plain.length > 1 ? plain : head;
  const width = commonWidth(rows);
  const numeric = numberColumns(rows, width);
  const firstCells = new Set(plain.map((row) => row.cells[0]));
  const isValue = ({ cells }: Row): boolean =>
    !numeric[0] &&
    cells.length === width &&
    /^.\w/.test(cells[0]) &&
    !firstCells.has(cells[0].slice(1)) &&
    numeric.every((isNumeric, column) => !isNumeric || isNumber(cells[column]) || isMissing(cells[column]));
  return (row) => looksCommented(row) && !isValue(row);
}

/** A row without the comment after its last cell. "Room # 5" has none. */
function withoutRemark(row: Row, width: number): Row {
  const last = row.cells[width - 1] ?? "";
  const at = last.includes("#") ? last.search(/ # *[^\d ]/) : -1;
  return at < 0 ? row : { cells: [...row.cells.slice(0, width - 1), last.slice(0, at).trim()], line: row.line };
}

function filledWidth(cells: readonly string[]): number {
  return cells.findLastIndex(Boolean) + 1;
}

function raggedError({ cells, line }: Row, width: number): Error {
  const advice =
    cells.length > width ? "Put quotes around a value that holds the separator" : "Write NA for a missing value";
  return fileError(`Line ${line} has ${cells.length} cells, but the table has ${width} columns. ${advice}.`, { line });
}
