import { isCount } from "../../core/input.js";
import { checkOptions as checkByRules, invalidOption, oneOf, type Rule, RULES } from "../../core/read-options.js";
import { checkSchema } from "../check-schema.js";
import { notice, optionError } from "../notices.js";
import type { Steps } from "../slices.js";
import type { ReadOptions } from "./types.js";

const COLUMNS = arrayOf(isColumnRef, "an array of columns");
const CLASS: Rule = {
  expected: "the label of a class",
  allows: (value) => isCell(value) || typeof value === "boolean",
};

const READ_RULES: Record<keyof ReadOptions, Rule> = {
  task: RULES.task,
  label: {
    expected: "a column's name, its number from 0, or false",
    allows: (value) => value === false || isColumnRef(value),
  },
  positive: CLASS,
  negative: CLASS,
  features: COLUMNS,
  exclude: COLUMNS,
  categorical: COLUMNS,
  text: COLUMNS,
  missing: oneOf(["fill", "drop", "error"], {}),
  missingValues: arrayOf(isCell, "an array of strings or numbers"),
  schema: RULES.schema,
  signal: RULES.signal,
  onProgress: RULES.onProgress,
  header: { expected: "true or false", allows: (value) => typeof value === "boolean" },
  separator: {
    expected: "one character",
    allows: (value) => typeof value === "string" && /^[^"\r\n\ufeff]$/.test(value),
  },
  decimal: oneOf([".", ","], {}),
  encoding: { expected: 'the name of an encoding, such as "big5"', allows: (value) => typeof value === "string" },
};

/** A checked copy of the options of `readData`. */
export function* checkOptions(given: unknown): Steps<ReadOptions> {
  const options: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(checkByRules(given, READ_RULES))) {
    options[name] = Array.isArray(value) ? value.slice() : value;
  }
  options.schema &&= yield* checkSchema(options.schema);
  if ((options as ReadOptions).schema?.label?.continuous) options.task ??= "regression";
  if (options.task === "one-class") options.label ??= false;
  const { task, positive, negative, label, encoding } = options as ReadOptions;
  if (negative !== undefined && positive === undefined)
    throw invalidOption("negative", "negative needs the option positive.");
  if (positive !== undefined && (label === false || task === "regression"))
    throw invalidOption("positive", "positive needs classes.");
  if (encoding !== undefined && !isEncoding(encoding)) {
    throw optionError(notice("unknownEncoding", { encoding, option: "encoding" }));
  }
  return options;
}

function arrayOf(holds: (item: unknown) => boolean, expected: string): Rule {
  return { expected, allows: (value) => Array.isArray(value) && [...(value as unknown[])].every(holds) };
}

function isColumnRef(value: unknown): boolean {
  return typeof value === "string" || isCount(value);
}

function isCell(value: unknown): boolean {
  return typeof value === "string" || Number.isFinite(value);
}

function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}
