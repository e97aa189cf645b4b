/** Reads a column of labels. A label is a name and no measurement, so two that differ never become one. */
import { notice } from "../notices.js";
import { findCell, type Steps } from "../slices.js";
import { isMissing, parsePlain } from "./cells.js";
import { cellAt, type Cells, type Column, commonMarkers, MOST_DISTINCT, readColumn } from "./column.js";
import { isMeasurement } from "./roles.js";
import type { ReadOptions } from "./types.js";

/** Labels as quantities for a regression, or as the given type; or else as numbers only where that loses nothing, and as text where it would. */
export function* readLabels(source: Cells, { task, schema }: ReadOptions, type = schema?.label?.type): Steps<Column> {
  if (task === "regression") {
    const found = yield* readColumn(source);
    return found.type === "number" ? found : yield* readColumn(source, "number");
  }
  const column = yield* readColumn(source, type);
  if (column.type !== "number") return column;

  const spellings = new Map<number, string>();
  const collision = yield* findCell(column.values, (value, row) => {
    const cell = source.cell(row);
    const first = spellings.get(value);
    if (first === undefined && !Number.isNaN(value) && spellings.size < MOST_DISTINCT) spellings.set(value, cell);
    return first !== undefined && first !== cell && plainSpelling(first) !== plainSpelling(cell);
  });
  if (type) {
    if (collision < 0) return column;
    const other = spellings.get(column.values[collision]) as string;
    return { ...column, error: notice("labelsCollide", { ...cellAt(source, collision), other }) };
  }

  const areExact = collision < 0 && ![...spellings].some(([value, cell]) => isRounded(value, cell));
  if (areExact && (yield* isMeasurement(column))) return column;
  const stray = yield* findCell(
    column.values,
    (value, row) => Number.isNaN(value) && !column.gaps.has(source.cell(row)),
  );
  const areNumbers =
    areExact &&
    stray < 0 &&
    [...spellings].every(([value, cell]) => parsePlain(plainSpelling(cell), ".") === value) &&
    // Among numbers "None" and "-" mark a missing value, unless they are as common as a class.
    (source.missingValues !== undefined || (yield* commonMarkers(column)).every(isMissing));
  if (areNumbers) return column;
  return { ...(yield* readColumn(source, "string")), stray: stray < 0 ? undefined : cellAt(source, stray) };
}

/** One spelling for +1, 1, 1.0 and 1,0, but two for 1.1 and 1.10, or for 007 and 7. */
function plainSpelling(cell: string): string {
  return cell
    .normalize("NFKC")
    .replace(/^\+/, "")
    .replace(/^[−–]/, "-")
    .replace(",", ".")
    .replace(/(?<=^-?\d+)\.0*(e[+-]?0+)?$/i, "")
    .replace(/^-0$/, "0");
}

/** Whether a cell is a whole number with more digits than its value keeps. */
function isRounded(value: number, cell: string): boolean {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(plainSpelling(cell));
}
