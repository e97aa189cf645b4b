/** A row-major matrix. */
export interface DenseMatrix {
  readonly data: ArrayLike<number>;
  readonly rows: number;
  readonly cols: number;
}

/** A matrix in compressed sparse row form: row r holds the entries from `indptr[r]` up to `indptr[r + 1]`. */
export interface SparseMatrix {
  readonly data: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
  readonly indptr: ArrayLike<number>;
  readonly cols: number;
}

/** The forms that X may take. */
export type MatrixInput = readonly ArrayLike<number>[] | DenseMatrix | SparseMatrix;

/** A checked dense matrix: every value is finite. */
export interface DenseRows extends DenseMatrix {
  readonly data: Float64Array;
}

/** A checked sparse matrix: every value is finite, and the indices of a row ascend. */
export interface SparseRows extends SparseMatrix {
  readonly data: Float64Array;
  readonly indices: Int32Array;
  readonly indptr: Int32Array;
  readonly rows: number;
}

/** A checked matrix that the library owns. */
export type Rows = DenseRows | SparseRows;

/** Whether the rows are stored in compressed sparse form. */
export function isSparse(X: Rows): X is SparseRows {
  return "indptr" in X;
}

/** A copy of the chosen rows, in the given order and in the same form. */
export function gatherRows(X: Rows, chosen: readonly number[]): Rows {
  const { cols } = X;
  const rows = chosen.length;
  if (!isSparse(X)) {
    const data = new Float64Array(rows * cols);
    for (let at = 0; at < rows; at++) data.set(X.data.subarray(chosen[at] * cols, (chosen[at] + 1) * cols), at * cols);
    return { data, rows, cols };
  }
  const indptr = new Int32Array(rows + 1);
  for (let at = 0; at < rows; at++) indptr[at + 1] = indptr[at] + X.indptr[chosen[at] + 1] - X.indptr[chosen[at]];
  const data = new Float64Array(indptr[rows]);
  const indices = new Int32Array(indptr[rows]);
  for (let at = 0; at < rows; at++) {
    for (let from = X.indptr[chosen[at]], to = indptr[at], end = indptr[at + 1]; to < end; from++, to++) {
      data[to] = X.data[from];
      indices[to] = X.indices[from];
    }
  }
  return { data, indices, indptr, rows, cols };
}

/** Calls `visit` for each value of a row that is not zero, by ascending column. */
export function forEachNonZero(X: Rows, row: number, visit: (value: number, column: number) => void): void {
  const { data, cols } = X;
  if (isSparse(X)) {
    for (let at = X.indptr[row]; at < X.indptr[row + 1]; at++) if (data[at] !== 0) visit(data[at], X.indices[at]);
  } else {
    for (let column = 0, at = row * cols; column < cols; column++, at++) if (data[at] !== 0) visit(data[at], column);
  }
}

/** The value at a row and a column. */
export function valueAt(X: Rows, row: number, column: number): number {
  if (!isSparse(X)) return X.data[row * X.cols + column];
  for (let low = X.indptr[row], high = X.indptr[row + 1]; low < high;) {
    const middle = (low + high) >> 1;
    if (X.indices[middle] === column) return X.data[middle];
    if (X.indices[middle] < column) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/**
 * Rows whose column 0 has the index `from` in LIBSVM's format, moved so that it has the index `to`. Where that leaves
 * index 0 with no column, it gets one past all the others and past `width`: like any unknown index, it still counts in
 * a distance. The arrays of X are changed in place, and only at the rows of `indptr`, which need not start at 0.
 */
export function recounted(X: SparseRows, from: 0 | 1, to: 0 | 1, width: number): SparseRows {
  if (from === to) return X;
  const { data, indices, indptr, rows } = X;
  for (let at = indptr[0], end = indptr[rows]; at < end; at++) indices[at] += from - to;
  const spare = Math.max(X.cols + from - to, width);
  let cols = spare;
  for (let row = 0; row < rows; row++) {
    const [start, end] = [indptr[row], indptr[row + 1]];
    if (start === end || indices[start] >= 0) continue;
    const value = data[start];
    indices.copyWithin(start, start + 1, end)[end - 1] = spare;
    data.copyWithin(start, start + 1, end)[end - 1] = value;
    cols = spare + 1;
  }
  return { data, indices, indptr, rows, cols };
}

/** The rows in dense form, cut or padded with zeros to `cols` columns. */
export function toDense(X: Rows, cols: number): DenseRows {
  if (!isSparse(X) && X.cols === cols) return X;
  const data = new Float64Array(X.rows * cols);
  for (let row = 0; row < X.rows; row++) {
    forEachNonZero(X, row, (value, column) => {
      if (column < cols) data[row * cols + column] = value;
    });
  }
  return { data, rows: X.rows, cols };
}

/** Dense rows in sparse form, with their zeros stored too. The values are shared. */
export function asSparse(X: DenseRows): SparseRows {
  const indices = new Int32Array(X.data.length).map((_, at) => at % X.cols);
  const indptr = new Int32Array(X.rows + 1).map((_, row) => row * X.cols);
  return { data: X.data, indices, indptr, rows: X.rows, cols: X.cols };
}

/** Puts the entries of one sparse row in the order of their columns, in place. Returns a column that repeats, if any. */
export function sortEntries(columns: Int32Array, values: Float64Array): number | undefined {
  const order = columns.map((_, at) => at).sort((a, b) => columns[a] - columns[b]);
  values.set(Float64Array.from(order, (from) => values[from]));
  return columns.sort().find((column, at) => column === columns[at - 1]);
}
