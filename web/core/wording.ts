/** How values appear in errors and warnings. */
import { fieldsOf, kindOf } from "./objects.js";

/** A value of the caller's, short enough for a message and with its type plain to see. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `the BigInt ${value}`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const kind = kindOf(value);
  const name = kind === "Object" || kind === "Array" ? kind.toLowerCase() : kind;
  return `${/^[aeio]/i.test(name) ? "an" : "a"} ${name}`;
}

/** A whole number with commas between its thousands. `toLocaleString` would take 20 ms to load its tables. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 row", "2,000 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** A measured number, to three digits. */
export function rounded(value: number): string {
  return String(Number(value.toPrecision(3)));
}

/** "a, b and c", or the first few and how many more there are. */
export function listed(items: readonly (string | number)[], conjunction = "and"): string {
  const shown = items.length > 8 ? [...items.slice(0, 7), `${grouped(items.length - 7)} more`] : items;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown[shown.length - 1]}`;
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  const { message } = fieldsOf(thrown);
  return typeof message === "string" ? message : show(thrown);
}
