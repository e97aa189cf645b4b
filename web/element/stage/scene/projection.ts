/** How rows of any number of features become points of a plane. */
import { isPlane, type Dataset } from "../../../figure/data/dataset.js";
import { columnOf } from "./features.js";

/** What the `axes` setting calls the decision value. */
export const DECISION = "f(x)";

/** What an axis measures: a feature by its column, the decision value, a regression's target, or for want of anything else the row's number. */
export type Measure = number | typeof DECISION | "y" | "row";

/**
 * The measures that the `axes` setting names, and good ones where it names none. Two classes are best seen along f(x);
 * of more, that would show only one pair. `ranked` is from `rankFeatures`.
 */
export function chooseMeasures(
  dataset: Dataset,
  ranked: readonly number[],
  axes: readonly string[] | undefined,
  hasFit: boolean,
): readonly [x: Measure, y: Measure] {
  if (dataset.targets) return [isPlane(dataset) ? 0 : hasFit ? DECISION : "row", "y"];
  if (isPlane(dataset)) return [0, 1];
  if (dataset.X.cols === 1) return [0, hasFit ? DECISION : "row"];
  const isAllowed = (measure: Measure): boolean => measure !== -1 && (hasFit || measure !== DECISION);
  const [x, y] = (axes ?? []).map((name) => (name === DECISION ? name : dataset.featureNames.indexOf(name)));
  const usual: Measure[] = dataset.classes.length === 2 ? [DECISION, ...ranked] : [...ranked];
  const choose = (given: Measure | undefined, taken: Measure | undefined): Measure =>
    [given ?? -1, ...usual.filter((measure) => measure !== taken)].find(isAllowed) ?? "row";
  // The best feature stays on the vertical axis when f(x) arrives.
  if (!axes && !hasFit && usual[0] === DECISION) return [ranked[1], ranked[0]];
  const across = choose(x, y);
  return [across, choose(y === across ? undefined : y, across)];
}

/** The points x₀, y₀, x₁, y₁ … of a dataset's rows. Along f, a row that has none is nowhere. */
export function project(dataset: Dataset, across: Measure, up: Measure, f?: Float64Array): Float64Array {
  if (isPlane(dataset) && !dataset.targets) return dataset.X.data;
  const [x, y] = [across, up].map((measure) => {
    if (typeof measure === "number") return columnOf(dataset.X, measure);
    return (
      (measure === "y" ? dataset.targets : measure === DECISION ? f : undefined) ?? dataset.ids.map((id) => id + 1)
    );
  });
  return new Float64Array(2 * x.length).map((_, at) => (Number.isNaN(f?.[at >> 1]) ? NaN : (at % 2 ? y : x)[at >> 1]));
}

/** The same for a dataset that is a plane. */
export function pointsOf(dataset: Dataset): Float64Array {
  return project(dataset, 0, "y");
}
