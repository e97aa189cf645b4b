/** Writes a program for Node that repeats a fit. It has only the steps that this fit took. */
import type { Task } from "../../../api/index.js";
import { forEachNonZero, isSparse, type Rows } from "../../../core/matrix.js";
import { labelsOf, type Classified, type Dataset } from "../../../figure/data/dataset.js";
import { readOptions } from "../../../figure/load/read-source.js";
import type { DataSettings } from "../../../figure/settings/settings.js";
import { sortedIndexOf, type Fit } from "../../../figure/state/fit.js";
import { UNSAVED } from "../made-files.js";
import { classLabels } from "./labels.js";

const SPARSE_ROW = `
/** The values of a sparse row, by their columns. */
function rowOf({ data, indices, indptr }, row) {
  const [start, end] = [indptr[row], indptr[row + 1]];
  return new Map(Array.from(indices.slice(start, end), (column, at) => [column, data[start + at]]));
}`;

const SPARSE_MATRIX = `
/** Sparse rows as one matrix. */
function matrixOf(rows, cols) {
  const indptr = [0];
  for (const { x } of rows) indptr.push(indptr.at(-1) + x.size);
  const [indices, data] = [rows.flatMap(({ x }) => [...x.keys()]), rows.flatMap(({ x }) => [...x.values()])];
  return { data, indices, indptr, cols };
}`;

/** For each task, the line that prints how the model does on some rows. */
const SCORES: Readonly<Record<Task, (set: string, X: string, y: string) => string>> = {
  classification: (set, X, y) => `console.log("${set} error:", 1 - model.score(${X}, ${y}));`,
  regression: (set, X, y) => `console.log("${set} RMSE:", (await evaluate(model, ${X}, ${y})).rmse);`,
  "one-class": (set, X) => `console.log("${set} outliers:", model.predict(${X}).filter((side) => side < 0).length);`,
};

/** A line of the program, unless this fit does not need it. */
type Step = string | false;

/** Whether the program can read a dataset's files from disk. If not, it holds the rows that are in use. */
export function readsFiles(dataset: Dataset): boolean {
  const { table, test, heldOut, task, classes, labels, unedited } = dataset;
  const { reading, sources, columns } = table;
  // The steps that repeat edits and choices are written for a classifier that has all its rows.
  const isAsRead = !columns && !unedited && classes === labels;
  if (!isAsRead && (heldOut ?? task !== "classification")) return false;
  const isOnDisk = (source: unknown): boolean => source instanceof File && source.type !== UNSAVED;
  return reading !== undefined && isOnDisk(sources?.data) && (!test || !!heldOut || isOnDisk(sources?.testData));
}

/** The program, for a fit and the settings that gave its rows. */
export function scriptFor(fit: Fit, settings: DataSettings): string {
  const { dataset } = fit;
  const [negative, positive] = classLabels(dataset).map((label) => literal(label));
  const steps = [
    "// Repeats a fit of the softmargin playground. Install the package softmargin, and run: node fit.mjs",
    dataset.classes !== dataset.labels && `// The label 1 stands for ${positive}, and -1 for ${negative}.`,
    ...(readsFiles(dataset) ? fromFiles(fit, settings) : fromRows(fit)),
  ];
  return `${steps.filter((step) => step !== false).join("\n")}\n`;
}

/** The line that imports what the program uses of the library. */
function importOf({ task }: Dataset, ...names: Step[]): string {
  return `import { ${[task === "regression" && "evaluate", ...names, "train"].filter(Boolean).join(", ")} } from "softmargin";\n`;
}

function report({ task }: Dataset): Step[] {
  return ['console.log("Support vectors:", model.support.length);', SCORES[task]("Training", "X", "y")];
}

/** The rows are written out as they stand, edits and all. */
function fromRows({ dataset, options }: Fit): Step[] {
  const { X, classes, test, task } = dataset;
  const testSteps = (rows: Classified): Step[] => [
    `\nconst testX = ${matrixLiteral(rows.X)};`,
    rows.targets ? `const testY = ${literal(rows.targets)};` : false,
    ...(task === "classification" ? testMistakes(rows) : [SCORES[task]("Test", "testX", "testY")]),
  ];
  const testMistakes = ({ classOf }: Classified): Step[] => [
    // A test row of a class that the training rows lack has no label that could be predicted.
    `const testY = ${literal(Array.from(classOf, (classIndex) => classes[classIndex] ?? null))};`,
    "const mistakes = model.predict(testX).filter((label, row) => label !== testY[row]);",
    'console.log("Test error:", mistakes.length / testY.length);',
  ];
  return [
    importOf(dataset),
    `const X = ${matrixLiteral(X)};`,
    `const y = ${literal(task === "one-class" ? null : labelsOf(dataset))};\n`,
    `export const model = await train(X, y, ${literal(options)});`,
    ...report(dataset),
    ...(test ? testSteps(test) : []),
  ];
}

