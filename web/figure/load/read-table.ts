/** From a source, and perhaps one for testing, to a table. It needs no DOM, so it may run in a worker. */
import type { ReadOptions } from "../../api/index.js";
import { forEachNonZero, isSparse, type Rows } from "../../core/matrix.js";
import { readLabels } from "../../core/read-labels.js";
import { listed, show } from "../../core/wording.js";
import type { SourceSettings } from "../settings/settings.js";
import { count } from "../text/numbers.js";
import { errorMessage, TranslatableError } from "../text/errors.js";
import { TooLargeError, readOptions, readSecondFile, readSource, type Contents } from "./read-source.js";
import type { Source, Table } from "../data/table.js";
import { WORDS } from "../data/words.js";

/** Settings whose `data` is at hand. */
export type ReadRequest = SourceSettings & { readonly data: Source };

/** Each has a name, and one index in the millions should not cost a gigabyte of them. */
const MAX_FEATURES = 2_000_000;

/** Reads `data`, and `testData` into the same columns. It rejects rows that no SVM could be trained on. */
export async function readTable(request: ReadRequest): Promise<Table> {
  const { X, y, names, reading } = await readWithUsefulLabel(request);
  if (X.cols > MAX_FEATURES) throw new TooLargeError((to) => WORDS[to].tooWide(count(MAX_FEATURES)));
  const firstIndex = reading?.schema.kind === "sparse" ? reading.schema.firstIndex : Number(!isSparse(X));
  const featureNames = names ?? Array.from({ length: X.cols }, (_, at) => `x${firstIndex + at}`);
  const test = await readTest(request, X, reading);
  // `readData` has chosen among the columns of a table already.
  const asked = reading?.schema.kind === "table" ? undefined : request.features;
  const columns = asked ? [...new Set(asked.map((name) => columnNamed(name, featureNames)))] : fewColumns(X);
  return {
    task: request.task,
    X: keepColumns(X, columns),
    y,
    featureNames: columns?.map((column) => featureNames[column]) ?? featureNames,
    test: test?.y.length ? { X: keepColumns(test.X, columns), y: test.y } : undefined,
    isSynthetic: false,
    reading,
    testReading: test?.reading,
    testOptions: test?.options,
    columns,
  };
}

/** The given columns of X, in dense form; or else X. */
export function keepColumns(X: Rows, columns: readonly number[] | undefined): Rows {
  if (!columns) return X;
  const cols = columns.length;
  const data = new Float64Array(X.rows * cols);
  const newColumns = new Map(columns.map((column, newColumn) => [column, newColumn]));
  for (let row = 0; row < X.rows; row++) {
    forEachNonZero(X, row, (value, column) => {
      const newColumn = newColumns.get(column);
      if (newColumn !== undefined) data[row * cols + newColumn] = value;
    });
  }
  return { data, rows: X.rows, cols };
}

/** A guess that cannot be trained on would have the file refused before its owner could choose, so it is made again. */
async function readWithUsefulLabel(request: ReadRequest): Promise<Contents> {
  const first = await readSource(request.data, request);
  if (request.task !== "classification") return first;
  try {
    return trainable(first);
  } catch (failure) {
    if (!first.reading?.labelGuessed) throw failure;
    const { labelName, labelCandidates, columnNames } = first.reading;
    const others = [...labelCandidates, ...columnNames].filter((name) => name !== labelName);
    for (const label of [...new Set(others)].slice(0, 3)) {
      const next = await readSource(request.data, { ...request, label })
        .then(trainable)
        .catch(() => undefined);
      if (next?.reading) return { ...next, reading: { ...next.reading, labelGuessed: true } };
    }
    throw failure;
  }
}

function trainable(contents: Contents): Contents {
  const { y, reading } = contents;
  if (reading && y.every((label) => label === y[0])) {
    throw new TranslatableError((language) => WORDS[language].oneClass(show(reading.labelName)));
  }
  readLabels(y, y.length);
  return contents;
}

async function readTest(
  request: ReadRequest,
  X: Rows,
  reading: Table["reading"],
): Promise<(Contents & { readonly options: ReadOptions }) | undefined> {
  const { testData } = request;
  if (testData === undefined) return undefined;
  try {
    const [test, used] = await readSecondFile(request, (settings) => readSource(testData, settings, reading?.schema));
    if (test.X.cols === X.cols || isSparse(test.X)) return { ...test, options: readOptions(used, reading?.schema) };
    throw new TranslatableError((language) => WORDS[language].otherWidth(test.X.cols, X.cols));
  } catch (failure) {
    throw new TranslatableError((language) => WORDS[language].inTest(errorMessage(failure, language)));
  }
}

/** The columns that sparse rows use, if they make a line or a plane. */
function fewColumns(X: Rows): number[] | undefined {
  if (!isSparse(X)) return undefined;
  const used = new Set<number>();
  for (const column of X.indices) if (used.add(column).size > 2) return undefined;
  return used.size === 0 ? [0] : [...used].sort((a, b) => a - b);
}

/** "x1" will do for "x₁". */
function columnNamed(name: string, names: readonly string[]): number {
  const column = names.includes(name) ? names.indexOf(name) : names.findIndex((own) => own.normalize("NFKC") === name);
  if (column >= 0) return column;
  throw new TranslatableError((language) => WORDS[language].noSuchFeature(show(name), listed(names)));
}
