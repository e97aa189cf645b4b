/** Writes a program for Node that repeats a fit. It has only the steps that this fit took. */
import { isSparse } from "../../../core/matrix.js";
import { originOf, type Dataset } from "../../../element/data/dataset.js";
import { readOptions, textIn } from "../../../element/data/read-source.js";
import type { Source } from "../../../element/data/table.js";
import type { DataSettings } from "../../../element/settings/settings.js";
import { placeIn, type Fit } from "../../../element/state/fit.js";
import { isTextSource } from "../../../formats/text.js";
import { UNSAVED } from "../made-files.js";

const SPARSE_ROW = `
/** The values of a sparse row, by their indices. */
function rowOf({ data, indices, indptr }, id) {
  const [start, end] = [indptr[id], indptr[id + 1]];
  return new Map(Array.from(indices.slice(start, end), (index, at) => [index, data[start + at]]));
}`;

const SPARSE_MATRIX = `
/** Sparse rows as one matrix. */
function matrixOf(rows, cols) {
  const indptr = [0];
  for (const { x } of rows) indptr.push(indptr.at(-1) + x.size);
  const [indices, data] = [rows.flatMap(({ x }) => [...x.keys()]), rows.flatMap(({ x }) => [...x.values()])];
  return { data, indices, indptr, cols };
}`;

/** The program, for a fit and the settings that gave its rows. */
export async function scriptFor(fit: Fit, settings: DataSettings): Promise<string> {
  const { table } = fit.dataset;
  const steps = table.reading && table.sources?.data ? await fromFiles(fit, settings) : fromRows(fit);
  const code = steps.filter((step) => step !== false).join("\n");
  return [
    "// Repeats a fit of the softmargin playground. Install the package softmargin, and run: node fit.mjs",
    ...(code.includes("await readFile(") ? ['import { readFile } from "node:fs/promises";'] : []),
    `import { ${code.includes("await readData(") ? "readData, " : ""}train } from "softmargin";\n`,
    `${code}\n`,
  ].join("\n");
}

type Step = string | false;

/** A built-in set is written out as it stands, edits and all. */
function fromRows({ dataset: { X, classOf, classes }, options }: Fit): Step[] {
  const row = (at: number): string => `  ${literal(Array.from(X.data.subarray(at * X.cols, (at + 1) * X.cols)))},\n`;
  return [
    `const X = [\n${Array.from(classOf, (_, at) => row(at)).join("")}];`,
    `const y = ${literal(Array.from(classOf, (place) => classes[place]))};\n`,
    `export const model = await train(X, y, ${literal(options)});`,
    ...REPORT,
  ];
}

const REPORT = [
  'console.log("Support vectors:", model.support.length);',
  'console.log("Training error:", 1 - model.score(X, y));',
];

async function fromFiles({ dataset, options }: Fit, settings: DataSettings): Promise<Step[]> {
  const { reading, testReading, sources, columns } = dataset.table;
  const isTable = reading?.schema.kind === "table";
  const read = {
    ...readOptions(settings),
    label: isTable ? reading.labelName : undefined,
    features: isTable ? settings.features : undefined,
  };
  const testRead = literal(readOptions(settings, reading?.schema), { schema: "data.schema" });
  const isPlain = !columns && !dataset.unedited && settings.positive === undefined;
  const sample = (rows: string, data: string): string => {
    const X = isSparse(dataset.X) ? `matrixOf(${rows}, ${data}.X.cols)` : `${rows}.map(({ x }) => x)`;
    return isPlain ? `[${data}.X, ${data}.y]` : `[${X}, ${rows}.map(({ label }) => label)]`;
  };
  return [
    `const data = await readData(${await contents(sources?.data, settings)}, ${literal(read)});`,
    !isPlain && `${dataset.unedited ? "let" : "const"} rows = rowsOf(data);`,
    ...edits(dataset),
    `const [X, y] = ${sample("rows", "data")};\n`,
    `export const model = await train(X, y, ${literal(options, columns ? {} : { schema: "data.schema" })});`,
    ...REPORT,
    ...(testReading
      ? [
          `\nconst test = await readData(${await contents(sources?.testData, settings)}, ${testRead});`,
          !isPlain && "const testRows = rowsOf(test);",
          `console.log("Test error:", 1 - model.score(...${sample("testRows", "test")}));`,
        ]
      : []),
    !isPlain && rowsFunction(dataset, settings),
    !isPlain && !isTable && SPARSE_ROW,
    !isPlain && isSparse(dataset.X) && SPARSE_MATRIX,
  ];
}

