/** The options of the API as long flags. Their values are only converted here, and the library checks them. */
import { InvalidArgumentError, Option } from "commander";

/** The values of a command's flags, by their names in camel case. */
export type Flags = Readonly<Record<string, unknown>>;

/** A flag as the help shows it, its description, and how its text becomes a value. */
export type Flag = readonly [usage: string, description: string, parse?: (text: string, earlier: never) => unknown];

/** The options of `readData` that settle how a file is parsed. */
export const PARSING_FLAGS: readonly Flag[] = [
  ["--label <column>", "the column to predict, by name or by number from 0", value],
  ["--no-label", "the file has no such column"],
  ["--missing <action>", "fill, drop or error"],
  [
    "--missing-values <markers>",
    "what marks a missing value, in place of NA, ? and the like",
    (text) => text.split(","),
  ],
  ["--header", "the first line names the columns"],
  ["--no-header", "it does not"],
  ["--separator <character>", "what stands between cells", (text) => text.replace("\\t", "\t")],
  ["--decimal <mark>", "the decimal mark"],
  ["--encoding <name>", "such as big5"],
  ["--features <columns>", "the columns to use", list],
  ["--exclude <columns>", "the columns to leave out", list],
];

/** All the options of `readData`. */
export const READING_FLAGS: readonly Flag[] = [
  ...PARSING_FLAGS,
  ["--categorical <columns>", "columns of numbers that are categories", list],
  ["--text <columns>", "columns of text, whose words become features", list],
  ["--positive <class>", "set this class against the rest", value],
  ["--negative <class>", "or against this one", value],
];

/** The options of `train`. */
export const TRAINING_FLAGS: readonly Flag[] = [
  ["--task <task>", "classification, regression or one-class"],
  ["--C <number>", "the price of a unit of slack; Infinity is the hard margin", value],
  ["--nu <number>", "the least share of support vectors, in the ν models", value],
  ["--epsilon <number>", "half the width of a regression's tube", value],
  ["--kernel <name>", "linear, poly, rbf, sigmoid, exponential or precomputed"],
  ["--gamma <number>", "γ of the kernel; or scale, or auto", value],
  ["--degree <number>", "the power of the polynomial kernel", value],
  ["--coef0 <number>", "the constant of the polynomial and sigmoid kernels", value],
  ["--rank <number>", "for many rows: a low-rank kernel on so many landmarks", value],
  ["--scale <method>", "none, standard, minmax or unit"],
  ["--class-weight <weights>", "balanced, or as in yes=3,no=1", settings],
  ["--sample-weight <file>", "a file with one weight for each row"],
  ["--probability", "also fit probabilities"],
  ["--tol <number>", "the largest KKT violation that counts as optimal", value],
  ["--exact", "go on from tol to the exact optimum"],
  ["--no-exact", "stop at tol"],
  ["--seed <number>", "deals the folds and chooses the landmarks", value],
  ["--warm-start <model>", "an earlier model to start from"],
  ["--cache-size <MB>", "the size of the kernel cache", value],
  ["--max-iter <steps>", "the most solver steps for a class pair", value],
  ["--time-limit <ms>", "when to stop and keep what there is", value],
  ["--workers <number>", "how many threads to use", value],
];

/** The argument of `withThreshold`. */
export const THRESHOLD_FLAG: Flag = [
  "--threshold <number>",
  "pick the later of two classes above this probability",
  value,
];

/** The options that `crossValidate` adds. */
export const SPLITTING_FLAGS: readonly Flag[] = [
  ["--folds <number>", "cross-validate on so many folds", value],
  ["--hold-outs <settings>", "or on random hold-outs, as in count=10,size=0.25", settings],
];

/** The options that `gridSearch` adds. */
export const SEARCH_FLAGS: readonly Flag[] = [
  ["--grid <values>", "as in C=1,10,100; repeat it for each option", gridAxis],
  ["--criterion <name>", "error, balancedError, auc, f1, logLoss or supportFraction"],
  ["--max-support-fraction <number>", "skip cells with a larger share of support vectors", value],
];

/** What every command has. */
export const OUTPUT_FLAGS: readonly Flag[] = [
  ["--json", "print the result as JSON"],
  ["-q, --quiet", "print no summary, warning or progress"],
];

/** A flag as the parser takes it. */
export function optionOf([usage, description, parse]: Flag): Option {
  const option = new Option(usage, description);
  return parse ? option.argParser(parse as (text: string, earlier: unknown) => unknown) : option;
}

/** The values of those of some flags that were given. */
export function given(flags: Flags, ...groups: (readonly Flag[])[]): Record<string, unknown> {
  const names = groups.flat().map((flag) => optionOf(flag).attributeName());
  return Object.fromEntries(Object.entries(flags).filter(([name]) => names.includes(name)));
}

/** A number if the text is one, JSON if it starts like a string, a list or an object, and otherwise the text. */
function value(text: string): unknown {
  try {
    if (/^["[{]/.test(text)) return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError("It starts as JSON does, but is not valid JSON.");
  }
  return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

/** Values between commas. The flag may be repeated. */
function list(text: string, earlier: readonly unknown[] = []): unknown[] {
  return [...earlier, ...(text.startsWith("[") ? (value(text) as unknown[]) : text.split(",").map(value))];
}

/** `a=1,b=2` as an object. A name may itself hold an equals sign, as the label `<=50K` does. */
function settings(text: string, earlier?: object): unknown {
  if (text.startsWith("{") || !text.includes("=")) return value(text);
  const entries = text.split(",").map((setting) => setting.split(/=(?!.*=)/));
  return { ...earlier, ...Object.fromEntries(entries.map(([name, setting = ""]) => [name, value(setting)])) };
}

/** `C=1,10` as one more key of a grid. */
function gridAxis(text: string, earlier?: object): unknown {
  const [, name, values] = /^(\w+)=(.*)/.exec(text) ?? [];
  return name ? { ...earlier, [name]: list(values) } : value(text);
}
