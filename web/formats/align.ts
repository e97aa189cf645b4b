/** Brings the X of `readData` into the columns of a model: a table's by their names, and LIBSVM's by their indices. */
import { SvmError } from "../core/errors.js";
import { checkLimit } from "../core/input.js";
import { LIMITS } from "../core/limits.js";
import { type DenseRows, isSparse, recounted, type Rows, toDense } from "../core/matrix.js";
import type { ModelData } from "../core/model.js";
import { fieldsOf } from "../core/objects.js";
import {
  type CategoryFeature,
  type DataRows,
  type Feature,
  featureWidth,
  type Schema,
  schemaWidth,
  type TableSchema,
  type TextFeature,
} from "../core/schema.js";
import { counted, listed, show } from "../core/wording.js";
import { checkSchema } from "./check-schema.js";
import { isMissing, parseBoolean } from "./data/cells.js";
import { columnFinder, nameFinder } from "./data/table.js";
import { runAtOnce } from "./slices.js";
import { parseDecimal } from "./sparse-text.js";

/** The advice for an X whose columns cannot be matched. */
export const READ_BY_SCHEMA = "Read the file with { schema: model.schema }.";

type AlignedModel = Pick<ModelData, "schema" | "firstIndex" | "predictor">;
type CellFeature = Exclude<Feature, TextFeature>;

/** A feature, and the first of its columns in X. */
export interface PlacedFeature {
  readonly feature: Feature;
  readonly offset: number;
}

/** The schema that the caller's `input` carries, unless its columns have been changed since. X is its checked copy. */
export function schemaOf(input: unknown, X: Rows): Schema | undefined {
  const carried = fieldsOf(input).schema;
  const { kind } = fieldsOf(carried);
  if (kind !== "table" && kind !== "sparse") return undefined;
  const schema = runAtOnce(checkSchema(carried));
  if (schema.kind === "sparse") return { ...schema, cols: X.cols };
  return schemaWidth(schema) === X.cols ? schema : undefined;
}

/** Where each feature of a table lies in X. */
export function placeFeatures({ features }: TableSchema): PlacedFeature[] {
  let end = 0;
  return features.map((feature) => {
    const offset = end;
    end += featureWidth(feature);
    return { feature, offset };
  });
}

/** Whether X, which needs `width` kernel values in a row, starts each with LIBSVM's serial number `0:n`. */
export function hasSerialNumbers(X: Rows, schema: Schema | undefined, width: number): boolean {
  return schema?.kind === "sparse" && schema.firstIndex === 0 && X.cols > width;
}

/** X, the checked copy of `input`, in the model's columns. If either does not know its columns, X stands as it is. */
export function alignColumns(input: unknown, X: Rows, data: AlignedModel): Rows {
  const { schema } = data;
  const own = schemaOf(input, X);
  if (own?.kind === "table" && schema?.kind === "table") {
    const text = [...schema.features, ...own.features].find(({ type }) => type === "text");
    if (text && JSON.stringify(own.features) === JSON.stringify(schema.features)) return X;
    if (text) throw columnError(text.name, `needs the words of training, and X has others. ${READ_BY_SCHEMA}`);
    return alignTable(toDense(X, X.cols), own, (input as DataRows).filled, schema);
  }
  return alignIndices(X, own, data);
}

/** The part of that for a file in LIBSVM's format. X stands as it is if `own`, its schema, is of another kind. */
export function alignIndices(X: Rows, own: Schema | undefined, { firstIndex, predictor }: AlignedModel): Rows {
  if (own?.kind !== "sparse" || !isSparse(X)) return X;
  const { cols } = predictor.supportVectors;
  if (predictor.kernel !== "precomputed") return recounted(X, own.firstIndex, firstIndex ?? own.firstIndex, cols);
  // Counting from 1 moves the serial numbers past the last column, where they are cut off.
  return hasSerialNumbers(X, own, cols) ? { ...recounted(X, 0, 1, cols), cols: X.cols - 1 } : X;
}

/** The X that `readData` would have made with the schema `wanted`. */
function alignTable(X: DenseRows, own: TableSchema, filled: DataRows["filled"], wanted: TableSchema): DenseRows {
  const { rows } = X;
  const cols = schemaWidth(wanted);
  const sources = findSources(own, wanted);
  checkLimit(rows * cols, LIMITS.values, "values in the model's columns", "Predict fewer rows at a time.");
  const data = new Float64Array(rows * cols);
  const filledByName = new Map<string, NonNullable<typeof filled>>();
  for (const cells of filled ?? []) filledByName.set(cells.name, [...(filledByName.get(cells.name) ?? []), cells]);

  placeFeatures(wanted).forEach(({ feature, offset }, at) => {
    const source = sources[at];
    const cellsOf = (row: number): Float64Array => {
      const start = row * X.cols + source.offset;
      return X.data.subarray(start, start + featureWidth(source.feature));
    };
    const copy = copier(source.feature as CellFeature, feature as CellFeature, wanted.missingValues);
    for (let row = 0; row < rows; row++) copy(X.data, row * X.cols + source.offset, data, row * cols + offset);

    const ownFill = encoded(source.feature as CellFeature);
    for (const { marker, rows: gaps } of filledByName.get(source.feature.name) ?? []) {
      const fill = encoded(feature as CellFeature, marker);
      // The caller may have put values of their own into the gaps since.
      const stillFilled = gaps.filter((row) => row < rows && cellsOf(row).every((value, k) => value === ownFill[k]));
      for (const row of stillFilled) data.set(fill, row * cols + offset);
    }
  });
  return { data, rows, cols };
}