async function contents(source: Source | undefined, { encoding }: DataSettings): Promise<string> {
  if (source instanceof File && !UNSAVED.has(source)) return `await readFile(${literal(source.name)})`;
  return literal(isTextSource(source) ? await textIn(source, encoding) : "");
}

/** The choice of features and of classes, which applies to the test file too. */
function rowsFunction(dataset: Dataset, { positive, negative }: DataSettings): string {
  const { table, ids, classOf } = originOf(dataset);
  const labelOf = (place: number): string => literal(table.y[ids[classOf.indexOf(place)]]);
  let x = "X.data.slice(id * X.cols, (id + 1) * X.cols)";
  if (table.reading?.format === "libsvm") x = "rowOf(X, id)";
  if (table.columns) x = `${literal(table.columns)}.map((index) => rowOf(X, id).get(index) ?? 0)`;
  const steps = [
    `map((label, id) => ({ id, label, x: ${x} }))`,
    positive !== undefined &&
      negative !== undefined &&
      `filter(({ label }) => label === ${labelOf(1)} || label === ${labelOf(0)})`,
    positive !== undefined && `map((row) => ({ ...row, label: row.label === ${labelOf(1)} ? 1 : -1 }))`,
  ].filter((step) => step !== false);
  return `\n/** The rows of a file that the fit is about. */\nfunction rowsOf({ X, y }) {\n  return y\n    .${steps.join("\n    .")};\n}`;
}

/** What differs from the unedited rows. */
function edits({ X, ids, classOf, classes, unedited }: Dataset): Step[] {
  if (!unedited) return [];
  const removed = Array.from(unedited.ids).filter((id) => placeIn(ids, id) < 0);
  const [changed, added]: string[][] = [[], []];
  ids.forEach((id, row) => {
    const before = placeIn(unedited.ids, id);
    const x = X.cols === 2 ? [X.data[2 * row], X.data[2 * row + 1]] : undefined;
    const hasMoved = x?.some((value, axis) => value !== unedited.X.data[2 * before + axis]);
    const edit = literal({ label: classes[classOf[row]], x: hasMoved ? x : undefined });
    if (before < 0) added.push(edit);
    else if (hasMoved || classOf[row] !== unedited.classOf[before]) changed.push(`${id}: ${edit}`);
  });
  return [
    "\n// The edits, by the ids of the rows.",
    removed.length > 0 &&
      `const removed = new Set(${literal(removed)});\nrows = rows.filter(({ id }) => !removed.has(id));`,
    changed.length > 0 &&
      `const changed = { ${changed.join(", ")} };\nrows = rows.map((row) => ({ ...row, ...changed[row.id] }));`,
    added.length > 0 && `rows.push(${added.join(", ")});`,
  ];
}

/** A value as JavaScript. `code` gives fields of an object that are JavaScript already. */
function literal(value: unknown, code: Readonly<Record<string, string>> = {}): string {
  if (Array.isArray(value)) return `[${value.map((item) => literal(item)).join(", ")}]`;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  const fields = Object.entries<unknown>({ ...(value as object), ...code }).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([name, field]) => `${name}: ${name in code ? code[name] : literal(field)}`).join(", ")} }`;
}
