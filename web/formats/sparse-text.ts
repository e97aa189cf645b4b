/** Decimal numbers, and rows of `index:value` pairs, as data files and model files in LIBSVM's format both have them. */
import { SvmError } from "../core/errors.js";
import { checkLimit } from "../core/input.js";
import { LIMITS } from "../core/limits.js";
import { sortEntries, type SparseRows } from "../core/matrix.js";
import { notice } from "../core/messages.js";

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const [SPACE, NO_BREAK_SPACE, MINUS, POINT, ZERO, COLON] = [0x20, 0xa0, 0x2d, 0x2e, 0x30, 0x3a];

/** Up to 15 digits and a power of ten are both exact in a double, so that their quotient is rounded correctly. */
const EXACT_POWERS = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/** The value of a finite decimal number such as "-1.5e3", and NaN for any other text. */
export function parseDecimal(text: string): number {
  const value = DECIMAL.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** `parseDecimal` of a span of text, which makes no string of a short, plain number. */
export function parseDecimalAt(text: string, start: number, end: number): number {
  const negative = text.charCodeAt(start) === MINUS;
  let [digits, count, point] = [0, 0, -1];
  let at = negative ? start + 1 : start;
  for (; at < end && count < 15; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = digits * 10 + (code - ZERO);
      count++;
    } else if (code === POINT && point < 0) point = count;
    else break;
  }
  if (at < end || count === 0) return parseDecimal(text.slice(start, end));
  return (negative ? -digits : digits) / EXACT_POWERS[point < 0 ? 0 : count - point];
}

/** The most `index:value` pairs that a text may hold, since every pair has a colon. */
export function countPairs(text: string): number {
  let pairs = 0;
  for (let at = text.indexOf(":"); at >= 0; at = text.indexOf(":", at + 1)) pairs++;
  return pairs;
}

/** Collects rows of `index:value` pairs into a sparse matrix. */
export class SparseRowReader {
  /** The index of column 0 in a file that stands alone: 1, unless the rows so far use index 0. */
  firstIndex: 0 | 1 = 1;
  readonly #code: "INVALID_FILE" | "INVALID_MODEL";
  readonly #data: Float64Array;
  readonly #indices: Int32Array;
  readonly #indptr: Int32Array;
  #rows = 0;
  #count = 0;
  #cols = 0;

  /** It takes so many rows, with at most so many pairs. Errors in their text will have this code. */
  constructor(rows: number, pairs: number, code: "INVALID_FILE" | "INVALID_MODEL") {
    checkLimit(pairs, LIMITS.values, "values");
    this.#code = code;
    this.#data = new Float64Array(pairs);
    this.#indices = new Int32Array(pairs);
    this.#indptr = new Int32Array(rows + 1);
  }

  /** Adds the pairs of a text as one row. They may come in any order, and zeros are kept. */
  addRow(text: string, line: number): void {
    const end = text.length;
    const first = this.#count;
    let ascending = true;
    for (let at = 0; at < end; at++) {
      if (isBlank(text.charCodeAt(at))) continue;
      const pairStart = at;
      while (at < end && !isBlank(text.charCodeAt(at))) at++;
      // LIBSVM allows blanks between a colon and its value.
      if (text.charCodeAt(at - 1) === COLON) {
        while (at < end && isBlank(text.charCodeAt(at))) at++;
        while (at < end && !isBlank(text.charCodeAt(at))) at++;
      }
      this.#addPair(text, pairStart, at, line);
      const last = this.#count - 1;
      if (last > first && this.#indices[last] <= this.#indices[last - 1]) ascending = false;
    }
    if (!ascending) this.#sortRow(first, line);
    this.#indptr[++this.#rows] = this.#count;
  }

  /** The rows, with index 0 in column 0, as wide as their largest index needs and at least `minCols`. */
  finish(minCols: number): SparseRows {
    return {
      data: this.#data.subarray(0, this.#count),
      indices: this.#indices.subarray(0, this.#count),
      indptr: this.#indptr,
      rows: this.#rows,
      cols: Math.max(this.#cols, minCols),
    };
  }

  #addPair(text: string, start: number, end: number, line: number): void {
    let index = 0;
    let at = start;
    for (let code = text.charCodeAt(at); code >= ZERO && code <= ZERO + 9; code = text.charCodeAt(++at)) {
      index = index * 10 + (code - ZERO);
    }
    const hasIndex = at > start && text.charCodeAt(at++) === COLON;
    while (at < end && isBlank(text.charCodeAt(at))) at++;
    const value = hasIndex ? parseDecimalAt(text, at, end) : NaN;
    if (Number.isNaN(value)) {
      throw new SvmError(this.#code, notice("malformedPair", { line, pair: text.slice(start, end).slice(0, 50) }), {
        line,
      });
    }
    if (index >= LIMITS.features) {
      throw new SvmError("TOO_LARGE", notice("indexTooLarge", { line, index, limit: LIMITS.features - 1 }), { line });
    }
    this.#indices[this.#count] = index;
    this.#data[this.#count++] = value;
    if (index === 0) this.firstIndex = 0;
    if (index >= this.#cols) this.#cols = index + 1;
  }

  #sortRow(first: number, line: number): void {
    const column = sortEntries(this.#indices.subarray(first, this.#count), this.#data.subarray(first, this.#count));
    if (column === undefined) return;
    throw new SvmError(this.#code, notice("repeatedIndex", { line, index: column }), { line, column });
  }
}

function isBlank(code: number): boolean {
  return code <= SPACE || code === NO_BREAK_SPACE;
}
