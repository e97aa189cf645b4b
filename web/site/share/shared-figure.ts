/** The playground's figure as Share sends it: of a user's own data, only the rows and the columns that are in use. */
import type { Label } from "../../core/labels.js";
import { isSparse } from "../../core/matrix.js";
import type { Feature, TableSchema } from "../../core/schema.js";
import { isPlane, type Classified, type Dataset } from "../../figure/data/dataset.js";
import type { Edits } from "../../figure/data/edits.js";
import { loadTable } from "../../figure/load/load.js";
import type { Sample } from "../../figure/data/table.js";
import type { Attributes } from "../../figure/settings/attributes.js";
import { DATA_FIELDS, INITIAL, only, readPin, textOf, type Settings } from "../../figure/settings/settings.js";
import type { Figure } from "../../figure/state/figure.js";
import { sortedIndexOf } from "../../figure/state/fit.js";
import { stateOf } from "../link-state.js";
import { until } from "../until.js";
import { cellsOf, csvOf, jsonOf, libsvmOf, recordsOf } from "./rows-as-text.js";

/** A figure that needs nothing but its attributes. */
export interface SharedFigure {
  readonly state: Attributes;
  /** What it holds of the user's data. A built-in set is only named. */
  readonly contents?: {
    readonly rows: number;
    readonly testRows: number;
    readonly columns: readonly string[];
    /** Whether a pinned fit was left out, as it needs rows that are not in use. */
    readonly lacksPin: boolean;
  };
}

/** The training rows, and the test rows if there are any. */
type Samples = readonly [training: Sample, test: Sample | undefined];

/** Rows as the settings that give them. */
interface Written {
  readonly settings: Partial<Settings>;
  readonly columns: readonly string[];
  /** Whether X loses a column, that of a category which only rows out of use have. */
  readonly isNarrower: boolean;
}

/** The figure with its edits made in its rows, and with settings that give the same fit on them. */
export async function sharedFigure(figure: Figure): Promise<SharedFigure> {
  await until(figure, () => !figure.data.isLoading);
  const { settings, dataset } = figure;
  const { data, testData } = dataset?.table.sources ?? {};
  if (!dataset || (data ?? testData) === undefined) return { state: stateOf(settings) };

  const schema = dataset.table.reading?.schema;
  // "The rest" has many labels. In a table, a row that was put there goes by that name.
  const classLabels = dataset.classNames.map((name, classIndex) =>
    name === undefined && schema?.kind === "table"
      ? figure.className(classIndex)
      : dataset.labels[dataset.classOfLabel.indexOf(classIndex)],
  );
  const { test, heldOut, task } = dataset;
  const sampleOf = (rows: Classified): Sample => editedSample(dataset, rows, settings.edits, classLabels);
  const samples = [
    sampleOf(dataset),
    heldOut && test?.X.rows ? sampleOf(test) : testSample(dataset, classLabels),
  ] as const;
  const written = schema?.kind === "table" ? await asTable(dataset, schema, samples) : asNumbers(dataset, samples);
  // The default γ depends on the number of columns, and on whether the set is a generated one.
  const fixesGamma = written.isNarrower || dataset.table.isSynthetic;
  if (fixesGamma) await until(figure, () => figure.phase !== "training");
  const rowsOf = (ids: readonly number[]): number[] =>
    ids.map((id) => sortedIndexOf(dataset.ids, id)).filter((row) => row >= 0);
  const pin = pinWithoutEdits(settings);
  const state = stateOf({
    ...settings,
    ...only(DATA_FIELDS, INITIAL),
    ...written.settings,
    task,
    // The defaults of a regression follow the spread of the unedited rows.
    ...(task === "regression" && { c: figure.options?.C, epsilon: figure.options?.epsilon }),
    ...(fixesGamma && { gamma: figure.fitter.fit?.model?.options.gamma ?? settings.gamma }),
    positive: dataset.classes === dataset.labels ? undefined : String(classLabels[1]),
    scale: figure.scale,
    point: rowsOf([settings.point ?? -1]).at(0),
    highlight: rowsOf(settings.highlight),
    pin,
  });
  const [rows, testRows] = samples.map((sample) => sample?.y.length ?? 0);
  const lacksPin = pin === undefined && settings.pin !== undefined;
  return { state, contents: { rows, testRows, columns: written.columns, lacksPin } };
}

