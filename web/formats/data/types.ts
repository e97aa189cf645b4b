import type { Label } from "../../core/labels.js";
import type { Notice } from "../../core/notice.js";
import type { DataRows, Schema } from "../../core/schema.js";
import type { SliceOptions } from "../slices.js";
import type { StreamSource, TextSource } from "../text.js";

/** What `readData` reads: a file's text, its bytes, a Blob, a stream or a response, or an array of records (objects, or arrays of cells). */
export type DataSource = TextSource | StreamSource | readonly object[];

/** A column of a table: its number from 0, or its name, which need not match in letter case, spaces or underscores. */
export type ColumnRef = string | number;

/** The options of `readData`. The last four only settle what a file leaves open. */
export interface ReadOptions extends SliceOptions {
  /** For a regression the label is a column of numbers, and for a one-class model there is none. */
  readonly task?: "classification" | "regression" | "one-class" | undefined;
  /** The column of labels. By default it is found, or guessed with a warning. With `false`, no labels are read. */
  readonly label?: ColumnRef | false | undefined;
  /** The class to set against `negative`, or else against all the others. */
  readonly positive?: Label | undefined;
  /** The class that `positive` is set against. Rows of other classes are dropped. */
  readonly negative?: Label | undefined;
  /** The columns to learn from, in this order. By default all but the label, ids, dates and free text. */
  readonly features?: readonly ColumnRef[] | undefined;
  /** Columns to leave out. */
  readonly exclude?: readonly ColumnRef[] | undefined;
  /** Columns whose values are categories even where they look like numbers. */
  readonly categorical?: readonly ColumnRef[] | undefined;
  /** Columns of free text, whose words become TF-IDF columns. X is then sparse. */
  readonly text?: readonly ColumnRef[] | undefined;
  /** What happens to a missing value: it is filled in (the default), its row is dropped, or it is an error. */
  readonly missing?: "fill" | "drop" | "error" | undefined;
  /** What marks a missing value, in place of "NA", "?" and the other usual markers. An empty cell always does. */
  readonly missingValues?: readonly (string | number)[] | undefined;
  /** The schema of an earlier result or of a model, to read this file into the same columns. */
  readonly schema?: Schema | undefined;
  /** Whether the table starts with the names of its columns. */
  readonly header?: boolean | undefined;
  /** The character between cells; " " means any run of spaces and tabs. */
  readonly separator?: string | undefined;
  /** The decimal mark. */
  readonly decimal?: "." | "," | undefined;
  /** The encoding of bytes, such as "big5" or "gbk", in place of the one that is detected. */
  readonly encoding?: string | undefined;
}

/** The kinds of file that `readData` tells apart. "csv" has any separator but a tab; "records" were given as an array. */
export type DataFormat = "csv" | "tsv" | "whitespace" | "json" | "records" | "arff" | "libsvm";

/** A label for each row: numbers when all are plain numbers, booleans when all are true or false, or else strings. */
export type DataLabels = Label[];

/** What `readData` understood. Read by a schema or with `label: false`, a file may have no labels. */
export interface Data {
  /** Dense for a table, and sparse for LIBSVM's format or with `text`. */
  readonly X: DataRows;
  readonly y?: DataLabels;
  /** Empty if there is no column of labels. */
  readonly labelName: string;
  /** The columns that could be the label: those with a few distinct values, each repeated. */
  readonly labelCandidates: string[];
  /** Whether the label was a guess that the user should confirm. */
  readonly labelGuessed: boolean;
  /** The names of the table's columns: "column 0", "column 1" … where it gives none. Empty for LIBSVM's format. */
  readonly columnNames: string[];
  /** A name for each column of X, such as "Age" or "Sex=female"; for LIBSVM's format, the index. */
  readonly featureNames: string[];
  readonly schema: Schema;
  /** A sentence for each decision that was taken. */
  readonly warnings: string[];
  /** The same as codes and parameters. */
  readonly notices: Notice[];
  /** For each row, the line of the file on which it starts, from 1; in an array of records, its index, from 1. */
  readonly lines: number[];
  readonly format: DataFormat;
}

/** What `readData` understood of a file that it read with no schema, and that therefore has labels. */
export interface LabelledData extends Data {
  readonly y: DataLabels;
}

/** What the reader of a format finds. The rest of `Data` follows from it. */
export type Contents = Omit<Data, "featureNames" | "warnings" | "notices">;
