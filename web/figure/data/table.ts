import type { Label } from "../../core/labels.js";
import type { MatrixInput, Rows } from "../../core/matrix.js";
import type { Task } from "../../core/predictor.js";
import type { LabelledData, ReadOptions } from "../../formats/data/index.js";

/** The most rows that a figure takes. */
export const MAX_ROWS = 100_000;

/** Rows that a program hands to a figure. */
export interface Arrays {
  readonly X: MatrixInput;
  /** A one-class SVM needs none. */
  readonly y?: ArrayLike<Label> | null;
  readonly featureNames?: readonly string[];
}

/** The text of a data file, the file itself, or its rows. */
export type Source = string | Blob | Arrays;

/** What `readData` says of a file, besides its rows. */
export type Reading = Omit<LabelledData, "X" | "y" | "featureNames">;

/** Labelled rows. For a one-class SVM every label is 1. */
export interface Sample {
  readonly X: Rows;
  readonly y: readonly Label[];
}

/** The data as it was loaded, before any choice of classes and any edit. With one or two features, X is dense. */
export interface Table extends Sample {
  readonly task: Task;
  readonly featureNames: readonly string[];
  /** Rows that are never trained on. A test file with no labels gives none. */
  readonly test?: Sample | undefined;
  /** Whether it was made up here, on a scale that γ = 1 suits. */
  readonly isSynthetic: boolean;
  /** What `readData` understood, if it came from a file. */
  readonly reading?: Reading | undefined;
  /** The same for the test file. */
  readonly testReading?: Reading | undefined;
  /** The options of `readData` that read the test file. */
  readonly testOptions?: ReadOptions | undefined;
  /** For each column of X, the one that it was as it was read, unless they are the same. */
  readonly columns?: readonly number[] | undefined;
  /** What it was read from, an address having been fetched. A built-in set has no `data`. */
  readonly sources?: { readonly data: Source | undefined; readonly testData: Source | undefined };
}

/** How much there is to read in a source, in bytes or characters. Arrays need no reading. */
export function sizeOf(source: Source | undefined): number {
  return source instanceof Blob ? source.size : typeof source === "string" ? source.length : 0;
}
