/**
 * Tells the rows of a table from what stands around them. Every line that is not blank is the header, or a row, or is
 * named in a warning or an error.
 */
import type { Notice } from "../../core/notice.js";
import type { Schema } from "../../core/schema.js";
import { fileError, notice, reportLines } from "../notices.js";
import { CELLS_IN_A_STEP, type Steps } from "../slices.js";
import { isNumber } from "./cells.js";
import { commentTest, withoutComment } from "./comments.js";
import { findHeader, type Heading } from "./header.js";
import { announcedRows, orangeHeading } from "./preamble.js";
import { filledWidth, headOf, lacksSeparator, type Profile, profileOf, resemblesRow } from "./profile.js";
import { checkSize, distinctNames, type Row, type RowScan, type Table, TableBody } from "./table.js";
import type { DataFormat, ReadOptions } from "./types.js";

const SUMMARY = /^((grand )?totals?|sum|summe|gesamt|mean|average|[合總总][計计]):?$/i;

/** The table among so many lines. Finding it is taken to be 60% of reading. */
export function* layOut(
  scan: RowScan,
  lineCount: number,
  format: DataFormat,
  options: ReadOptions,
  notices: Notice[],
): Steps<Table> {
  const head = yield* headOf(scan);
  const isComment = yield* commentTest(head, format);
  const rows = head.filter((row) => !isComment(row));
  if (rows.length === 0) throw fileError(notice("noRows"));

  const profile = yield* profileOf(rows);
  const announced = options.header || rows.length < 2 ? undefined : announcedRows(rows, profile);
  yield;
  const heading =
    (options.header === false ? undefined : orangeHeading(rows)) ??
    (yield* findHeader(rows.slice(announced === undefined ? 0 : 1), head.filter(isComment), profile, format, options));
  const { names, width, start, headerLine = 0, declarations } = heading;
  checkSize({ columns: width });
  if (heading.isShifted) notices.push(notice("shortHeader", { line: headerLine }));

  const sample = rows.filter((row) => row.line >= start);
  const body = new TableBody(width, lineCount);
  const collector = new RowCollector(body, heading, sample, yield* profileOf(sample), format, options.schema);
  const comments: number[] = [];
  let done = 0;
  for (const row of scan()) {
    yield 0.6 * Math.min(1, done++ / lineCount);
    if (row.unquoted && row.unquoted.filter((cells) => resemblesRow(cells, profile)).length > 1) {
      throw fileError(notice("strayQuote", { line: row.line }));
    }
    if (row.line === headerLine) continue;
    if (isComment(row)) comments.push(row.line);
    else if (!row.cells.some(Boolean) && row.line > headerLine) collector.addEmpty(row);
    else if (row.line < start || names?.every((name, column) => name === row.cells[column])) collector.skip(row);
    else collector.add(row);
    // Cutting the next row of a wide table takes as long as storing this one did.
    if (width > CELLS_IN_A_STEP) yield;
  }
  const usedWidth = collector.finish(notices);
  reportLines(notices, "commentLines", comments);
  if (announced !== undefined && announced !== body.rows) {
    throw fileError(notice("wrongCount", { line: rows[0].line, announced, rows: body.rows }));
  }

  yield;
  // A schema may know an empty column at the end as one of its own.
  const known = !names && options.schema?.kind === "table" ? options.schema.columns.length : 0;
  const header = Array.from(
    { length: Math.max(usedWidth, Math.min(width, known)) },
    (_, column) => names?.[column] ?? "",
  );
  return { format, names: yield* distinctNames(header, notices), header: names !== undefined, body, declarations };
}

/** Gathers the rows below a header. A line that may be a note waits until what follows shows whether it is one. */
class RowCollector {
  readonly #width: number;
  /** Separators at the end of a line make columns with neither name nor values, which any row may lack. */
  readonly #neededWidth: number;
  /** In a second file, a row may also end before a label that comes last. */
  readonly #leastWidth: number;
  readonly #sample: readonly Row[];
  readonly #profile: Profile;
  readonly #mayEndInComment: boolean;
  /** A row with no values is nothing to learn from, but in a second file it is owed a prediction. */
  readonly #keepsEmptyRows: boolean;
  readonly #body: TableBody;
  readonly #skipped: number[] = [];
  readonly #commented: number[] = [];
  /** The first cells of lines that seemed to be notes, and turned out to be rows. */
  readonly #confirmed = new Set<string>();
  readonly #waiting: Row[] = [];
  #usedWidth: number;