function fromFiles({ dataset, options }: Fit, settings: DataSettings): Step[] {
  const { reading, sources, columns } = dataset.table;
  const isTable = reading?.schema.kind === "table";
  const [negative, positive] = classLabels(dataset);
  const hasPositive = dataset.classes !== dataset.labels;
  const read = {
    ...readOptions(settings),
    label: (isTable && reading.labelName) || undefined,
    features: isTable ? settings.features : undefined,
    ...(hasPositive && { positive, negative: settings.negative === undefined ? undefined : negative }),
  };
  const testRead = literal(dataset.table.testOptions ?? {}, { schema: "data.schema" });
  const contents = (file: unknown): string => `await readFile(${literal((file as File).name)})`;
  const isPlain = !columns && !dataset.unedited;
  const labelsIn = (y: string): string => (hasPositive ? `signsOf(${y})` : y);
  const sample = (rows: string, data: string): [X: string, y: string] => {
    const X = isSparse(dataset.X) ? `matrixOf(${rows}, ${data}.X.cols)` : `${rows}.map(({ x }) => x)`;
    return [X, `${rows}.map(({ label }) => label)`];
  };
  const testSample: readonly [string, string] = columns
    ? sample("rowsOf(test)", "test")
    : ["test.X", labelsIn("test.y")];
  const { heldOut, task } = dataset;
  const split = literal({ test: settings.testSplit, seed: settings.seed });
  const whole = heldOut ? "training" : "data";
  return [
    'import { readFile } from "node:fs/promises";',
    importOf(dataset, "readData", !!heldOut && "splitRows"),
    `const data = await readData(${contents(sources?.data)}, ${literal(read)});`,
    !!heldOut && `const { train: training, test } = splitRows(data.X, data.y, ${split});`,
    hasPositive && `const signsOf = (labels) => labels.map((label) => (label === ${literal(positive)} ? 1 : -1));`,
    !isPlain && `${dataset.unedited ? "let" : "const"} rows = rowsOf(data);`,
    ...edits(dataset),
    `const [X, y] = [${isPlain ? `${whole}.X, ${labelsIn(`${whole}.y`)}` : sample("rows", "data").join(", ")}];\n`,
    `export const model = await train(X, y, ${literal(options, isPlain || columns ? {} : { schema: "data.schema" })});`,
    ...report(dataset),
    !!dataset.test && !heldOut && `\nconst test = await readData(${contents(sources?.testData)}, ${testRead});`,
    !!dataset.test && SCORES[task]("Test", ...testSample),
    !isPlain && rowsFunction(dataset, labelsIn("y")),
    !isPlain && !isTable && SPARSE_ROW,
    !isPlain && isSparse(dataset.X) && SPARSE_MATRIX,
  ];
}

function rowsFunction({ X, table: { columns } }: Dataset, labels: string): string {
  let x = isSparse(X) ? "rowOf(X, row)" : "X.data.slice(row * X.cols, (row + 1) * X.cols)";
  if (columns) x = `${literal(columns)}.map((column) => rowOf(X, row).get(column) ?? 0)`;
  return `\n/** The rows of a file, each with its label. */\nfunction rowsOf({ X, y }) {\n  return ${labels}.map((label, row) => ({ label, x: ${x} }));\n}`;
}

/** What differs from the unedited rows. */
function edits({ X, ids, classOf, classes, unedited }: Dataset): Step[] {
  if (!unedited) return [];
  const removed = [...unedited.ids.keys()].filter((row) => sortedIndexOf(ids, unedited.ids[row]) < 0);
  const [changes, additions]: string[][] = [[], []];
  ids.forEach((id, row) => {
    const before = sortedIndexOf(unedited.ids, id);
    const label = literal(classes[classOf[row]]);
    if (before < 0) {
      additions.push(`rows.splice(${row}, 0, { label: ${label}, x: ${rowLiteral(X, row)} });`);
      return;
    }
    if (classOf[row] !== unedited.classOf[before]) changes.push(`rows[${before}].label = ${label};`);
    const mayMove = X.cols === 2;
    if (mayMove && rowLiteral(X, row) !== rowLiteral(unedited.X, before))
      changes.push(`rows[${before}].x = ${rowLiteral(X, row)};`);
  });
  return [
    "\n// The edits that were made on the page.",
    ...changes,
    removed.length > 0 &&
      `const removed = new Set(${literal(removed)});\nrows = rows.filter((_, row) => !removed.has(row));`,
    ...additions,
  ];
}

function matrixLiteral(X: Rows): string {
  if (isSparse(X)) return literal({ data: X.data, indices: X.indices, indptr: X.indptr, cols: X.cols });
  return `[\n${Array.from({ length: X.rows }, (_, row) => `  ${rowLiteral(X, row)},\n`).join("")}]`;
}

function rowLiteral(X: Rows, row: number): string {
  if (!isSparse(X)) return literal(X.data.subarray(row * X.cols, (row + 1) * X.cols));
  const entries: number[][] = [];
  forEachNonZero(X, row, (value, column) => entries.push([column, value]));
  return `new Map(${literal(entries)})`;
}

/** A value as JavaScript. `code` gives fields of an object that are JavaScript already. */
function literal(value: unknown, code: Readonly<Record<string, string>> = {}): string {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(value as ArrayLike<unknown>, (item) => literal(item)).join(", ")}]`;
  }
  // JSON leaves these two separators as they are, and they would end a comment.
  if (typeof value === "string")
    return JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
  if (typeof value === "number" || typeof value === "boolean" || value === null) return String(value);
  const fields = Object.entries<unknown>({ ...(value as object), ...code }).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([name, field]) => `${name}: ${name in code ? code[name] : literal(field)}`).join(", ")} }`;
}
