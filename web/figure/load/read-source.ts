/** Reads one source, of any of its forms. */
import { readText } from "../../api/figure-support.js";
import { readData, type ReadOptions, type SvmError } from "../../api/index.js";
import { isList } from "../../core/input.js";
import type { Rows } from "../../core/matrix.js";
import type { Notice } from "../../core/notice.js";
import type { Schema } from "../../core/schema.js";
import { checkLabels, readTargets } from "../../core/read-labels.js";
import { readMatrix } from "../../core/read-matrix.js";
import { checkOptions } from "../../formats/data/options.js";
import { runAtOnce } from "../../formats/slices.js";
import { isTextSource } from "../../formats/text.js";
import type { SourceSettings } from "../settings/settings.js";
import { count } from "../text/numbers.js";
import { TranslatableError } from "../text/errors.js";
import { MAX_ROWS, type Arrays, type Reading, type Sample, type Source } from "../data/table.js";
import { WORDS } from "../data/words.js";

/** What a source holds. */
export interface Contents extends Sample {
  /** Those of the features, if it gives any. */
  readonly names?: readonly string[] | undefined;
  readonly reading?: Reading;
}

/** Why data is too large for a figure, however it is read. */
export class TooLargeError extends TranslatableError {}

const SEPARATORS = { comma: ",", semicolon: ";", tab: "\t", space: " ", bar: "|" };
/** `Arrays` as JSON. No table starts so, since a cell is neither a list nor a matrix. */
const ARRAYS = /^\s*\{\s*"X"\s*:\s*(\[\s*\[|\{\s*"data")/;
/** Lines that a file may have besides its rows, such as titles. */
const SPARE_LINES = 1000;

/** The options of `readData` that some settings come to. With a schema, only those that say how the text is written. */
export function readOptions(settings: SourceSettings, schema?: Schema): ReadOptions {
  const { task, label, features, categorical, missing, missingValues, header, separator, decimal, encoding } = settings;
  // A one-class SVM has no label, so the column that is named as one only stays out of its default features.
  const labelling =
    task === "one-class" ? { exclude: label === undefined || features ? undefined : [label] } : { label };
  return {
    task: task === "classification" ? undefined : task,
    ...(schema ? { schema } : { ...labelling, features, categorical }),
    missing,
    missingValues,
    header: header && header === "true",
    separator: separator && SEPARATORS[separator],
    decimal,
    encoding,
  };
}

/**
 * Reads a file into the training file's columns, and gives the settings that did so. It may have been written elsewhere,
 * so if the separator and the decimal mark that were chosen do not fit it, its own are detected.
 */
export async function readSecondFile<Value>(
  settings: SourceSettings,
  read: (settings: SourceSettings) => Promise<Value>,
): Promise<[Value, SourceSettings]> {
  try {
    return [await read(settings), settings];
  } catch (failure) {
    if (!settings.separator && !settings.decimal) throw failure;
    const own = { ...settings, separator: undefined, decimal: undefined };
    return [await read(own).catch(() => Promise.reject(failure as Error)), own];
  }
}

/** The text of a file; or a text, without the indentation that it has inside an element. */
export async function textIn(source: string | Blob, encoding?: string, notices: Notice[] = []): Promise<string> {
  runAtOnce(checkOptions({ encoding }));
  const text = await readText(source, { code: "INVALID_FILE", encoding, notices });
  const indent = typeof source === "string" && /^\s*\n([ \t]*)/.exec(text);
  return indent ? text.slice(indent[0].length).replaceAll(`\n${indent[1]}`, "\n") : text;
}

/** The rows of a source. By the schema of an earlier one it may have no labels, and then y is empty. */
export async function readSource(source: Source, settings: SourceSettings, schema?: Schema): Promise<Contents> {
  if (!isTextSource(source)) return checkArrays(source, settings);
  const notes: Notice[] = [];
  const text = await textIn(source, settings.encoding, notes);
  if (ARRAYS.test(text)) return checkArrays(JSON.parse(text) as Arrays, settings);
  checkRows(countLines(text) - SPARE_LINES);

  const options = readOptions(settings, schema);
  // The features of LIBSVM's format are chosen afterwards.
  const data = await readData(text, options).catch((failure: unknown) => {
    if ((failure as SvmError).notice?.code !== "optionNeedsTable") throw failure;
    return readData(text, { ...options, features: undefined });
  });
  const { X, y = settings.task === "one-class" ? ones(X) : [], featureNames, ...reading } = data;
  checkRows(X.rows);
  const names = reading.format === "libsvm" ? undefined : featureNames;
  const notices = [...notes, ...reading.notices];
  return { X, y, names, reading: { ...reading, notices, warnings: notices.map(({ message }) => message) } };
}

function checkArrays({ X: given, y: labels, featureNames }: Arrays, { task }: SourceSettings): Contents {
  if (isList(given)) checkRows(given.length);
  const X = readMatrix(given);
  checkRows(X.rows);
  const y = task === "one-class" ? ones(X) : task === "regression" ? readTargets(labels, X.rows) : labels;
  checkLabels(y, X.rows);
  if (X.rows * X.cols === 0) throw new TranslatableError((language) => WORDS[language].empty);
  if (featureNames && featureNames.length !== X.cols) throw new TranslatableError((to) => WORDS[to].names(X.cols));
  return { X, y: Array.from(y), names: featureNames ? Array.from(featureNames, String) : undefined };
}

function ones({ rows }: Rows): number[] {
  return new Array<number>(rows).fill(1);
}

function checkRows(rows: number): void {
  if (rows > MAX_ROWS) throw new TooLargeError((language) => WORDS[language].tooLong(count(MAX_ROWS)));
}

/** Lines of data, up to just past the limit. JSON, and a cell in quotes, may spread a row over any number of lines. */
function countLines(text: string): number {
  if (/^\s*[[{]/.test(text)) return 0;
  const line = /^[^\w\n#%/"]*(?=[\w"])(?:"[^"]*"|[^\n"]+){1,1000}/gm;
  let lines = 0;
  while (lines <= MAX_ROWS + SPARE_LINES && line.test(text)) lines++;
  return lines;
}
