/** Finds in a second file the columns that the schema of the first describes. */
import type { Notice } from "../../core/notice.js";
import { invalidOption } from "../../core/read-options.js";
import type { Feature, TableSchema } from "../../core/schema.js";
import { fileError, notice } from "../notices.js";
import { CELLS_IN_A_STEP, indexInSteps, mapCells, mapInSteps, type Steps } from "../slices.js";
import {
  type Cells,
  cellReader,
  type Column,
  present,
  readColumn,
  readPlainNumbers,
  tally,
  withValues,
} from "./column.js";
import { readLabels } from "./labels.js";
import { countEach } from "./profile.js";
import { isIdName } from "./roles.js";
import type { Selection } from "./select.js";
import { columnFinder, findColumns, nameFinder, type Table } from "./table.js";
import type { ReadOptions } from "./types.js";

/** The columns that a schema asks for: by name when both files have a header, and otherwise by position. */
export function* matchColumns(
  table: Table,
  schema: TableSchema,
  options: ReadOptions,
  notices: Notice[],
): Steps<Selection> {
  checkFeatures(schema, options);
  const names = table.header && schema.header ? table.names : yield* namesByPosition(table, schema, options, notices);
  const find = columnFinder(names, schema.columns, yield* indexInSteps(names));
  const indices = yield* mapCells(schema.features, ({ name }) => find(name));
  // A key that no record has is a missing value in each, unless they have none of the keys.
  const absent = schema.features.map(({ name }) => name).filter((_, at) => indices[at] < 0);
  if (absent.length > (table.isKeyed ? schema.features.length - 1 : 0)) {
    throw fileError(notice("absentColumns", { column: absent[0], absent, columns: names }));
  }

  const named = { ...table, names };
  const cellsOf = cellReader(named, options);
  const { lines } = table.body;
  const features = yield* mapInSteps(
    schema.features,
    function* (feature, at) {
      const index = indices[at];
      const plain = index >= 0 && feature.type === "number" && (yield* readPlainNumbers(named, index, options));
      if (plain) return plain;
      const cells = index < 0 ? { name: feature.name, cell: (): string => "", lines } : cellsOf(index);
      const column = yield* readFeature(cells, feature);
      return feature.type === "category" ? respelled(column, feature.categories, false, notices) : column;
    },
    [0.6, 0.85],
  );

  const labelIndex = findLabel(table, schema, options, find);
  const label = labelIndex < 0 ? undefined : yield* readLabels(cellsOf(labelIndex), options);
  const known = label?.type === "string" ? respelled(label, schema.label?.classes ?? [], true, notices) : label;
  const isLabelled = known && (known.error !== undefined || (yield* present(known)).length > 0);
  return { label: isLabelled ? known : undefined, features, labelCandidates: [], labelGuessed: false };
}

/** The options of the first file may be given again, but they cannot choose other features. */
function checkFeatures({ columns, features }: TableSchema, options: ReadOptions): void {
  const wanted = features.map(({ name }) => name);
  const find = nameFinder(columns);
  const excluded = new Set(options.exclude?.map((ref) => columns[typeof ref === "number" ? ref : find(ref)]));
  if (wanted.some((name) => excluded.has(name)))
    throw invalidOption("exclude", "exclude names a feature of the schema.");
  if (!options.features) return;
  const asked = findColumns(columns, options.features, "features").map((index) => columns[index]);
  if (asked.filter((name) => !excluded.has(name)).join("\0") !== wanted.join("\0")) {
    throw invalidOption("features", "features differs from the features of the schema.");
  }
}

/** The index of the label, or −1. The option counts in the file's own columns, unless it names the schema's label. */
function findLabel(table: Table, schema: TableSchema, { label }: ReadOptions, find: (name: string) => number): number {
  if (label === false) return -1;
  const asked = typeof label === "string" ? nameFinder(schema.columns)(label) : label;
  if (schema.label && (asked === undefined || schema.columns[asked] === schema.label.name))
    return find(schema.label.name);
  return label === undefined ? -1 : findColumns(table.names, [label], "label")[0];
}

