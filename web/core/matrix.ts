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
    chosen.forEach((row, at) => data.set(X.data.subarray(row * cols, (row + 1) * cols), at * cols));
    return { data, rows, cols };
  }
  const indptr = new Int32Array(rows + 1);
  chosen.forEach((row, at) => (indptr[at + 1] = indptr[at] + X.indptr[row + 1] - X.indptr[row]));
  const data = new Float64Array(indptr[rows]);
  const indices = new Int32Array(indptr[rows]);
  chosen.forEach((row, at) => {
    data.set(X.data.subarray(X.indptr[row], X.indptr[row + 1]), indptr[at]);
    indices.set(X.indices.subarray(X.indptr[row], X.indptr[row + 1]), indptr[at]);
  });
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
  return { ...X, indices, indptr };
}
