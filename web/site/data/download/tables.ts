/** The tables that can be downloaded. Their headers are in English, since programs read them too. */
import type { Schema } from "../../../api/index.js";
import { isSparse } from "../../../core/matrix.js";
import type { Dataset } from "../../../element/data/dataset.js";
import { keepColumns } from "../../../element/data/read-table.js";
import type { Table } from "../../../element/data/table.js";
import { MOST_ROWS_UNASKED, RANKS, rankSuspects } from "../../../element/panels/rows/suspects.js";
import { factsOf, type Fit } from "../../../element/state/fit.js";
import { assess, decideInSlices, winners } from "../../../element/state/predictions.js";
import type { Unseen } from "../read/unseen.js";
import { csvFile } from "./csv.js";

/** More features than this would bury the columns that the table is for. */
const MOST_FEATURES = 50;

/** A line for each row, with what the solution of one pair says of it. */
export async function rowsFile(fit: Fit, pair: number, signal: AbortSignal): Promise<Blob> {
  const { dataset } = fit;
  const { X, ids, classOf, featureNames, table } = dataset;
  const solution = fit.solutions.at(pair);
  const { predicted } = await assess(fit, dataset, signal);
  const isQuick = fit.model && fit.isFinal && X.rows <= MOST_ROWS_UNASKED;
  const ranks = RANKS.get(fit) ?? (isQuick ? await rankSuspects(fit, signal).catch(() => undefined) : undefined);
  const lines = table.sources?.data === undefined ? undefined : table.reading?.lines;
  const features = isSparse(X) || X.cols > MOST_FEATURES ? [] : featureNames;
  const facts = ["class", "predicted", "alpha", "y*f", "slack", "category", "suspect rank"];

  return csvFile(["row", ...(lines ? ["line"] : []), ...features, ...facts], X.rows, (row) => {
    const { alpha, margin, slack, category } = (solution && factsOf(solution, row)) ?? {};
    return [
      ids[row] + 1,
      ...(lines ? [lines.at(ids[row])] : []),
      ...features.map((_, feature) => X.data[row * X.cols + feature]),
      ...[classOf[row], predicted[row]].map((place) => classCell(dataset, place)),
      ...[alpha, margin, slack, category, ranks?.[row]],
    ];
  });
}

/** A line for each row of a new file. */
export async function predictionsFile(fit: Fit, { X, lines, labels }: Unseen, signal: AbortSignal): Promise<Blob> {
  const decisions = await decideInSlices(fit, keepColumns(X, fit.dataset.table.columns), signal);
  const predicted = winners(fit, decisions);
  const [hasF, hasLabels] = [fit.pairs.length === 1, labels.size > 0];
  return csvFile(["line", "predicted", ...(hasF ? ["f"] : []), ...(hasLabels ? ["label"] : [])], X.rows, (row) => [
    lines[row],
    classCell(fit.dataset, predicted[row]),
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

/** The page writes the label −1 with a minus sign that no program reads. */
function classCell({ classNames, table }: Dataset, place: number): string {
  const name = classNames[place] ?? `not ${classNames[1]}`;
  return typeof table.y[0] === "number" && /^[+−]1$/.test(name) ? name.replace("+", "").replace("−", "-") : name;
}
