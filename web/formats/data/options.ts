import { SvmError } from "../../core/errors.js";
import { isCount } from "../../core/input.js";
import { checkSchema } from "../../core/schema.js";
import { listOf, optionError } from "./messages.js";
import type { ReadOptions } from "./types.js";

type Rule = readonly [holds: (value: unknown) => boolean, expected: string];

const COLUMNS: Rule = [
  (value) => Array.isArray(value) && [...(value as unknown[])].every(isColumnRef),
  "an array of columns",
];

const RULES: Record<keyof ReadOptions, Rule> = {
  label: [isColumnRef, "a column's name or its number from 0"],
  features: COLUMNS,
  categorical: COLUMNS,
  missing: oneOf("fill", "drop", "error"),
  schema: [(value) => typeof value === "object", "a schema"],
  header: [(value) => typeof value === "boolean", "true or false"],
  separator: [(value) => typeof value === "string" && /^[^"\r\n\ufeff]$/.test(value), "one character"],
  decimal: oneOf(".", ","),
  encoding: [isEncoding, 'the name of an encoding, such as "big5"'],
};

/** A checked copy of the options of `readData`. */
export function checkOptions(given: unknown): ReadOptions {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new SvmError("INVALID_OPTION", 'The options must be an object, such as { label: "species" }.');
  }
  const options: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(given as Record<string, unknown>)) {
    if (!Object.hasOwn(RULES, name)) throw optionError(name, `is not one of ${listOf(Object.keys(RULES), Infinity)}`);
    if (value === undefined) continue;
    const [holds, expected] = RULES[name as keyof ReadOptions];
    const shown = typeof value === "string" || typeof value === "number" ? `, not ${listOf([value])}` : "";
    if (!holds(value)) throw optionError(name, `must be ${expected}${shown}`);
    options[name] = name === "schema" ? checkSchema(value) : Array.isArray(value) ? value.slice() : value;
  }
  return options;
}

function oneOf(...choices: string[]): Rule {
  return [(value) => choices.includes(value as string), `one of ${listOf(choices)}`];
}

function isColumnRef(value: unknown): boolean {
  return typeof value === "string" || isCount(value);
}

function isEncoding(value: unknown): boolean {
  try {
    return Boolean(new TextDecoder(value as string));
  } catch {
    return false;
  }
}
