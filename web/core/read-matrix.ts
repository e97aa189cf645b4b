/** Checks and copies the caller's X. */
import { SvmError, type SvmErrorDetails } from "./errors.js";
import { checkLimit, copyNumbers, isCount, isList, isRecord } from "./input.js";
import { LIMITS } from "./limits.js";
import { type DenseRows, type Rows, sortEntries, type SparseRows } from "./matrix.js";
import { kindOf } from "./objects.js";
import { counted, grouped, show } from "./wording.js";

type Fields = Readonly<Record<string, unknown>>;

/** A checked copy of X, in any of its three forms. It may have no rows or no columns. */
export function readMatrix(X: unknown): Rows {
  if (isList(X)) return readArrayOfRows(X);
  if (isRecord(X) && "data" in X) return "indptr" in X || "indices" in X ? readSparse(X) : readDense(X);
  const hint = isRecord(X) && "X" in X ? " Pass its X property." : "";
  throw invalid(
    `X must be an array of rows, { data, rows, cols } or { data, indices, indptr, cols }, but it is ${show(X)}.${hint}`,
  );
}

function readArrayOfRows(X: ArrayLike<unknown>): DenseRows {
  const rows = X.length;
  const cols = rows === 0 ? 0 : rowOf(X, 0).length;
  checkSize(rows, cols, rows * cols);
  const data = allocate(rows * cols);
  for (let row = 0; row < rows; row++) {
    const values = rowOf(X, row);
    if (values.length !== cols) {
      const lengths = `Row ${row} of X has ${counted(values.length, "value")}, but row 0 has ${grouped(cols)}`;
      throw invalid(`${lengths}. Every row must have the same length.`, { row });
    }
    copyNumbers(values, data, row * cols);
  }
  const at = firstNotFinite(data);
  if (at >= 0) throw notFinite(rowOf(X, Math.floor(at / cols))[at % cols], Math.floor(at / cols), at % cols);
  return { data, rows, cols };
}

function rowOf(X: ArrayLike<unknown>, row: number): ArrayLike<unknown> {
  const values = X[row];
  if (isList(values)) return values;
  let hint = "";
  if (typeof values === "number") hint = " Write one row as [[a, b]], and one feature as [[a], [b]].";
  if (isRecord(values)) hint = " readData turns records into rows.";
  throw invalid(`Row ${row} of X must be an array of numbers, but it is ${show(values)}.${hint}`, { row });
}

function readDense(X: Fields): DenseRows {
  const [source, rows, cols] = [listField(X, "data"), countField(X, "rows"), countField(X, "cols")];
  checkSize(rows, cols, rows * cols);
  if (source.length !== rows * cols) {
    throw invalid(`X.data has length ${source.length}, but rows × cols is ${rows} × ${cols} = ${rows * cols}.`);
  }
  const data = allocate(source.length);
  copyNumbers(source, data);
  const at = firstNotFinite(data);
  if (at >= 0) throw notFinite(source[at], Math.floor(at / cols), at % cols);
  return { data, rows, cols };
}

function readSparse(X: Fields): SparseRows {
  const [source, columns, starts] = [listField(X, "data"), listField(X, "indices"), listField(X, "indptr")];
  const cols = countField(X, "cols");
  const rows = Math.max(starts.length - 1, 0);
  checkSize(rows, cols, source.length);
  if (columns.length !== source.length) {
    throw invalid(`X.indices has length ${columns.length}, but X.data has length ${source.length}. They must match.`);
  }
  if (X["rows"] !== undefined && X["rows"] !== rows) {
    throw invalid(`X.rows is ${show(X["rows"])}, but X.indptr describes ${counted(rows, "row")}.`);
  }

  const data = allocate(source.length);
  const matrix = { data, indices: copyIndices(columns), indptr: readRowStarts(starts, data.length), rows, cols };
  copyNumbers(source, data);
  const at = firstNotFinite(data);
  const rowAt = (entry: number): number => matrix.indptr.findIndex((start) => start > entry) - 1;
  let sound = 0;
  while (sound < rows && ascendsWithin(matrix, sound)) sound++;
  const stray = sound < rows ? matrix.indices.findIndex((column) => column < 0 || column >= cols) : -1;
  if (stray >= 0) {
    const row = rowAt(stray);
    const rule = `An index must be a whole number from 0 to cols − 1 = ${cols - 1}.`;
    throw invalid(`Row ${row} of X has the column index ${show(columns[stray])}. ${rule}`, { row });
  }
  if (at >= 0) throw notFinite(source[at], rowAt(at), matrix.indices[at]);
  for (let row = sound; row < rows; row++) if (!ascendsWithin(matrix, row)) sortRow(matrix, row);
  return matrix;
}

