/** What the text of a single cell means. */
import { parseDecimalAt } from "../sparse-text.js";

/** The character between the whole part of a number and its fraction. */
export type DecimalMark = "." | ",";

const [APOSTROPHE, TILDE] = [0x27, 0x7e];
const MISSING = /^(|\?|NA|#?N\/A|n\/a|NaN|nan|NULL|null|<NA>|\\N|#[A-Z/0]{3,}[!?]|#GETTING_DATA)$/;
const NO_NUMBER = /^([-–—.]|--|n\.?\/?a\.?|nan|null|none|missing|unknown)$/i;
const DATE = /^(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/. ])(\d\d?|[a-z]{3,9})\3\d{2,4}|[a-z]{3,9} \d\d?, \d{4})([T ]\d|$)/i;

/** Sign, digits in groups, fraction, exponent and per cent. Lakhs have groups of two. */
const WRITTEN: Record<DecimalMark, RegExp> = {
  ".": /^([+-]?)(\d*|[1-9]\d{0,2}(?:[, '’]\d{3}){1,9}|[1-9]\d?(?:,\d\d){1,9},\d{3})(?:\.(\d*))?(e[+-]?\d+)? ?(%?)$/i,
  ",": /^([+-]?)(\d*|[1-9]\d{0,2}(?:[. '’]\d{3}){1,9})(?:,(\d+))?(e[+-]?\d+)? ?(%?)$/i,
};

/** A cell without the spaces and stray quotes around it, and with one spelling for each accent and space. */
export function cleanCell(cell: string): string {
  if (isBare(cell)) return cell;
  const text = /[^ -~]/.test(cell)
    ? cell
        .normalize()
        .replace(/[\0\u200b]/g, "")
        .replace(/\s+/g, " ")
        .trim()
    : cell.trim();
  return /^("[^"]*"|'[^']*'|“[^”]*”)$/.test(text) ? text.slice(1, -1).trim() : text;
}

/** Whether a cell says that its value is missing, in a column of any type. */
export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

/** Whether a cell says so among numbers. Among text, "None" and "-" are values like any other. */
export function isMissingNumber(cell: string): boolean {
  return MISSING.test(cell) || NO_NUMBER.test(cell);
}

/** The category that a cell stands for: +1 and 1.0 are 1, but 007 is a code and keeps its zeros. */
export function levelOf(cell: string): string {
  return /^\+?(-?\d+)(\.0+)?$/.exec(cell)?.[1] ?? cell;
}

/** Whether a cell is a date, with or without a time. */
export function isDate(cell: string): boolean {
  return DATE.test(cell);
}

/** 1 for true and 0 for false, in any letter case; otherwise NaN. */
export function parseBoolean(cell: string): number {
  return /^true$/i.test(cell) ? 1 : /^false$/i.test(cell) ? 0 : NaN;
}

/** Whether a cell is a number or is missing. */
export function isNumberOrGap(cell: string): boolean {
  return isMissing(cell) || isNumber(cell);
}

/** Whether a cell holds a fraction or two numbers, as the cells of a row do that lacks a separator. */
export function holdsFigures(cell: string): boolean {
  return /(^| )[+-]?\d*\.\d|^[+-]?\d+ +[+-]?\d/.test(cell) && !isDate(cell);
}

/** The number in a cell as a program writes it, or NaN. */
export function parsePlain(cell: string, mark: DecimalMark): number {
  if (mark === ".") return parseDecimalAt(cell, 0, cell.length);
  return cell.includes(".") || cell.endsWith(",") ? NaN : parseDecimalAt(cell.replace(",", "."), 0, cell.length);
}

/** The number in a cell as a person or a spreadsheet wrote it, or NaN. `mark` decides only where both would do. */
export function parseNumber(cell: string, mark: DecimalMark = "."): number {
  const value = parseWith(cell, mark);
  return Number.isNaN(value) ? parseWith(cell, mark === "." ? "," : ".") : value;
}

/** Whether a cell is a number with either decimal mark. */
export function isNumber(cell: string): boolean {
  return !Number.isNaN(parseNumber(cell));
}

/** Whether a cell, like "1,234", is a different number with each decimal mark. */
export function isAmbiguous(cell: string): boolean {
  return cell.length > 4 && /[.,]\d{3}(?!\d)/.test(cell) && Math.abs(parseWith(cell, ".") - parseWith(cell, ",")) > 0;
}

/** The decimal mark of a cell that can be read with only one. */
export function onlyMark(cell: string): DecimalMark | undefined {
  if (!cell.includes(".") && !cell.includes(",")) return undefined;
  const needsComma = Number.isNaN(parseWith(cell, "."));
  return needsComma === Number.isNaN(parseWith(cell, ",")) ? undefined : needsComma ? "," : ".";
}

/** Whether a number may be a slip of the hand: it has the other decimal mark, or an accountant's minus. */
export function isOddlyWritten(cell: string, mark: DecimalMark): boolean {
  return cell.endsWith("-") || cell.endsWith(")") || Number.isNaN(parseWith(cell, mark));
}

/** What is left of a name or a category when letter case, spaces and punctuation between words do not count. */
export function looseKey(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_]|\.(?!\d)|(?<=\p{L})-(?=\p{L})/gu, "");
}

/** Whether a cell is ASCII with no space or quote, as nearly all are. This loop is far quicker than a pattern. */
function isBare(cell: string): boolean {
  for (let at = 0; at < cell.length; at++) {
    const code = cell.charCodeAt(at);
    if (code <= APOSTROPHE || code > TILDE) return false;
  }
  return true;
}

function parseWith(cell: string, mark: DecimalMark): number {
  const plain = parsePlain(cell, mark);
  if (!Number.isNaN(plain) || cell.length > 60 || /^[a-z]/i.test(cell)) return plain;
  const parts = WRITTEN[mark].exec(/[^\d.,-]|-$/.test(cell) ? withoutOrnaments(cell) : cell);
  if (!parts) return NaN;
  const [, sign, whole, fraction = "", exponent = "", percent] = parts;
  const text = `${sign}${whole.replace(/\D/g, "")}.${fraction}${exponent || (percent && "e-2")}`;
  return parseDecimalAt(text, 0, text.length);
}

/** Without a currency sign, full-width digits, or an accountant's or typesetter's minus. */
function withoutOrnaments(cell: string): string {
  const text = cell.normalize("NFKC").replace(/ ?\p{Sc} ?/u, "");
  return text.replace(/^[−–](.*)|^\((.*)\)$|^(.*)-$/, "-$1$2$3");
}