/** A row among "the rest" keeps its own label, so that the reader can choose another class against the rest. */
function editedSample(
  { table, labels, classOfLabel }: Dataset,
  { X, classOf, ids, targets }: Classified,
  edits: Edits,
  classLabels: Label[],
): Sample {
  if (targets) return { X, y: [...targets] };
  const classByLabel = new Map(labels.map((label, at) => [label, classOfLabel[at]]));
  const y = Array.from(classOf, (classIndex, row) => {
    const edit = edits.get(ids[row]);
    const own = typeof edit === "object" && edit.isOfTable ? labels[edit.class] : table.y[ids[row]];
    return classByLabel.get(own) === classIndex ? own : classLabels[classIndex];
  });
  return { X, y };
}

/** Test rows are left out only when two classes are chosen, and each of those has one label. */
function testSample({ test, table }: Dataset, classLabels: Label[]): Sample | undefined {
  if (!test || test.X.rows === 0) return undefined;
  if (test.X.rows === table.test?.X.rows) return table.test;
  return { X: test.X, y: Array.from(test.classOf, (classIndex) => classLabels[classIndex]) };
}

/** Rows in LIBSVM's format stay in it, unless some of their features were chosen. All else goes as arrays. */
function asNumbers({ X, featureNames, task, table: { reading } }: Dataset, [training, test]: Samples): Written {
  const schema = reading?.schema;
  const write = (sample: Sample): string =>
    schema?.kind === "sparse" && isSparse(X) ? libsvmOf(sample, schema.firstIndex) : jsonOf(sample, featureNames);
  const settings = { data: write(training), testData: test && write(test) };
  return { settings, columns: task === "one-class" ? featureNames : [...featureNames, "y"], isNarrower: false };
}

/** A table stays a table, with all that `readData` would have to guess spelled out. */
async function asTable(dataset: Dataset, schema: TableSchema, [training, test]: Samples): Promise<Written> {
  // A point of a plane may have been dragged to where no category is.
  const features = isPlane(dataset)
    ? dataset.featureNames.map((name): Feature => ({ name, type: "number", fill: 0 }))
    : schema.features;
  const label = schema.label?.name;
  const names = features.map(({ name }) => name);
  const columns = label === undefined ? names : [...names, label];
  const cells = cellsOf(training, features, label !== undefined);
  const categorical = columns.filter((_, column) => cells.some((row) => typeof row[column] === "string"));
  const losesCategory = (feature: Feature, column: number): boolean =>
    feature.type === "category" && new Set(cells.map((row) => row[column])).size < feature.categories.length;
  const testCells = test && cellsOf(test, features, label !== undefined);
  const writtenBy = (write: typeof csvOf): Partial<Settings> => ({
    data: write(columns, cells),
    testData: testCells && write(columns, testCells),
    task: dataset.task,
    label,
    features: names,
    categorical: categorical.length > 0 ? categorical : undefined,
    missingValues: [""],
    decimal: ".",
  });
  const csv = { ...writtenBy(csvOf), header: "true", separator: "comma" } as const;
  const settings = (await keepsEveryRow(csv, [training, test])) ? csv : writtenBy(recordsOf);
  return { settings, columns, isNarrower: features.some(losesCategory) };
}

/** Whether some settings give back the rows and labels. In CSV, "#1" may pass for a comment and "Total" for a sum. */
async function keepsEveryRow(settings: Partial<Settings>, samples: Samples): Promise<boolean> {
  const table = await loadTable({ ...INITIAL, ...settings }, new AbortController().signal).catch(() => undefined);
  return [table, table?.test].every((read, at) => read?.y.join("\n") === samples[at]?.y.join("\n"));
}

/** The pin, unless it was fitted to other rows than the present ones. */
function pinWithoutEdits({ pin, edits }: Settings): string | undefined {
  if (pin === undefined || textOf("edits", readPin(pin)?.edits ?? edits) !== textOf("edits", edits)) return undefined;
  return String(new URLSearchParams([...new URLSearchParams(pin)].filter(([name]) => name !== "edits")));
}
