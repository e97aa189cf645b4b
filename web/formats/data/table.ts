import { checkLimit } from "../../core/input.js";
import { LIMITS } from "../../core/limits.js";
import type { Notice } from "../../core/notice.js";
import { notice, optionError } from "../notices.js";
import { forEachCell, indexInSteps, runAtOnce, type Steps } from "../slices.js";
import { looseKey } from "./cells.js";
import type { ColumnRef, DataFormat } from "./types.js";

/** The cells of a larger block would outlive more garbage collections, whose pauses would then be longer. */
const CELLS_IN_A_BLOCK = 4096;

/** The cleaned cells of a line, and its number. */
export interface Row {
  readonly cells: readonly string[];
  readonly line: number;
  /** Whether the first cell was in quotes. */
  readonly isQuoted?: boolean;
  /** If quotes carry the row over several lines, the cells that each of those would have without them. */
  readonly unquoted?: readonly (readonly string[])[] | undefined;
}

/** Gives each line that is not blank, from the top. */
export type RowScan = () => Iterable<Row>;

/** What a file itself says of one of its columns. */
export interface Declaration {
  readonly type?: "number" | "string" | undefined;
  /** "index" is the unnamed first column that pandas writes. */
  readonly role?: "label" | "ignored" | "index" | undefined;
}

/** The rows of a table, with names for its columns. */
export interface Table {
  readonly format: DataFormat;
  /** Distinct, and never empty. */
  readonly names: readonly string[];
  /** Whether the names came from the file. */
  readonly header: boolean;
  readonly body: TableBody;
  readonly separator?: string | undefined;
  readonly declarations?: readonly Declaration[] | undefined;
  /** The markers of a missing value, where the format defines them. */
  readonly missingValues?: readonly string[];
  /** Whether the rows were objects, which may leave out the key of a missing value. */
  readonly isKeyed?: boolean;
}

/** The cells of some rows, column by column. Cell k of the text lies between `starts[k]` and `starts[k + 1]`. */
export interface Block {
  readonly text: string;
  readonly starts: Int32Array;
  readonly rows: number;
}

/** Cells, joined into a string for every few rows: a string apiece would take many times the size of the file. */
export class TableBody {
  /** How many have been added. */
  rows = 0;
  readonly #lines: Int32Array;
  readonly #width: number;
  /** The rows of every block but the last. */
  readonly #blockRows: number;
  readonly #blocks: Block[] = [];
  #waiting: (readonly string[])[] = [];

  constructor(width: number, mostRows: number) {
    this.#lines = new Int32Array(mostRows);
    this.#width = width;
    this.#blockRows = Math.ceil(CELLS_IN_A_BLOCK / width);
  }

  /** The line of each row. */
  get lines(): Int32Array {
    return this.#lines.subarray(0, this.rows);
  }

  /** Adds a row. Cells that it lacks are empty. */
  add({ cells, line }: Row): void {
    this.#lines[this.rows++] = line;
    if (this.#waiting.push(cells) === this.#blockRows) this.#pack();
  }

  /** No row may be added once they have been asked for. */
  get blocks(): readonly Block[] {
    if (this.#waiting.length > 0) this.#pack();
    return this.#blocks;
  }

  /** Gives the cells of one column by row. */
  cells(column: number): (row: number) => string {
    const { blocks } = this;
    return (row) => {
      const { text, starts, rows } = blocks[Math.floor(row / this.#blockRows)];
      const at = column * rows + (row % this.#blockRows);
      return text.slice(starts[at], starts[at + 1]);
    };
  }

  #pack(): void {
    checkSize({ rows: this.rows, columns: this.#width, values: this.rows * this.#width });
    const rows = this.#waiting.length;
    const starts = new Int32Array(rows * this.#width + 1);
    const all: string[] = [];
    for (let column = 0, end = 0; column < this.#width; column++) {
      for (const cells of this.#waiting) {
        const cell = cells[column] ?? "";
        starts[all.push(cell)] = end += cell.length;
      }
    }
    this.#blocks.push({ text: all.join(""), starts, rows });
    this.#waiting = [];
  }
}

/** Refuses a table that has, or would grow to, more than the limits allow. */
export function checkSize({ rows = 0, columns = 0, values = 0 }, advice = ""): void {
  checkLimit(rows, LIMITS.rows, "rows");
  checkLimit(columns, LIMITS.tableColumns, "columns");
  checkLimit(values, LIMITS.values, "values", advice);
}

/** The name of a column that the file does not name. */
export function numberedName(column: number): string {
  return `column ${column}`;
}

/** A distinct name for each cell of a header: an empty one is named by its position, and a repeat is numbered. */
export function* distinctNames(header: readonly string[], notices: Notice[]): Steps<string[]> {
  const taken = new Set<string>();
  const renamed: string[] = [];
  yield* forEachCell(header, (cell, column) => {
    let name = cell || numberedName(column);
    if (taken.has(name)) {
      while (taken.has(name)) name += ` (${numberedName(column)})`;
      renamed.push(name);
    }
    taken.add(name);
  });
  if (renamed.length > 0) notices.push(notice("renamedColumns", { names: renamed }));
  return [...taken];
}

/**
 * Looks up a name as it is, or else by the only one that is spelled nearly so; −1 if there is none. A caller that can
 * pause gives the `exact` indices of the names.
 */
export function nameFinder(names: readonly string[], exact?: ReadonlyMap<string, number>): (name: string) => number {
  const loose = new Map<string, number>();
  return (name) => {
    const column = (exact ??= runAtOnce(indexInSteps(names))).get(name);
    if (column !== undefined) return column;
    // Most look-ups never come here, and the keys of a wide table take long to make.
    if (loose.size === 0) names.map(looseKey).forEach((key, at) => loose.set(key, loose.has(key) ? -1 : at));
    return loose.get(looseKey(name)) ?? -1;
  };
}

/** Looks up the columns of a first file among `names`. A name that both files have stands for that column alone. */
export function columnFinder(
  names: readonly string[],
  firstNames: readonly string[],
  exact?: ReadonlyMap<string, number>,
): (name: string) => number {
  const find = nameFinder(names, exact);
  let known: Set<string> | undefined;
  return (name) => {
    const index = find(name);
    return index >= 0 && names[index] !== name && (known ??= new Set(firstNames)).has(names[index]) ? -1 : index;
  };
}

/** The numbers of the columns that an option refers to. */
export function findColumns(names: readonly string[], refs: readonly ColumnRef[], option: string): number[] {
  const find = nameFinder(names);
  return refs.map((ref) => {
    const column = typeof ref === "number" ? ref : find(ref);
    if (column >= 0 && column < names.length) return column;
    throw optionError(notice("noSuchColumn", { option, asked: ref, columns: names }));
  });
}
