import type { Rows } from "./matrix.js";

/** A column of numbers, or of true and false as 1 and 0. It makes one column of X. */
export interface NumberFeature {
  readonly name: string;
  readonly type: "number";
  /** What stands in for a missing value. */
  readonly fill: number;
  /** What follows the number in each cell, such as "cm". */
  readonly unit?: string;
  /** The least and the greatest value in the first file. A stored schema may lack it. */
  readonly range?: readonly number[];
}

/** A column of categories. It makes one column of X for each category, in this order. */
export interface CategoryFeature {
  readonly name: string;
  readonly type: "category";
  readonly categories: readonly string[];
  /** The category that stands in for a missing value. */
  readonly fill: string;
}

/** A column of free text. It makes one column of X for each word, in this order. */
export interface TextFeature {
  readonly name: string;
  readonly type: "text";
  readonly words: readonly string[];
  /** The inverse document frequency of each word. */
  readonly idf: readonly number[];
}

/** How one column of a table becomes columns of X. */
export type Feature = NumberFeature | CategoryFeature | TextFeature;

/** The column that holds the labels. */
export interface LabelColumn {
  readonly name: string;
  readonly type: "number" | "string" | "boolean";
  /** Present if the labels are the quantities of a regression. */
  readonly continuous?: true;
  /** The classes as text, which those of a second file are matched to. */
  readonly classes?: readonly string[];
  /** The class that was set against another or against the rest. */
  readonly positive?: string;
  /** That other class. Without it, y holds strings: the positive class's name, and that name after "not ". */
  readonly negative?: string;
}

/** How a table became X and y. */
export interface TableSchema {
  readonly kind: "table";
  /** The names of all the table's columns, in order and distinct. */
  readonly columns: readonly string[];
  /** Whether those names came from the file. If not, they only say where a column stands. */
  readonly header: boolean;
  /** Absent if the table was read without labels. */
  readonly label?: LabelColumn;
  /** In the order of X's columns. */
  readonly features: readonly Feature[];
  /** The markers of a missing value, if they are not the usual ones. */
  readonly missingValues?: readonly string[];
}

/** How a file in LIBSVM's format became X. */
export interface SparseSchema {
  readonly kind: "sparse";
  readonly cols: number;
  /** The index in the file of column 0. A stored schema that lacks it counts from 0. */
  readonly firstIndex: 0 | 1;
  /** Present for a regression, or if a positive class was chosen. */
  readonly label?: LabelColumn;
}

/** What `readData` needs to read another file into the same columns. It is plain JSON, which saved models carry. */
export type Schema = TableSchema | SparseSchema;

/** The rows in which one feature was missing and marked in one way. X holds the fill of its schema there. */
export interface FilledCells {
  /** The name of the feature. */
  readonly name: string;
  /** What the file has in those cells, such as "" or "NA". Another schema may know it as a category. */
  readonly marker: string;
  /** Rows of X, ascending. */
  readonly rows: readonly number[];
}

/** The X of `readData`, which carries all that a model needs to bring it into its own columns. */
export type DataRows = Rows & {
  readonly schema: Schema;
  /** Absent if no value was missing. */
  readonly filled?: readonly FilledCells[];
};

/** The number of columns of the X that a schema describes. */
export function schemaWidth(schema: Schema): number {
  if (schema.kind === "sparse") return schema.cols;
  return schema.features.reduce((sum, feature) => sum + featureWidth(feature), 0);
}

/** The number of columns of X that a feature makes. */
export function featureWidth(feature: Feature): number {
  return feature.type === "number" ? 1 : valuesOf(feature).length;
}

/** The names of the columns of X, such as "Age" and "Sex=female". */
export function featureNames(features: readonly Feature[]): string[] {
  return features.flatMap((feature) =>
    feature.type === "number" ? feature.name : valuesOf(feature).map((value) => `${feature.name}=${value}`),
  );
}

function valuesOf(feature: CategoryFeature | TextFeature): readonly string[] {
  return feature.type === "text" ? feature.words : feature.categories;
}
