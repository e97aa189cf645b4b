/** The largest inputs that the library accepts. Anything beyond is refused with `TOO_LARGE`, before it is copied. */
export const LIMITS = {
  /** Bytes of a data or model file: just under the longest string that V8 can hold. */
  bytes: 500_000_000,
  rows: 5_000_000,
  /** Columns of a table in a file. */
  tableColumns: 100_000,
  /** Features of X, and so one more than the largest sparse index. */
  features: 2 ** 24,
  /** Stored values of X: rows × columns when dense, non-zeros when sparse. */
  values: 100_000_000,
  classes: 1000,
  /** Rows of all solutions together: each row is in one for every other class. */
  solutionRows: 20_000_000,
  /** Entries of all the vectors w of a linear model: class pairs × features. With `rank`, class pairs × rank. */
  weights: 50_000_000,
  /** Cells of a grid. */
  cells: 10_000,
  /** Models that one call fits to choose among them: cells × splits. */
  fits: 200_000,
} as const;
