import type { LabelColumn } from "../../core/schema.js";
import { show } from "../../core/wording.js";
import { type Column, vouchFor } from "./column.js";
import { cellError, fileError, rowsAt } from "./messages.js";
import { isMeasurement } from "./roles.js";
import type { DataLabels, ReadOptions } from "./types.js";

/** The rows that have a value in all of some columns. The others are dropped with a warning, or refused. */
export function completeRows(
  rows: readonly number[],
  columns: readonly Column[],
  lines: readonly number[],
  lack: "no label" | "missing values",
  missing: ReadOptions["missing"],
  warnings: string[],
): number[] {
  const dropped: number[] = [];
  const kept = rows.filter((row) => {
    const gap = columns.find(({ values }) => Number.isNaN(values[row]));
    if (gap && missing === "error") throw cellError(lines[row], gap.name, "the value is missing");
    if (gap) dropped.push(lines[row]);
    return !gap;
  });
  if (kept.length === 0) throw fileError(`Every row has ${lack}.`);
  if (dropped.length > 0) warnings.push(`Dropped ${rowsAt(dropped)} with ${lack}.`);
  return kept;
}

/** The rows that have a label; all of them where there are no labels. */
export function labelledRows(
  label: Column | undefined,
  lines: readonly number[],
  missing: ReadOptions["missing"],
  warnings: string[],
): number[] {
  const rows = lines.map((_, row) => row);
  if (!label) return rows;
  vouchFor(label, warnings);
  if (isMeasurement(label)) {
    warnings.push(`The label ${show(label.name)} holds measurements: this looks like regression, not classification.`);
  }
  return completeRows(rows, [label], lines, "no label", missing, warnings);
}

/** The labels of some rows. */
export function labelsOf({ type, values, levels }: Column, rows: readonly number[]): DataLabels {
  if (type === "string") return rows.map((row) => levels[values[row]]);
  // Adding zero makes −0 the same label as 0.
  return type === "number" ? rows.map((row) => values[row] + 0) : rows.map((row) => values[row] === 1);
}

/** What a schema keeps of the labels of some rows. */
export function describeLabel({ name, type, values, levels }: Column, rows: readonly number[]): LabelColumn {
  if (type !== "string") return { name, type };
  return { name, type, classes: [...new Set(rows.map((row) => levels[values[row]]))].sort() };
}
