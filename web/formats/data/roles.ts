/** Decides what each column of a table is for: the label, a feature, or nothing. */
import { isDate, looseKey } from "./cells.js";
import { type Column, present, tally } from "./column.js";
import { placeName } from "./table.js";

/** From the surest to the least. */
export const LABEL_NAMES = ["label", "labels", "class", "target"];
const ID_NAME =
  /^(#|(row|s|sl|sr|serial)?(no|nr|num|number)?|idx|index|rownames|unnamed:\d+|(row|uu)?id|[編编序][號号])$/;
const ID_WORD = /(^|[\W_])(id|Id|ID)([\W_]|$)|[a-z](Id|ID)$/;
const MOST_CATEGORIES = 300;

/** Why a column is no use as a feature, as the end of a sentence; undefined if it is of use. */
export function whyUseless(column: Column, place: number, header: boolean): string | undefined {
  const { name, levels } = column;
  const values = present(column);
  const rows = values.length;
  if (rows === 0) return "has no values";
  const isNamedId = ID_NAME.test(looseKey(name)) || ID_WORD.test(name) || (header && name === placeName(0));

  if (column.type === "string") {
    if (levels.filter(isDate).length > 0.9 * levels.length) return "holds dates";
    const isPersonal = isNamedId || /name$/i.test(name);
    const isVaried = levels.length === rows ? rows >= (isPersonal ? 2 : 5) : levels.length > Math.max(10, rows / 2);
    if (isVaried) return "holds ids or free text";
    return levels.length > MOST_CATEGORIES ? `has ${levels.length} different values` : undefined;
  }

  if (column.type === "boolean" || !values.every(Number.isInteger)) return undefined;
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  // A few rows may count up by chance, and a column named like a coordinate by design.
  const mayCount = rows >= 10 && (least === 0 || least === 1) && most - least + 1 === rows && !/^[xy]\d*$/i.test(name);
  const standsAsCount = place === 0 || isNamedId || values.every((value, row) => value === least + row);
  const maySerialise = !header && place === 0 && rows >= 50 && least >= 1000 && most >= 1e6;
  if (!isNamedId && !mayCount && !maySerialise) return undefined;
  const share = new Set(values).size / rows;
  if (mayCount && standsAsCount && share === 1) return "numbers the rows";
  return (isNamedId && share > 0.5) || (maySerialise && share > 0.9) || /^id$/i.test(name) ? "holds ids" : undefined;
}

/** Whether a column has a few distinct values, each repeated, but for a rare class or a slip of the hand. */
export function isCandidate(column: Column): boolean {
  const most = column.type === "string" ? 100 : 30;
  const counts = tally(column.values, most);
  if (counts.size < 2 || counts.size > most) return false;
  const singles = [...counts.values()].filter((count) => count === 1).length;
  const isDiscrete = counts.size <= 3 || [...counts.keys()].every(Number.isInteger);
  return isDiscrete && singles <= Math.min(counts.size / 3, column.values.length / 10);
}

/** Whether a column holds measurements: numbers with many values, which have fractions or are seldom repeated. */
export function isMeasurement(column: Column): boolean {
  if (column.type !== "number") return false;
  const values = present(column);
  const distinct = new Set(values).size;
  return values.every(Number.isInteger) ? distinct > Math.max(30, values.length / 2) : distinct > 10;
}

/** The label, and whether it is a guess. */
export function chooseLabel(
  columns: readonly Column[],
  useful: readonly Column[],
  candidates: readonly Column[],
): [label: Column | undefined, isGuess: boolean] {
  // A label may have more classes than a feature may have categories, but it is no name for each row.
  const named = LABEL_NAMES.flatMap((name) => columns.filter((column) => isCalled(column, name))).filter(
    (column) => useful.includes(column) || 2 * column.levels.length <= column.values.length,
  );
  if (named.length > 0) return [named.find((column) => candidates.includes(column)) ?? named[0], named.length > 1];
  if (candidates.length === 1) return [candidates[0], false];
  // In "x, y, colour", y is a coordinate.
  const y = useful.findIndex((column) => isCalled(column, "y"));
  const isCoordinate = isCalled(useful[y - 1], "x") && y < useful.length - 1;
  if (candidates.includes(useful[y]) && !isCoordinate) return [useful[y], false];
  if (useful.length === 0) return [undefined, false];

  const ends = [useful[0], useful[useful.length - 1]];
  const choices = [
    ends.filter((column) => candidates.includes(column)),
    candidates,
    ends.filter((column) => !isMeasurement(column)),
    ends,
  ].find((list) => list.length > 0) as Column[];
  const merit = ({ values, type }: Column): number => (values.includes(NaN) ? 0 : 2) + Number(type !== "number");
  return [choices.reduce((best, column) => (merit(column) >= merit(best) ? column : best)), true];
}

function isCalled(column: Column | undefined, name: string): boolean {
  return column !== undefined && looseKey(column.name) === name;
}
