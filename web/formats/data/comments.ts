/** Tells comments from values that have a comment's sign in them, such as the class "#" or the key "C # minor". */
import type { Steps } from "../slices.js";
import { isMissingNumber, isNumber } from "./cells.js";
import { COMMENT_SIGN, countEach, filledWidth, looksCommented, type Profile, profileOf } from "./profile.js";
import type { Row } from "./table.js";
import type { DataFormat } from "./types.js";

/** A line that starts with a comment's sign is a row if it fits the table, and otherwise a comment. */
export function* commentTest(head: readonly Row[], format: DataFormat): Steps<(row: Row) => boolean> {
  const plain = head.filter((row) => !looksCommented(row));
  const { width, numeric } = yield* profileOf(plain.length > 1 ? plain : head);
  const fits = ({ cells }: Row): boolean =>
    cells.length === width &&
    filledWidth(cells) > 1 &&
    cells.every((cell, column) => column === 0 || !numeric[column] || isNumber(cell) || isMissingNumber(cell));
  const possibleRows = head.filter((row) => (looksCommented(row) ? fits(row) : row.cells.length === width));
  const firstCells = countEach(possibleRows.map(({ cells }) => cells[0]));

  const startsWithValue = ({ cells, isQuoted }: Row): boolean => {
    if (isQuoted) return true;
    const rest = cells[0].replace(COMMENT_SIGN, "");
    // A row that was commented out has the sign before a value of its column.
    if (firstCells.has(rest) && rest && isRareBeside(cells[0], rest, firstCells)) return false;
    if ((firstCells.get(cells[0]) ?? 0) > 1) return true;
    // Cut at blanks, any comment starts with a cell that is only its sign.
    if (!rest) return format !== "whitespace" || (!numeric[0] && cells.some(isNumber));
    return !numeric[0] && !cells[0].endsWith(` ${rest}`);
  };
  return (row) => looksCommented(row) && !(fits(row) && startsWithValue(row));
}

/** A row without the comment after its last cell. "Room # 5" has none, nor has a text that other rows have too. */
export function withoutComment(row: Row, width: number, { counts }: Profile): Row {
  const last = row.cells[width - 1] ?? "";
  const at = last.includes("#") ? last.search(/ # *[^\d ]/) : -1;
  if (at < 0) return row;
  const value = last.slice(0, at).trim();
  if (!isNumber(value) && !isRareBeside(last, value, counts(width - 1))) return row;
  return { cells: [...row.cells.slice(0, width - 1), value], line: row.line };
}

/** Whether a cell occurs at most once, or far less often than the same without its comment. */
function isRareBeside(cell: string, bare: string, counts: ReadonlyMap<string, number>): boolean {
  return (counts.get(cell) ?? 0) <= Math.max(1, (counts.get(bare) ?? 0) / 4);
}
