import type { Label, LabelledData } from "../../api/index.js";
import type { Sign } from "../../plot/marks/points.js";
import { STRINGS } from "../strings.js";
import type { Dataset } from "./dataset.js";

/** Which two-class problem of the plane is taken from a table. Classes and features are known by their places. */
export interface Choice {
  readonly positive: number;
  readonly negative: number | "rest";
  readonly features: readonly [x: number, y: number];
}

/** A file, what was understood of it, and what the user chose from it. */
export interface Table {
  readonly file: File;
  readonly data: LabelledData;
  /** The distinct labels, sorted. */
  readonly classes: readonly Label[];
  readonly choice: Choice;
}

const MOST_ROWS = 100_000;
const MOST_NOTES = 3;

/**
 * A table with a first choice: the later of two classes, as in the library, or the first of many against the rest.
 * It keeps those of the `preferred` features that it has. Throws if the page cannot plot it.
 */
export function tableOf(file: File, data: LabelledData, preferred: readonly string[] = []): Table {
  if (data.y.length > MOST_ROWS) throw new Error(STRINGS.file.tooLong(data.y.length, MOST_ROWS));
  // The notes say why any other column was left out.
  if (data.featureNames.length < 2)
    throw new Error([STRINGS.file.oneFeature, ...data.warnings.slice(0, MOST_NOTES)].join(" "));
  const classes = [...new Set<Label>(data.y)].sort((a, b) => (a < b ? -1 : 1));
  if (classes.length < 2) throw new Error(STRINGS.file.oneClass(data.labelName));

  const kept = preferred.map((name) => data.featureNames.indexOf(name)).filter((feature) => feature >= 0);
  const [x, y] = new Set([...kept, ...firstFeatures(data)]);
  const sides = classes.length === 2 ? { positive: 1, negative: 0 } : { positive: 0, negative: "rest" as const };
  return { file, data, classes, choice: { ...sides, features: [x, y] } };
}

/** The choice with another positive class. Taking the negative one swaps the two. */
export function withPositive(choice: Choice, positive: number): Choice {
  return { ...choice, positive, negative: choice.negative === positive ? choice.positive : choice.negative };
}

/** The choice with another feature on one axis. Taking that of the other axis swaps the two. */
export function withFeature(choice: Choice, axis: number, feature: number): Choice {
  const [x, y] = choice.features;
  return { ...choice, features: axis === 0 ? [feature, feature === y ? x : y] : [feature === x ? y : x, feature] };
}

/** What the page calls a column of X. */
export function featureName({ featureNames, format }: LabelledData, feature: number): string {
  return format === "libsvm" ? STRINGS.table.sparseFeature(featureNames[feature]) : featureNames[feature];
}

/** The rows of the chosen classes, in the chosen columns, just as the file has them. */
export function datasetOf({ data, classes, choice: { positive, negative, features } }: Table): Dataset {
  const xy: number[] = [];
  const signs: Sign[] = [];
  data.y.forEach((label, row) => {
    const isPositive = label === classes[positive];
    if (!isPositive && negative !== "rest" && label !== classes[negative]) return;
    xy.push(valueAt(data, row, features[0]), valueAt(data, row, features[1]));
    signs.push(isPositive ? 1 : -1);
  });
  return {
    points: { xy: Float64Array.from(xy), signs },
    axisNames: [featureName(data, features[0]), featureName(data, features[1])],
    positiveName: String(classes[positive]),
    negativeName: negative === "rest" ? STRINGS.table.rest : String(classes[negative]),
  };
}

/** Features to start with, the best first: a column with only a few values plots as stripes, so it comes later. */
function firstFeatures(data: LabelledData): number[] {
  const sample = Array.from({ length: Math.min(data.y.length, 200) }, (_, row) => row);
  const features = Array.from({ length: Math.min(data.X.cols, 200) }, (_, feature) => feature);
  const variety = features.map((feature) => new Set(sample.map((row) => valueAt(data, row, feature))).size);
  const enough = Math.min(10, sample.length / 2);
  const rank = (feature: number): number => Number(variety[feature] < enough) + Number(variety[feature] === 1);
  return features.length === 2 ? features : features.sort((a, b) => rank(a) - rank(b));
}

function valueAt({ X }: LabelledData, row: number, feature: number): number {
  if (!("indptr" in X)) return X.data[row * X.cols + feature];
  const at = X.indices.subarray(X.indptr[row], X.indptr[row + 1]).indexOf(feature);
  return at < 0 ? 0 : X.data[X.indptr[row] + at];
}
