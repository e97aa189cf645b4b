/** Picks a table's label and features, as the options say or by what the columns hold. */
import type { Notice } from "../../core/notice.js";
import type { LeftOutReason } from "../messages.js";
import { fileError, notice, optionError } from "../notices.js";
import { mapInSteps, type Steps } from "../slices.js";
import {
  cellReader,
  type Column,
  commonMarkers,
  givenMarkers,
  readColumn,
  readPlainNumbers,
  tally,
  withValues,
} from "./column.js";
import { looseKey } from "./cells.js";
import { readLabels } from "./labels.js";
import { chooseLabel, chooseTarget, isCandidate, isPostalName, LABEL_NAMES, whyUseless } from "./roles.js";
import { findColumns, type Table } from "./table.js";
import type { ReadOptions } from "./types.js";

/** The columns that make y and X. */
export interface Selection {
  readonly label: Column | undefined;
  readonly features: readonly Column[];
  readonly labelCandidates: string[];
  readonly labelGuessed: boolean;
}

/** The columns that the options ask for and, where they are silent, those that the user most likely means. */
export function* selectColumns(table: Table, options: ReadOptions, notices: Notice[]): Steps<Selection> {
  const { names, declarations } = table;
  if (names.length < 2 && options.label !== false) throw fileError(notice("oneColumn", { option: "separator" }));
  const cellsOf = cellReader(table, options);
  const categorical = new Set(findColumns(names, options.categorical ?? [], "categorical"));
  const texts = new Set(findColumns(names, options.text ?? [], "text"));
  const isChosen = (index: number): boolean => categorical.has(index) || texts.has(index);
  const reasons = new Map<Column, LeftOutReason | undefined>();
  const columns = yield* mapInSteps(
    names,
    function* (name, index) {
      const type = isChosen(index) || isPostalName(name) ? "string" : declarations?.at(index)?.type;
      const plain = type === "string" ? undefined : yield* readPlainNumbers(table, index, options);
      const mayForget = !isChosen(index) && !options.features;
      const read = plain ?? (yield* readColumn({ mayForget, ...cellsOf(index) }, type));
      // A field after a spread would give each column a hidden class of its own in V8, which makes wide tables slow.
      const column: Column = { isText: texts.has(index), ...read };
      reasons.set(column, isChosen(index) ? undefined : yield* whyUseless(column, index, table));
      return column;
    },
    [0.6, 0.85],
  );
  const listed = (option: "features" | "exclude"): Column[] =>
    findColumns(names, options[option] ?? [], option).map((index) => columns[index]);
  const [asked, excluded] = [listed("features"), new Set(listed("exclude"))];

  const allowed = columns.filter((column) => !excluded.has(column));
  const useful = allowed.filter((column) => !reasons.get(column));
  const isRegression = options.task === "regression";
  const candidates: Column[] = [];
  for (const [index, column] of columns.entries()) {
    if (excluded.has(column) || reasons.get(column) || column.isText) continue;
    // Codes such as 1.1 and 1.10 are all one number, and only as labels do they differ.
    const isConstant = column.type === "number" && (yield* tally(column.values, 1)).size === 1;
    const labels = isConstant ? yield* readLabels(cellsOf(index), options) : column;
    if (isRegression ? column.type === "number" : yield* isCandidate(labels)) candidates.push(column);
  }
  const labelCandidates = candidates.map(({ name }) => name);

  const taken = new Set(asked);
  function* findLabel(): Steps<[Column | undefined, boolean]> {
    if (options.label === false) return [undefined, false];
    if (options.label !== undefined) return [columns[findColumns(names, [options.label], "label")[0]], false];
    const free = (list: Column[]): Column[] => list.filter((column) => !taken.has(column) && !column.isText);
    const declared = columns.find((_, index) => declarations?.at(index)?.role === "label");
    if (declared && free(allowed).includes(declared)) return [declared, false];
    const [found, isGuess] = isRegression
      ? yield* chooseTarget(free(candidates))
      : yield* chooseLabel(free(allowed), free(useful), free(candidates));
    if (!found) throw fileError(notice("noLabelFound", { columns: names, option: "label" }));
    if (isGuess)
      notices.push(notice("labelGuessed", { column: found.name, candidates: labelCandidates, option: "label" }));
    return [found, isGuess];
  }
  const [label, labelGuessed] = yield* findLabel();

  // A one-class model must not learn from the labels that its file happens to have.
  if (options.task === "one-class") {
    for (const column of useful) if (LABEL_NAMES.includes(looseKey(column.name))) reasons.set(column, "label");
  }
  const rest = allowed.filter((column) => column !== label);
  const features = options.features
    ? asked.filter((column) => !excluded.has(column))
    : usefulFeatures(rest, reasons, notices);
  if (features.length === 0 || taken.size < asked.length || (label && taken.has(label))) {
    throw optionError(notice("badFeatures", { option: "features" }));
  }
  const index = label ? columns.indexOf(label) : -1;
  const hasOwnMarkers = (givenMarkers(options) ?? table.missingValues) !== undefined;
  return {
    label: label && (yield* readLabels(cellsOf(index), options, categorical.has(index) ? "string" : undefined)),
    features: hasOwnMarkers ? features : yield* mapInSteps(features, (column) => withCommonMarkers(column, notices)),
    labelCandidates,
    labelGuessed,
  };
}

/** The columns that are of use, with a warning for each that is not. */
function usefulFeatures(
  columns: readonly Column[],
  reasons: ReadonlyMap<Column, LeftOutReason | undefined>,
  notices: Notice[],
): Column[] {
  // Beside nothing but a label, 1, 2, 3 … is a feature, and no row number.
  if (reasons.size <= 2 && columns.length === 1 && columns[0].type === "number") return [columns[0]];
  const features = columns.filter((column) => !reasons.get(column));
  for (const column of columns) {
    const reason = reasons.get(column);
    if (reason) notices.push(notice("columnLeftOut", { column: column.name, reason }));
    if (reason !== "mixed" || !column.stray) continue;
    if (features.length === 0) throw fileError(notice("badCell", { ...column.stray, expected: "number" }));
    notices.push(notice("strayCell", { ...column.stray, outcome: "leftOut" }));
  }
  if (features.length > 0) return features;
  throw fileError(notice("noFeatures", { leftOut: columns.map(({ name }) => name), option: "features" }));
}

/** A feature in which a marker that is as common as the other categories, such as the region "NA", is one of them. */
function* withCommonMarkers(column: Column, notices: Notice[]): Steps<Column> {
  const markers = column.type === "string" && !column.isText ? yield* commonMarkers(column) : [];
  if (markers.length > 0)
    notices.push(notice("markerIsCategory", { column: column.name, markers, option: "missingValues" }));
  return withValues(column, markers);
}
