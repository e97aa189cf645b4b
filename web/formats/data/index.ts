/** `readData`: from a file as it was saved to X and y. */
import { SvmError } from "../../core/errors.js";
import type { Notice } from "../../core/notice.js";
import { featureNames, type TableSchema } from "../../core/schema.js";
import { type Pieces, startOf } from "../lines.js";
import { fileError, notice, optionError } from "../notices.js";
import { mapCells, mapInSteps, runAtOnce, runInSlices, type Steps } from "../slices.js";
import {
  decodePieces,
  isStreamSource,
  isTextSource,
  likelyEncodings,
  type StreamSource,
  type TextSource,
} from "../text.js";
import { looksLikeArff, readArff } from "./arff.js";
import { givenMarkers } from "./column.js";
import { scanDelimited } from "./delimited.js";
import { encode, learnFeature } from "./encode.js";
import { looksLikeJson, parseRecords } from "./json.js";
import { layOut } from "./layout.js";
import { looksLikeLibsvm, readLibsvm } from "./libsvm.js";
import { matchColumns } from "./match.js";
import { checkOptions } from "./options.js";
import { tableOfRecords } from "./records.js";
import { chooseRows } from "./rows.js";
import { selectColumns } from "./select.js";
import type { Table } from "./table.js";
import type { ColumnRef, Contents, Data, DataSource, LabelledData, ReadOptions } from "./types.js";

export type { ColumnRef, Data, DataFormat, DataLabels, DataSource, LabelledData, ReadOptions } from "./types.js";

/** Options under which a file must have labels. */
type WithLabels = ReadOptions & {
  readonly schema?: undefined;
  readonly label?: ColumnRef | undefined;
  readonly task?: "classification" | "regression" | undefined;
};

/** What people pass by mistake, and how it begins. */
const NOT_DATA = [
  ["markup", /^\s*<(!doctype|html|\?xml)/i],
  ["pointer", /^version https:\/\/git-lfs/],
  ["model", /^(svm_type \w+\n|\s*\{\s*"format":\s*"softmargin-model")/],
  ["name", /^(\w+:\/\/\S+|[^\n,;\t]+\.(csv|tsv|tab|txt|data?|jsonl?|arff|gz))$/i],
] as const;

/**
 * Reads CSV, TSV, a whitespace table, JSON records, ARFF or LIBSVM's format into X and y, and tells them apart itself.
 * What it decides on the way is in `warnings`. With the `schema` of an earlier result, it reads a file into the same
 * columns.
 */
export function readData(
  source: DataSource,
  options: WithLabels & { readonly task: "regression" },
): Promise<Omit<LabelledData, "y"> & { readonly y: number[] }>;
/** For a classifier, which is the default, the labels are numbers, strings or booleans. */
export function readData(source: DataSource, options?: WithLabels): Promise<LabelledData>;
/** With a `schema` the file need not have labels, and with `label: false` none are read. The result then has no `y`. */
export function readData(source: DataSource, options?: ReadOptions): Promise<Data>;
export async function readData(source: DataSource, given: ReadOptions = {}): Promise<Data> {
  // The reading of records begins before the call returns, since a caller may go on to reuse them.
  const options = Array.isArray(source) ? runAtOnce(checkOptions(given)) : await runInSlices(checkOptions(given), {});
  const notices: Notice[] = [];
  if (!Array.isArray(source) && !isTextSource(source) && !isStreamSource(source)) {
    const forms = "a file's text, its bytes, a Blob, a ReadableStream, a Response or an array of records";
    throw new SvmError("INVALID_INPUT", `readData takes ${forms}.`);
  }
  const steps = Array.isArray(source)
    ? readRecords(source, options, notices)
    : readFile(await dataText(source, options, notices), options, notices);
  const contents = await runInSlices(steps, options);
  options.onProgress?.({ fraction: 1 });
  const { X, schema } = contents;
  let names: string[] | undefined;
  return {
    ...contents,
    // A large vocabulary, or a single index in the millions, should not cost so many strings that nobody reads.
    get featureNames() {
      return (names ??=
        schema.kind === "table"
          ? featureNames(schema.features)
          : Array.from({ length: X.cols }, (_, column) => String(schema.firstIndex + column)));
    },
    warnings: notices.map(({ message }) => message),
    notices,
  };
}

function* readRecords(records: readonly unknown[], options: ReadOptions, notices: Notice[]): Steps<Contents> {
  return yield* readTable(yield* tableOfRecords({ records }, "records", options, notices), options, notices);
}

function* readFile(text: Pieces, options: ReadOptions, notices: Notice[]): Steps<Contents> {
  const table = yield* parseTable(text, options, notices);
  return yield* table ? readTable(table, options, notices) : readLibsvm(text, options, notices);
}

/** The columns of a table, and those that `readData` would use. It also answers for a table that has a bad cell. */
export async function readColumns(
  source: TextSource,
  options: ReadOptions,
): Promise<{ names: readonly string[]; label?: string | undefined; features?: string[] } | undefined> {
  const table = await runInSlices(parseTable(await dataText(source, options, []), options, []), {});
  if (!table) return undefined;
  try {
    const { label, features } = await runInSlices(selectColumns(table, options, []), {});
    return { names: table.names, label: label?.name, features: features.map(({ name }) => name) };
  } catch {
    return { names: table.names };
  }
}

/** The text of a data file. If it was copied from Markdown, its code fence is blanked, so its lines stay where they were. */
async function dataText(source: TextSource | StreamSource, options: ReadOptions, notices: Notice[]): Promise<Pieces> {
  const whole = await decodePieces(source, { ...options, code: "INVALID_FILE", notices }, likelyEncodings);
  const head = (pieces: Pieces): string => startOf(pieces, 1000).join("");
  const text = /^\s*```/.test(head(whole)) ? whole.map((piece) => piece.replace(/^ *```.*/gm, "")) : whole;
  const mistake = NOT_DATA.find(([, start]) => start.test(head(text)));
  if (mistake) throw fileError(notice("notData", { kind: mistake[0] }));
  return text;
}

