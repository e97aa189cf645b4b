/** Decides what each column of a table is for: the label, a feature, or nothing. */
import { isDate, looseKey } from "./cells.js";
import { type Column, present, tally } from "./column.js";
import { placeName } from "./table.js";

/** From the surest to the least: `y` is as often a coordinate. */
const LABEL_NAMES = ["label", "labels", "class", "target", "y"];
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
  const maySerialise = !header && place === 0 && rows >= 50 && least >= 1000 && most >= 1e6;
  if (!isNamedId && !mayCount && !maySerialise) return undefined;
  const share = new Set(values).size / rows;
  if (mayCount && share === 1) return "numbers the rows";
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

/** The label among the useful columns, in their order, and whether it is a guess. */
export function chooseLabel(columns: readonly Column[], candidates: readonly Column[]): [Column, boolean] {
  const rank = (column: Column): number => LABEL_NAMES.indexOf(looseKey(column.name));
  const named = columns.filter((column) => rank(column) >= 0).sort((a, b) => rank(a) - rank(b));
  const sure = named.filter((column) => looseKey(column.name) !== "y");
  if (sure.length > 0) return [sure.find((column) => candidates.includes(column)) ?? sure[0], sure.length > 1];
  const plain = candidates.length === 1 ? candidates[0] : named.find((column) => candidates.includes(column));
  if (plain) return [plain, false];

  const ends = [columns[0], columns[columns.length - 1]];
  const choices = [
    ends.filter((column) => candidates.includes(column)),
    candidates,
    ends.filter((column) => !isMeasurement(column)),
    ends,
  ].find((list) => list.length > 0) as Column[];
  const merit = ({ values, type }: Column): number => (values.includes(NaN) ? 0 : 2) + Number(type !== "number");
  return [choices.reduce((best, column) => (merit(column) >= merit(best) ? column : best)), true];
}