/** The feature of X for each that the model wants: by name when both files had a header, and otherwise by position. */
function findSources(own: TableSchema, wanted: TableSchema): PlacedFeature[] {
  const hasNames = own.header && wanted.header;
  if (!hasNames && own.columns.length !== wanted.columns.length) {
    const widths = `X comes from ${counted(own.columns.length, "column")} and the model from ${wanted.columns.length}`;
    throw new SvmError("INVALID_INPUT", `${widths}, and without two headers they cannot be matched. ${READ_BY_SCHEMA}`);
  }
  const names = hasNames ? own.columns : wanted.columns;
  const find = columnFinder(names, wanted.columns);
  const placed = new Map(placeFeatures(own).map((each) => [each.feature.name, each]));
  return wanted.features.map(({ name }) => {
    const index = find(name);
    if (index < 0) throw columnError(name, `is absent from X, which has ${listed(names.map(show))}.`);
    const source = placed.get(own.columns[index]);
    if (source) return source;
    const fate = own.columns[index] === own.label?.name ? "took it for the label" : "left it out";
    throw columnError(name, `is absent from X, since readData ${fate}. ${READ_BY_SCHEMA}`);
  });
}

/** Copies one row's values of a feature, which start at `from`, to those of the model's feature, which start at `to`. */
type Copier = (source: Float64Array, from: number, target: Float64Array, to: number) => void;

/**
 * A category that the model does not know is all zeros. What X took for a value, such as "NA" or −999, may to the model
 * mark a missing one: by its own `markers`, or else by the usual ones.
 */
function copier(own: CellFeature, wanted: CellFeature, markers: readonly string[] | undefined): Copier {
  const missingNumbers = new Set(markers?.map(parseDecimal));
  if (wanted.type === "number") {
    if (own.type !== "number") {
      throw columnError(wanted.name, `must hold numbers, but X has ${listed(own.categories.map(show))}.`);
    }
    if (own.unit !== undefined && own.unit !== wanted.unit) {
      throw columnError(wanted.name, `was not in ${show(own.unit)} in training, as it is in X.`);
    }
    return (source, from, target, to) => (target[to] = missingNumbers.has(source[from]) ? wanted.fill : source[from]);
  }
  const find = nameFinder(wanted.categories);
  if (own.type === "number") {
    const indices = indicesByValue(wanted);
    for (const value of missingNumbers) indices.set(value, find(wanted.fill));
    return (source, from, target, to) => {
      const index = indices.get(source[from]);
      if (index === -1) throw columnError(wanted.name, `has two categories for ${source[from]}. ${READ_BY_SCHEMA}`);
      if (index !== undefined) target[to + index] = 1;
    };
  }
  const isGap = (name: string): boolean => find(name) < 0 && (markers?.includes(name) ?? isMissing(name));
  const indices = own.categories.map((name) => find(isGap(name) ? wanted.fill : name));
  return (source, from, target, to) => {
    for (let at = 0; at < indices.length; at++) if (indices[at] >= 0) target[to + indices[at]] += source[from + at];
  };
}

/** The indices of the categories that another file may hold as numbers, and −1 for a number that several stand for. */
function indicesByValue({ categories }: CategoryFeature): Map<number, number> {
  const indices = new Map<number, number>();
  categories.forEach((category, index) => {
    const value = parseBoolean(category) >= 0 ? parseBoolean(category) : parseDecimal(category);
    indices.set(value, indices.has(value) ? -1 : index);
  });
  return indices;
}

/** A feature's values in X for a missing cell. The cell's marker, such as "NA", may be one of its categories. */
function encoded(feature: CellFeature, marker?: string): number[] {
  if (feature.type === "number") return [feature.fill];
  const chosen = feature.categories.find((category) => category === marker) ?? feature.fill;
  return feature.categories.map((category) => Number(category === chosen));
}

function columnError(column: string, fault: string): SvmError {
  return new SvmError("INVALID_INPUT", `The model's column ${show(column)} ${fault}`, { column });
}