/** The table in a text, unless that is in LIBSVM's format. */
function* parseTable(text: Pieces, options: ReadOptions, notices: Notice[]): Steps<Table | undefined> {
  if (options.separator === undefined) {
    const head = startOf(text, 200_000).join("");
    if (looksLikeArff(head)) return yield* readArff(text, notices);
    if (looksLikeJson(head))
      return yield* tableOfRecords(parseRecords(text.join(""), notices), "json", options, notices);
    if (looksLikeLibsvm(text, options.schema?.kind === "sparse")) return undefined;
  }
  const { scan, separator, lineCount } = yield* scanDelimited(text, options.separator);
  const format = separator === "\t" ? "tsv" : separator === " " ? "whitespace" : "csv";
  return { ...(yield* layOut(scan, lineCount, format, options, notices)), separator };
}

function* readTable(table: Table, options: ReadOptions, notices: Notice[]): Steps<Contents> {
  const known = options.schema;
  if (known?.kind === "sparse") throw optionError(notice("otherKind", { file: "table", option: "schema" }));
  const {
    label: labels,
    features: columns,
    ...labelChoice
  } = yield* known ? matchColumns(table, known, options, notices) : selectColumns(table, options, notices);

  const { lines } = table.body;
  const { rows, rowsOfAllClasses, y, label } = yield* chooseRows(labels, columns, lines, options, notices);
  const features =
    known?.features ??
    (yield* mapInSteps(columns, (column) => learnFeature(column, rowsOfAllClasses, notices), [0.85, 0.9]));
  const missingValues = givenMarkers(options);
  const schema: TableSchema = {
    kind: "table",
    columns: known?.columns ?? table.names,
    header: known?.header ?? table.header,
    // A schema that had no label gains none, since the column is not one of its own.
    ...(label && (!known || known.label) && { label }),
    features,
    ...(missingValues && { missingValues }),
  };
  const X = { ...(yield* encode(features, columns, rows, lines, notices)), schema };
  return {
    X,
    ...(y && { y }),
    labelName: (labels ?? label)?.name ?? "",
    ...labelChoice,
    columnNames: [...table.names],
    schema,
    lines: yield* mapCells(rows, (row) => lines[row]),
    format: table.format,
  };
}