function* readFeature(cells: Cells, feature: Feature): Steps<Column> {
  if (feature.type === "number") return yield* readColumn(cells, "number", feature.unit);
  return { isText: feature.type === "text", ...(yield* readColumn(cells, "string")) };
}

/**
 * A column of text with its values spelled as in the first file, where only case or punctuation differs. With
 * `keepApart`, values that would become one stay as they are.
 */
function respelled(text: Column, known: readonly string[], keepApart: boolean, notices: Notice[]): Column {
  const column = withValues(text, known);
  const find = nameFinder(known);
  const nearest = column.levels.map((level) => known[find(level)] ?? level);
  const counts = countEach(nearest);
  const levels = nearest.map((level, at) => (keepApart && counts.get(level) !== 1 ? column.levels[at] : level));
  const found = column.levels.filter((level, at) => level !== levels[at]);
  if (found.length > 0) {
    notices.push(notice("respelled", { column: column.name, found, known: found.map((level) => known[find(level)]) }));
  }
  return { ...column, levels };
}

/** The schema's names for a table that may lack the label, the columns that were left out, or both. */
function* namesByPosition(
  table: Table,
  schema: TableSchema,
  options: ReadOptions,
  notices: Notice[],
): Steps<readonly string[]> {
  const { columns, label, features } = schema;
  const width = table.names.length;
  if (width === columns.length) return columns;
  const used = new Set(features.map(({ name }) => name));
  const hasUnused = columns.some((name) => name !== label?.name && !used.has(name));
  const readings = [
    columns.filter((name) => used.has(name)),
    ...(label && hasUnused
      ? [columns.filter((name) => name !== label.name), columns.filter((name) => name === label.name || used.has(name))]
      : []),
  ].filter((names) => names.length === width);
  if (readings.length === 0) throw fileError(notice("otherWidth", { columns: width, needed: columns.length }));

  const likely: string[][] = [];
  for (const names of readings) {
    if (readings.length === 1 || (yield* isPlausible({ ...table, names }, schema, options))) likely.push(names);
  }
  // Where the label stood beside the unused column, both readings give the same features, and only y is in doubt.
  const [first, second] = readings;
  const isHarmless =
    options.label === false &&
    readings.length > 1 &&
    first.every((name, index) => !used.has(name) || name === second[index]);
  if (likely.length !== 1 && !isHarmless) throw fileError(notice("twoReadings", { first, second }));
  const names = likely.at(0) ?? first;
  if (hasUnused) notices.push(notice("columnsAssumed", { columns: names }));
  return names;
}

/** Whether each column of a table holds what the first file had under its name. */
function* isPlausible(table: Table, { features, label, header }: TableSchema, options: ReadOptions): Steps<boolean> {
  const cellsOf = cellReader(table, options);
  const featureNamed = new Map(features.map((feature) => [feature.name, feature]));
  const isMostlyKnown = (strings: readonly string[], known: readonly string[]): boolean => {
    const find = nameFinder(known);
    return 2 * strings.filter((each) => find(each) >= 0).length >= strings.length;
  };
  const verdicts = yield* mapInSteps(table.names, function* (name, index) {
    const feature = featureNamed.get(name);
    if (feature) {
      const { error, levels } = yield* readFeature(cellsOf(index), feature);
      return feature.type === "category" ? isMostlyKnown(levels, feature.categories) : !error;
    }
    const column = yield* readColumn(cellsOf(index), name === label?.name ? label.type : undefined);
    const values = [...(yield* tally(column.values, CELLS_IN_A_STEP)).keys()];
    if (name !== label?.name) return !isIdName(name, header) || values.every(Number.isInteger);
    if (column.type === "boolean" || label.continuous || column.error) return !column.error;
    // A stored schema may lack the classes of a label of numbers.
    if (!label.classes) return values.every(Number.isInteger);
    return isMostlyKnown(column.type === "string" ? column.levels : values.map(String), label.classes);
  });
  return verdicts.every(Boolean);
}
