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
