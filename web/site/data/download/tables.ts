/** The tables that can be downloaded. Their headers are in English, since programs read them too. */
import type { Schema } from "../../../api/index.js";
import { range } from "../../../core/lists.js";
import { isSparse } from "../../../core/matrix.js";
import { lineOf, type Classified } from "../../../figure/data/dataset.js";
import { keepColumns } from "../../../figure/load/read-table.js";
import type { Table } from "../../../figure/data/table.js";
import { rowValues, type Fit, type RowValues } from "../../../figure/state/fit.js";
import { assess, decideInSlices, winners, type Assessment } from "../../../figure/state/predictions.js";
import type { RowsToPredict } from "../read/to-predict.js";
import { csvFile, type Cell } from "./csv.js";
import { classLabels } from "./labels.js";

/** More features than this would bury the columns that the table is for. */
const MAX_FEATURES = 50;

/** A column of a table, by its name and its cell in each row. */
type Column = readonly [name: string, cellAt: (row: number) => Cell];

/** A line for each row, with what the solution of one pair says of it. Rows that were split off for testing come last. */
export async function rowsFile(
  fit: Fit,
  pair: number,
  ranks: Int32Array | undefined,
  signal: AbortSignal,
): Promise<Blob> {
  const { dataset } = fit;
  const { X, test, heldOut } = dataset;
  const hasLines = dataset.ids.some((id) => lineOf(dataset, id) !== undefined);
  const features = isSparse(X) || X.cols > MAX_FEATURES ? [] : dataset.featureNames;
  const columnsOf = (rows: Classified, assessment: Assessment, set: string): Column[] => [
    hasLines ? ["line", (row) => lineOf(dataset, rows.ids[row])] : ["row", (row) => rows.ids[row] + 1],
    ...(heldOut ? [["set", () => set] as const] : []),
    ...features.map((name, feature): Column => [name, (row) => rows.X.data[row * X.cols + feature]]),
    ...predictionColumns(rows, assessment),
  ];
  const assessment = await assess(fit, dataset, signal);
  const training = [...columnsOf(dataset, assessment, "training"), ...solutionColumns(assessment, pair, ranks)];
  const testRows = heldOut && test ? test.X.rows : 0;
  const testing = test && testRows > 0 ? columnsOf(test, await assess(fit, test, signal), "test") : [];
  const header = training.map(([name]) => name);
  return csvFile(header, X.rows + testRows, (row) =>
    training.map(([, cellAt], column) => (row < X.rows ? cellAt(row) : testing.at(column)?.[1](row - X.rows))),
  );
}

function predictionColumns({ classOf, targets }: Classified, { fit, decisions, predicted }: Assessment): Column[] {
  const { task, targetName } = fit.dataset;
  const labels = classLabels(fit.dataset);
  if (targets) {
    return [
      [targetName, (row) => targets[row]],
      ["predicted", (row) => decisions[row]],
      ["residual", (row) => targets[row] - decisions[row]],
    ];
  }
  const prediction: Column = ["predicted", (row) => labels[predicted[row]]];
  return task === "one-class"
    ? [prediction, ["f", (row) => decisions[row]]]
    : [["class", (row) => labels[classOf[row]]], prediction];
}

function solutionColumns({ fit, decisions }: Assessment, pair: number, suspects: Int32Array | undefined): Column[] {
  const { dataset, pairs } = fit;
  const solution = fit.solutions.at(pair);
  const column = (name: string, key: keyof RowValues): Column => [
    name,
    (row) => solution && rowValues(solution, row)?.[key],
  ];
  const [alpha, slack, category] = (["alpha", "slack", "category"] as const).map((key) => column(key, key));
  const suspect: Column = ["suspect rank", (row) => suspects?.[row]];
  if (dataset.task === "regression") return [alpha, slack, category, suspect];
  if (dataset.task === "one-class") {
    const ranks = new Int32Array(decisions.length);
    range(ranks.length)
      .sort((a, b) => decisions[a] - decisions[b])
      .forEach((row, place) => (ranks[row] = place + 1));
    return [alpha, slack, category, ["outlier rank", (row) => ranks[row]]];
  }
  const labels = classLabels(dataset);
  const pairName = `${labels[pairs[pair].negative]} vs ${labels[pairs[pair].positive]}`;
  const ofPair: Column = ["pair", (row) => solution && rowValues(solution, row) && pairName];
  return [...(pairs.length > 1 ? [ofPair] : []), alpha, column("y*f", "margin"), slack, category, suspect];
}

/** A line for each row of a new file. */
export async function predictionsFile(
  fit: Fit,
  { X, lines, labels }: RowsToPredict,
  signal: AbortSignal,
): Promise<Blob> {
  const decisions = await decideInSlices(fit, keepColumns(X, fit.dataset.table.columns), signal);
  const predicted = winners(fit, decisions);
  const classes = classLabels(fit.dataset);
  const isRegression = fit.dataset.task === "regression";
  const [hasF, hasLabels] = [fit.pairs.length === 1 && !isRegression, labels.size > 0];
  return csvFile(["line", "predicted", ...(hasF ? ["f"] : []), ...(hasLabels ? ["label"] : [])], X.rows, (row) => [
    lines[row],
    isRegression ? decisions[row] : classes[predicted[row]],
    ...(hasF ? [decisions[row]] : []),
    ...(hasLabels ? [labels.get(lines[row])] : []),
  ]);
}

/** How to read a new file for a table. Rows that came from no file take one whose columns stand in the same order. */
export function schemaFor({ reading, featureNames, columns }: Table): Schema {
  if (reading) return reading.schema;
  const width = columns ? Math.max(...columns) + 1 : featureNames.length;
  const names = Array.from({ length: width }, (_, column) => `x${column + 1}`);
  return {
    kind: "table",
    columns: [...names, "label"],
    header: false,
    label: { name: "label", type: "string" },
    features: names.map((name) => ({ name, type: "number", fill: 0 })),
  };
}
