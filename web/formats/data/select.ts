/** Picks a table's label and features: by what the columns hold, or as a schema says. */
import type { TableSchema } from "../../core/schema.js";
import { show } from "../../core/wording.js";
import { type Column, columnReader, present } from "./column.js";
import { fileError, listOf, optionError } from "./messages.js";
import { chooseLabel, isCandidate, whyUseless } from "./roles.js";
import { findColumns, nameFinder, type Table } from "./table.js";
import type { ReadOptions } from "./types.js";

/** The columns that make y and X. */
export interface Selection {
  readonly label: Column | undefined;
  readonly features: readonly Column[];
  readonly labelCandidates: string[];
  readonly labelGuessed: boolean;
}

/** The columns that the options ask for and, where they are silent, those that the user most likely means. */
export function selectColumns(table: Table, options: ReadOptions, warnings: string[]): Selection {
  const { names, header } = table;
  if (names.length < 2) {
    throw fileError("The table needs a label and a feature, but has only one column. Is its separator unusual?");
  }
  const read = columnReader(table, options.decimal);
  const categorical = new Set(findColumns(names, options.categorical ?? [], "categorical"));
  const columns = names.map((_, place) => read(place, categorical.has(place) ? "string" : undefined));
  const asked = options.features && findColumns(names, options.features, "features").map((place) => columns[place]);
  const flaws = new Map(
    columns.map((column, place) => [column, categorical.has(place) ? undefined : whyUseless(column, place, header)]),
  );
  const useful = columns.filter((column) => !flaws.get(column));
  const candidates = useful.filter(isCandidate);
  const labelCandidates = candidates.map(({ name }) => name);

  const taken = new Set(asked);
  const free = (list: Column[]): Column[] => list.filter((column) => !taken.has(column));
  const [label, labelGuessed] =
    options.label === undefined
      ? chooseLabel(free(columns), free(useful), free(candidates))
      : [columns[findColumns(names, [options.label], "label")[0]], false];
  if (!label)
    throw fileError(`No column looks like a label. Choose one of ${listOf(names, 20)} with the option label.`);
  if (labelGuessed) {
    const others = labelCandidates.length > 0 ? ` The candidates are ${listOf(labelCandidates, 20)}.` : "";
    warnings.push(`Guessed that the label is ${show(label.name)}; set label to choose.${others}`);
  }

  if (asked) {
    if (asked.length === 0 || taken.size < asked.length || taken.has(label)) {
      throw optionError("features", "must list at least one column, each once, and not the label");
    }
    return { label, features: asked, labelCandidates, labelGuessed };
  }
  // Beside nothing but a label, 1, 2, 3 … is a feature, and no row number.
  const isLone = (column: Column): boolean => columns.length === 2 && column.type === "number";
  const features = columns.filter((column) => column !== label && (!flaws.get(column) || isLone(column)));
  const kept = new Set([label, ...features]);
  const omissions = [...flaws].flatMap(([column, flaw]) =>
    flaw && !kept.has(column)
      ? `Left out column ${show(column.name)}, which ${flaw}.${column.doubt ? ` ${column.doubt}` : ""}`
      : [],
  );
  if (features.length === 0) {
    throw fileError(`No column is left to learn from; list some in features. ${omissions.slice(0, 5).join(" ")}`);
  }
  for (const omission of omissions) warnings.push(omission);
  return { label, features, labelCandidates, labelGuessed };
}

/** The columns that a schema asks for: by name when both files have a header, and otherwise by place. */
export function matchColumns(table: Table, schema: TableSchema, options: ReadOptions, warnings: string[]): Selection {
  const wanted = schema.features.map(({ name }) => name);
  if (options.features) {
    const asked = findColumns(schema.columns, options.features, "features").map((place) => schema.columns[place]);
    if (asked.join("\0") !== wanted.join("\0"))
      throw optionError("features", "differs from the features of the schema");
  }
  const names = table.header && schema.header ? table.names : namesByPlace(table.names.length, schema, warnings);
  // A name that the schema knows stands for that column alone, however like another's it is.
  const [findLoosely, own] = [nameFinder(names), new Set(schema.columns)];
  const find = (name: string): number => {
    const place = findLoosely(name);
    return names[place] !== name && own.has(names[place]) ? -1 : place;
  };
  const absent = wanted.filter((name) => find(name) < 0);
  if (absent.length > 0) {
    throw fileError(`The file lacks the column ${listOf(absent)}. It has ${listOf(names, 20)}.`, { column: absent[0] });
  }

  const read = columnReader({ ...table, names }, options.decimal);
  const features = schema.features.map((feature) =>
    feature.type === "number"
      ? read(find(feature.name), "number")
      : respelled(read(find(feature.name), "string"), feature.categories, warnings),
  );
  const given = options.label;
  const isSame =
    given === undefined ||
    (typeof given === "number" ? given : nameFinder(schema.columns)(given)) ===
      schema.columns.indexOf(schema.label.name);
  const labelPlace = isSame ? find(schema.label.name) : findColumns(table.names, [given], "label")[0];
  const label = labelPlace < 0 ? undefined : read(labelPlace, schema.label.type);
  const isLabelled = label && (label.fault !== undefined || present(label).length > 0);
  return {
    label: isLabelled ? respelled(label, schema.label.classes ?? [], warnings) : undefined,
    features,
    labelCandidates: [],
    labelGuessed: false,
  };
}

/** A column of text with its values spelled as in the first file, where only case or punctuation differs. */
function respelled(column: Column, known: readonly string[], warnings: string[]): Column {
  const find = nameFinder(known);
  const levels = column.levels.map((level) => known[find(level)] ?? level);
  const changed = column.levels.filter((level, at) => level !== levels[at]);
  if (changed.length > 0) {
    const spellings = listOf(changed.map((level) => known[find(level)]));
    warnings.push(`Column ${show(column.name)} has ${listOf(changed)}, read as ${spellings}.`);
  }
  return { ...column, levels };
}

/** The schema's names for a table of some width, which may lack the label, the columns that were left out, or both. */
function namesByPlace(width: number, { columns, label, features }: TableSchema, warnings: string[]): readonly string[] {
  if (width === columns.length) return columns;
  const used = new Set(features.map(({ name }) => name));
  const layouts = [
    columns.filter((name) => name !== label.name),
    columns.filter((name) => name === label.name || used.has(name)),
    columns.filter((name) => used.has(name)),
  ].filter((names) => names.length === width);
  if (layouts.length === 0) {
    throw fileError(
      `The file has ${width} columns, but the schema needs ${columns.length}, or one fewer with no label.`,
    );
  }
  if (used.size + 1 < columns.length) warnings.push(`Took the columns to be ${listOf(layouts[0], 20)}.`);
  return layouts[0];
}
