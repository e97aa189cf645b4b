/** Chooses the rows that make X and y: those that have a label of a wanted class, and all their values if asked. */
import type { Label } from "../../core/labels.js";
import { LIMITS } from "../../core/limits.js";
import type { Notice } from "../../core/notice.js";
import type { LabelColumn } from "../../core/schema.js";
import { fileError, notice, optionError, reportLines } from "../notices.js";
import { forEachCell, mapCells, type Steps } from "../slices.js";
import { parseNumber } from "./cells.js";
import { checkColumn, type Column, type ColumnType, tally } from "./column.js";
import { isMeasurement } from "./roles.js";
import { nameFinder } from "./table.js";
import type { ReadOptions } from "./types.js";

/** The rows that are kept, their labels, and what a schema keeps of those. */
export interface ChosenRows {
  readonly rows: Int32Array;
  /** The same with those of the classes that were not chosen, so that the choice does not change the columns of X. */
  readonly rowsOfAllClasses: Int32Array;
  readonly y?: Label[];
  readonly label: LabelColumn | undefined;
}

/** The rows to keep. Each of the others is named in a warning. */
export function* chooseRows(
  column: Column | undefined,
  features: readonly Column[],
  lines: Int32Array,
  options: ReadOptions,
  notices: Notice[],
): Steps<ChosenRows> {
  const { missing = "fill", schema } = options;
  const continuous = options.task === "regression";
  let rows = new Int32Array(lines.length);
  yield* forEachCell(lines, (_, row) => (rows[row] = row));
  /** Keeps the rows that pass a test, and returns the lines of the others. */
  function* keep(test: (row: number) => boolean): Steps<number[]> {
    const kept = new Int32Array(rows.length);
    const dropped: number[] = [];
    yield* forEachCell(rows, (row, at) => (test(row) ? (kept[at - dropped.length] = row) : dropped.push(lines[row])));
    rows = kept.subarray(0, rows.length - dropped.length);
    return dropped;
  }
  function* keepComplete(columns: readonly Column[], lacking: "label" | "values"): Steps<number[]> {
    const dropped = yield* keep((row) => {
      const gap = columns.find(({ values }) => Number.isNaN(values[row]));
      if (gap && missing === "error") throw fileError(notice("missingCell", { line: lines[row], column: gap.name }));
      return !gap;
    });
    if (rows.length === 0) throw fileError(notice("noCompleteRow", { lacking }));
    return dropped;
  }

  for (const feature of features) {
    checkColumn(feature, notices);
    yield;
  }
  const areClasses = column !== undefined && !continuous && !(yield* isMeasurement(column));
  if (column) {
    checkColumn(column, notices);
    if (!continuous && !areClasses) notices.push(notice("labelOfMeasurements", { column: column.name }));
    const dropped = yield* keepComplete([column], "label");
    const markers = [...column.gaps.keys()].filter(Boolean);
    if (dropped.length > 0)
      notices.push(notice("unlabelledRows", { lines: dropped, markers, option: "missingValues" }));
  }
  if (missing !== "fill") reportLines(notices, "droppedRows", yield* keepComplete(features, "values"));
  const rowsOfAllClasses = rows;
  if (!column) return { rows, rowsOfAllClasses, label: schema?.label };

  const classes = yield* classesOf(column);
  const found = {
    name: column.name,
    type: column.type,
    ...(continuous && { continuous }),
    ...(areClasses && { classes }),
  };
  const label = withChoice(schema?.label ?? found, column.type, classes, options);
  const { positive, negative } = label;
  const labelAt = (row: number): Label => labelOf(column, column.values[row]);
  if (positive !== undefined && negative !== undefined) {
    const others = yield* keep((row) => [positive, negative].includes(String(labelAt(row))));
    if (rows.length === 0) throw fileError(notice("noRows"));
    if (others.length > 0) notices.push(notice("otherClasses", { lines: others, positive, negative }));
  }
  const rest = `not ${positive ?? ""}`;
  const againstRest = (row: number): Label => (String(labelAt(row)) === positive ? positive : rest);
  const y = yield* mapCells(rows, positive !== undefined && negative === undefined ? againstRest : labelAt);
  return { rows, rowsOfAllClasses, label, y };
}

function labelOf({ type, levels }: Column, value: number): Label {
  // Adding zero makes −0 the same label as 0.
  return type === "string" ? levels[value] : type === "number" ? value + 0 : value === 1;
}

/** The names of a column's classes, up to just past their limit. */
function* classesOf(column: Column): Steps<string[]> {
  return [...(yield* tally(column.values, LIMITS.classes)).keys()]
    .map((value) => String(labelOf(column, value)))
    .sort();
}

/** A label with the classes that the options choose. Where there are only two, the other one is the negative. */
function withChoice(label: LabelColumn, type: ColumnType, found: readonly string[], options: ReadOptions): LabelColumn {
  if (options.positive === undefined) return label;
  const named = (option: "positive" | "negative", classes: readonly string[]): string => {
    const asked = String(options[option]);
    const index = nameFinder(classes)(type === "number" ? String(parseNumber(asked)) : asked);
    if (index < 0) throw optionError(notice("unknownClass", { option, asked, classes }));
    return classes[index];
  };
  const classes = [...new Set([...(label.classes ?? []), ...found])];
  const positive = named("positive", classes);
  const others = classes.filter((name) => name !== positive);
  const isRest = options.negative === undefined || (options.negative === "rest" && !others.includes("rest"));
  const negative = isRest ? others.length === 1 && others[0] : named("negative", others);
  const { negative: _, ...rest } = label;
  return { ...rest, positive, ...(negative && { negative }) };
}