  /** The rows go into `body`. `sample` holds the first rows of data, and `profile` is theirs. */
  constructor(
    body: TableBody,
    { names = [], width }: Heading,
    sample: readonly Row[],
    profile: Profile,
    format: DataFormat,
    schema: Schema | undefined,
  ) {
    this.#width = width;
    this.#neededWidth = Math.max(
      filledWidth(names),
      ...sample.map(({ cells }) => filledWidth(cells.length > width ? cells.slice(0, width) : cells)),
    );
    this.#leastWidth = this.#neededWidth - Number(schema?.label?.name === (names.at(-1) ?? null));
    this.#usedWidth = this.#neededWidth;
    this.#sample = sample;
    this.#profile = profile;
    this.#mayEndInComment = format === "csv" || format === "tsv";
    this.#keepsEmptyRows = schema !== undefined;
    this.#body = body;
  }

  /** Takes a line that has some value. */
  add(row: Row): void {
    if (this.#mayBeNote(row)) {
      this.#waiting.push(row);
      return;
    }
    for (const note of this.#waiting.splice(0)) {
      if (this.#isTitle(note)) this.#skipped.push(note.line);
      else {
        this.#confirmed.add(note.cells[0]);
        this.#keep(note);
      }
    }
    this.#keep(row);
  }

  /** Takes a line of empty cells. */
  addEmpty(row: Row): void {
    if (!this.#keepsEmptyRows || !this.#fits(row)) this.#skipped.push(row.line);
    else if (this.#waiting.length > 0) this.#waiting.push(row);
    else this.#keep(row);
  }

  /** Skips a title or a repeated header, and the notes above it, which ended the section before. */
  skip(row: Row): void {
    this.#skipWaiting();
    this.#skipped.push(row.line);
  }

  /** Returns the number of columns that have a name or a value. */
  finish(notices: Notice[]): number {
    if (this.#body.rows === 0) throw fileError(notice("noRows"));
    // A number alone at the end is a row that was cut off.
    for (const note of this.#waiting) if (!this.#fits(note) && isNumber(note.cells[0])) this.#keep(note);
    this.#skipWaiting();
    this.#skipped.sort((a, b) => a - b);
    reportLines(notices, "skippedLines", this.#skipped);
    reportLines(notices, "trailingComments", this.#commented);
    return this.#usedWidth;
  }

  #skipWaiting(): void {
    for (const { line } of this.#waiting.splice(0)) this.#skipped.push(line);
  }

  #keep(whole: Row): void {
    const row = this.#mayEndInComment ? withoutComment(whole, this.#neededWidth, this.#profile) : whole;
    const { cells, line } = row;
    if (row !== whole) this.#commented.push(line);
    if (!this.#fits(row)) throw fileError(notice("raggedRow", { line, cells: cells.length, columns: this.#width }));
    this.#usedWidth = Math.max(this.#usedWidth, filledWidth(cells));
    this.#body.add(row);
  }

  #fits({ cells }: Row): boolean {
    return cells.length >= this.#leastWidth && filledWidth(cells) <= this.#width;
  }

  /** Whether a line is a total, or has words and no numbers where a row would have more or fewer cells. */
  #mayBeNote(row: Row): boolean {
    const { cells, line } = row;
    if (this.#confirmed.has(cells[0])) return false;
    const at = cells.findIndex(Boolean);
    // "Average" may also be a grade, which earlier rows have too.
    const isNew = (): boolean =>
      !this.#sample.some((other) => other.line < line && other.cells[at] === cells[at] && filledWidth(other.cells) > 1);
    if (SUMMARY.test(cells[at])) return isNew();
    const isLone = filledWidth(cells) === 1;
    if (this.#fits(row)) {
      const mayBeId = this.#keepsEmptyRows && !cells[0].includes(" ") && !this.#profile.numeric[0];
      return isLone && this.#neededWidth > 2 && !mayBeId && !isNumber(cells[0]) && isNew();
    }
    // A year alone may title the next section.
    return (isLone || !cells.some(isNumber)) && !lacksSeparator(row, this.#profile) && isNew();
  }

  /** Whether a note between two rows is a title, and could not be a row that lacks some of its cells. */
  #isTitle(row: Row): boolean {
    const [{ numeric }, isLone] = [this.#profile, filledWidth(row.cells) === 1];
    if (this.#fits(row)) return isLone && numeric[0];
    // Of two columns, one cell with a digit may be a row that lacks its separator.
    const mayBeCutOff = this.#neededWidth > 2 ? isNumber(row.cells[0]) : /\d/.test(row.cells[0]);
    return (isLone || numeric.includes(true)) && !mayBeCutOff;
  }
}
