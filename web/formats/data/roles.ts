/** Decides what each column of a table is for: the label, a feature, or nothing. */
import type { LeftOutReason } from "../messages.js";
import { findCell, mapCells, mapInSteps, type Steps } from "../slices.js";
import { isDate, isNumber, looseKey } from "./cells.js";
import { areWhole, type Column, MOST_DISTINCT, present, rangeOf, tally } from "./column.js";
import { numberedName, type Table } from "./table.js";

/** From the surest to the least. */
export const LABEL_NAMES = ["label", "labels", "class", "target"];
const COUNTER_NAME = /^(#|(row|s|sl|sr|serial)?(no|nr|num|number)?|idx|index|rownames|(row|uu)?id|[編编序][號号])$/;
const ID_WORD = /(^|[\W_])(id|Id|ID)([\W_]|$)|[a-z](Id|ID)$/;
/** What pandas calls an index that it has written and read again. */
const FORMER_INDEX = /^(unnamed:\d+(\.\d+)*|level0)$/;
const POSTAL_NAME = /^(zip(code)?|post(al)?code|plz|邮编|邮政编码|郵遞區號)$/;
const MOST_CATEGORIES = 300;
/** So many values show what a column holds. */
const SAMPLE_SIZE = 20_000;

/** Whether a name says that its column identifies or numbers the rows. */
export function isIdName(name: string, header: boolean): boolean {
  const key = looseKey(name);
  return COUNTER_NAME.test(key) || FORMER_INDEX.test(key) || ID_WORD.test(name) || (header && name === numberedName(0));
}

/** Whether a name says that its column holds postal codes, which are no quantities though they have digits. */
export function isPostalName(name: string): boolean {
  return POSTAL_NAME.test(looseKey(name));
}

/** Why a column of a table is no use as a feature; undefined if it is of use. */
export function* whyUseless(
  column: Column,
  index: number,
  { header, declarations, names }: Table,
): Steps<LeftOutReason | undefined> {
  const { name, levels } = column;
  const role = declarations?.at(index)?.role;
  const values = yield* present(column);
  const rows = values.length;
  if (role === "ignored") return "declared";
  if (rows === 0) return "empty";
  // R calls row names that it has written and read again "X" and "X.1".
  const isFromR = /^X(\.\d+)?$/.test(name) && declarations?.at(0)?.role === "index" && !names.includes("Y");
  const isNamedId = isFromR || isIdName(name, header);

  if (column.type === "string") {
    const sample = levels.slice(0, SAMPLE_SIZE);
    if (sample.filter(isDate).length > 0.9 * sample.length) return "dates";
    const isPersonal = isNamedId || /name$/i.test(name);
    const isVaried = levels.length === rows ? rows >= (isPersonal ? 2 : 5) : levels.length > Math.max(10, rows / 2);
    if (isVaried)
      return column.stray && !isPersonal && !isPostalName(name) && areMostlyQuantities(sample) ? "mixed" : "text";
    return levels.length > MOST_CATEGORIES ? "categories" : undefined;
  }

  if (column.type === "boolean" || !(yield* areWhole(values))) return undefined;
  // Tables that were joined end to end have an index that starts again, so its values repeat.
  const isIndex = role === "index" || FORMER_INDEX.test(looseKey(name));
  if (
    isIndex
      ? (yield* tally(values, 2)).size > 2
      : COUNTER_NAME.test(looseKey(name)) && mostlyRises(values.subarray(0, SAMPLE_SIZE))
  )
    return "rowNumbers";

  const [least, most] = rangeOf(values);
  // A few rows may count up by chance, and a column named like a coordinate by design.
  const mayCount = rows >= 10 && (least === 0 || least === 1) && most - least + 1 === rows && !/^[xy]\d*$/i.test(name);
  const standsAsCount =
    index === 0 || isNamedId || (yield* findCell(values, (value, row) => value !== least + row)) < 0;
  const maySerialise = !header && index === 0 && rows >= 50 && least >= 1000 && most >= 1e6;
  if (!isNamedId && !mayCount && !maySerialise) return undefined;
  const share = new Set(values.subarray(0, SAMPLE_SIZE)).size / Math.min(rows, SAMPLE_SIZE);
  if (mayCount && standsAsCount && share === 1) return "rowNumbers";
  return (isNamedId && share > 0.5) || (maySerialise && share > 0.9) || /^id$/i.test(name) ? "ids" : undefined;
}

/** Whether strings are numbers with a few slips, and not codes of which many have letters, as tickets do. */
function areMostlyQuantities(levels: readonly string[]): boolean {
  const others = levels.filter((level) => !isNumber(level)).length;
  return others <= Math.max(3, levels.length / 10) || levels.some((level) => /^[+-]?\d*[.,]\d/.test(level));
}

function mostlyRises(values: Float64Array): boolean {
  return values.filter((value, row) => value === values[row - 1] + 1).length >= 0.8 * values.length;
}

/** Whether a column has a few distinct values, each repeated, but for a rare class or a slip of the hand. */
export function* isCandidate(column: Column): Steps<boolean> {
  const most = column.type === "string" ? 100 : 30;
  const counts = yield* tally(column.values, most);
  if (counts.size < 2 || counts.size > most) return false;
  const singles = [...counts.values()].filter((count) => count === 1).length;
  const isDiscrete = counts.size <= 3 || [...counts.keys()].every(Number.isInteger);
  return isDiscrete && singles <= Math.min(counts.size / 3, column.values.length / 10);
}

/** Whether a column holds measurements: numbers with many values, which have fractions or are seldom repeated. */
export function* isMeasurement(column: Column): Steps<boolean> {
  if (column.type !== "number") return false;
  const values = yield* present(column);
  const most = (yield* areWhole(values)) ? Math.max(30, Math.min(values.length / 2, MOST_DISTINCT)) : 10;
  return (yield* tally(values, most)).size > most;
}

/** The label, and whether it is a guess. */
export function* chooseLabel(
  columns: readonly Column[],
  useful: readonly Column[],
  candidates: readonly Column[],
): Steps<[label: Column | undefined, isGuess: boolean]> {
  // A label may have more classes than a feature may have categories, but it is no name for each row.
  const named = (yield* columnsCalled(LABEL_NAMES, columns)).filter(
    (column) => useful.includes(column) || 2 * column.levels.length <= column.values.length,
  );
  const [first, last] = [useful[0], useful[useful.length - 1]];
  const endsInTwoValues = candidates.includes(last) && (yield* tally(last.values, 2)).size === 2;
  if (named.length > 0) {
    const label = named.find((column) => candidates.includes(column)) ?? named[0];
    // A class may also be that of a passenger or a pupil, so its name alone does not settle it.
    const isRivalled =
      label !== last && (label === first ? endsInTwoValues : candidates.some((each) => each !== label));
    return [label, named.length > 1 || (isCalled(label, "class") && isRivalled)];
  }
  if (candidates.length === 1) return [candidates[0], false];
  // In "x, y, colour", y is a coordinate.
  const y = useful.findIndex((column) => isCalled(column, "y"));
  const isCoordinate = isCalled(useful[y - 1], "x") && y < useful.length - 1;
  if (candidates.includes(useful[y]) && !isCoordinate) return [useful[y], false];
  if (useful.length === 0) return [undefined, false];

  const ends = [first, last];
  const areMeasured = yield* mapInSteps(ends, isMeasurement);
  const choices = [
    ends.filter((column) => candidates.includes(column)),
    candidates,
    ends.filter((_, end) => !areMeasured[end]),
    ends,
  ].find((list) => list.length > 0) as Column[];
  const merit = (column: Column): number =>
    4 * Number(column.gaps.size === 0) +
    2 * Number(column === last && endsInTwoValues) +
    Number(column.type !== "number");
  return [choices.reduce((best, column) => (merit(column) >= merit(best) ? column : best)), true];
}

/** The label of a regression among columns of numbers, and whether it is a guess: one named so, or else the last. */
export function* chooseTarget(columns: readonly Column[]): Steps<[label: Column | undefined, isGuess: boolean]> {
  const named = (yield* columnsCalled(["target", "label", "y"], columns)).at(0);
  return [named ?? columns.at(-1), !named];
}

/** In the order of the names. */
function* columnsCalled(names: readonly string[], columns: readonly Column[]): Steps<Column[]> {
  const keys = yield* mapCells(columns, ({ name }) => looseKey(name));
  return names.flatMap((name) => columns.filter((_, at) => keys[at] === name));
}

function isCalled(column: Column | undefined, name: string): boolean {
  return column !== undefined && looseKey(column.name) === name;
}
