/** `readData`: from a file as it was saved to X and y. */
import { SvmError } from "../../core/errors.js";
import { quote, isTextSource, readText } from "../text.js";
import { vouchFor } from "./column.js";
import { scanDelimited } from "./delimited.js";
import { encode, featureNames, learnFeature } from "./encode.js";
import { layOut } from "./layout.js";
import { looksLikeLibsvm, readLibsvm } from "./libsvm.js";
import { fileError, listOf, optionError } from "./messages.js";
import { checkOptions } from "./options.js";
import { looksLikeJson, parseRecords, tableOfRecords } from "./records.js";
import { completeRows, labelledRows, labelsOf } from "./rows.js";
import { matchColumns, selectColumns } from "./select.js";
import type { Table } from "./table.js";
import type { Data, DataSource, LabelledData, ReadOptions } from "./types.js";

export type { ColumnRef, Data, DataFormat, DataLabels, DataSource, LabelledData, ReadOptions } from "./types.js";

/**
 * Reads CSV, TSV, a whitespace table, JSON records or LIBSVM's format into X and y, and tells them apart itself. What it
 * decides on the way is in `warnings`. With the `schema` of an earlier result, it reads a file into the same columns.
 */
export function readData(
  source: DataSource,
  options?: ReadOptions & { readonly schema?: undefined },
): Promise<LabelledData>;
export function readData(source: DataSource, options?: ReadOptions): Promise<Data>;
export async function readData(source: DataSource, given: ReadOptions = {}): Promise<Data> {
  const options = checkOptions(given);
  const warnings: string[] = [];
  if (Array.isArray(source)) {
    return readTable(tableOfRecords({ records: source }, "records", options, warnings), options, warnings);
  }
  if (!isTextSource(source)) {
    throw new SvmError("INVALID_INPUT", "readData takes a file's text, its bytes, a Blob or an array of records.");
  }

  const text = unfenced(await readText(source, { code: "INVALID_FILE", encoding: options.encoding, warnings }));
  if (/^\s*<(!doctype|html|\?xml)/i.test(text))
    throw fileError("The file is a web page or XML. Download the raw data.");
  if (/^svm_type \w+\n/.test(text)) throw fileError("The file is a model, not data. Read it with loadModel.");
  if (options.separator === undefined) {
    if (looksLikeJson(text))
      return readTable(tableOfRecords(parseRecords(text), "json", options, warnings), options, warnings);
    if (options.schema?.kind === "sparse" || looksLikeLibsvm(text)) return readLibsvm(text, options, warnings);
  }
  const { scan, separator } = scanDelimited(text, options.separator);
  const format = separator === "\t" ? "tsv" : separator === " " ? "whitespace" : "csv";
  return readTable({ ...layOut(scan, format, options, warnings), separator }, options, warnings);
}

/** Without the code fence around text that was copied from Markdown, and with its lines where they were. */
function unfenced(text: string): string {
  return /^\s*```/.test(text) ? text.replace(/^ *```.*/gm, "") : text;
}

function readTable(table: Table, options: ReadOptions, warnings: string[]): Data {
  const { schema, missing = "fill" } = options;
  if (schema?.kind === "sparse") throw optionError("schema", "describes LIBSVM's format, but the file is a table");
  const {
    label,
    features: columns,
    ...labelChoice
  } = schema ? matchColumns(table, schema, options, warnings) : selectColumns(table, options, warnings);

  const { lines } = table.body;
  for (const column of columns) vouchFor(column, warnings);
  let rows = labelledRows(label, lines, missing, warnings);
  if (missing !== "fill") rows = completeRows(rows, columns, lines, "missing values", missing, warnings);

  const features = schema?.features ?? columns.map((column) => learnFeature(column, rows));
  for (const feature of schema ? [] : features) {
    if (feature.type === "number") continue;
    warnings.push(`Column ${quote(feature.name)} is one-hot encoded: ${listOf(feature.categories)}.`);
  }
  const { name, type } = (label ?? schema?.label) as NonNullable<typeof label>;
  return {
    X: encode(features, columns, rows, lines, warnings),
    ...(label && { y: labelsOf(label, rows) }),
    labelName: name,
    ...labelChoice,
    columnNames: [...table.names],
    featureNames: featureNames(features),
    schema: schema ?? { kind: "table", columns: table.names, header: table.header, label: { name, type }, features },
    warnings,
    lines: rows.map((row) => lines[row]),
    format: table.format,
  };
}