function readRowStarts(starts: ArrayLike<unknown>, entries: number): Int32Array {
  const indptr = copyIndices(starts);
  const last = Math.max(indptr.length - 1, 0);
  let wrong = indptr[0] === 0 ? 1 : 0;
  while (wrong > 0 && wrong <= last && indptr[wrong] >= indptr[wrong - 1]) wrong++;
  if (wrong > last && indptr[last] === entries) return indptr;
  wrong = Math.min(wrong, last);
  const rule = `It must rise in whole numbers from 0 to the length of X.data, which is ${entries}.`;
  throw invalid(`X.indptr[${wrong}] is ${show(starts[wrong])}. ${rule}`);
}

/** What is not a 32-bit integer becomes −1, which no index may be. */
function copyIndices(source: ArrayLike<unknown>): Int32Array {
  if (kindOf(source) === "Int32Array") return new Int32Array(source as Int32Array);
  const indices = new Int32Array(source.length);
  for (let at = 0; at < indices.length; at++) {
    const index = source[at];
    indices[at] = typeof index === "number" && (index | 0) === index ? index : -1;
  }
  return indices;
}

function sortRow(X: SparseRows, row: number): void {
  const [start, end] = [X.indptr[row], X.indptr[row + 1]];
  const column = sortEntries(X.indices.subarray(start, end), X.data.subarray(start, end));
  if (column === undefined) return;
  throw invalid(`Row ${row} of X has the column index ${column} twice. Each may occur once in a row.`, { row, column });
}

/** Whether the indices of a row ascend, and lie within the columns. */
function ascendsWithin({ indices, indptr, cols }: SparseRows, row: number): boolean {
  let previous = -1;
  for (let at = indptr[row], end = indptr[row + 1]; at < end; at++) {
    if (indices[at] <= previous) return false;
    previous = indices[at];
  }
  return previous < cols;
}

/** `includes` is native code, and so is quick even in a first call, when a loop would still be interpreted. */
function firstNotFinite(values: Float64Array): number {
  const hasAny = [NaN, Infinity, -Infinity].some((value) => values.includes(value));
  return hasAny ? values.findIndex((value) => !Number.isFinite(value)) : -1;
}

function checkSize(rows: number, cols: number, values: number): void {
  checkLimit(rows, LIMITS.rows, "rows in X");
  checkLimit(cols, LIMITS.features, "columns in X");
  checkLimit(values, LIMITS.values, "values in X", "Use fewer rows or, if most values are 0, the sparse form.");
}

function allocate(values: number): Float64Array {
  try {
    return new Float64Array(values);
  } catch (cause) {
    throw new SvmError("OUT_OF_MEMORY", `There is no memory for a copy of the ${grouped(values)} values of X.`, {
      cause,
    });
  }
}

function listField(X: Fields, name: string): ArrayLike<unknown> {
  const value = X[name];
  if (isList(value)) return value;
  throw invalid(`X.${name} must be an array or a typed array, but it is ${show(value)}.`);
}

function countField(X: Fields, name: string): number {
  const value = X[name];
  if (isCount(value)) return value;
  throw invalid(`X.${name} must be a whole number, 0 or more, but it is ${show(value)}.`);
}

function notFinite(value: unknown, row: number, column: number): SvmError {
  const hint = typeof value === "number" && !Number.isNaN(value) ? "" : " readData converts text and fills gaps.";
  const message = `X has ${show(value)} at row ${row}, column ${column}. Every value must be a finite number.${hint}`;
  return invalid(message, { row, column });
}

function invalid(message: string, details?: SvmErrorDetails): SvmError {
  return new SvmError("INVALID_INPUT", message, details);
}
