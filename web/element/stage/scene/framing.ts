/** Where the points of a figure lie in a picture. The view holds still while they are edited. */
import type { Task } from "../../../api/index.js";
import { covers, extentOf, frameFor, isComparable, joined, pixelsOf, type Frame } from "../../../plot/frame.js";
import { isPlane, originOf, type Dataset } from "../../../figure/data/dataset.js";
import type { Figure } from "../../../figure/state/figure.js";
import { memoizeLast } from "../../../figure/base/memoize.js";
import { rankFeatures } from "./features.js";
import { chooseMeasures, DECISION, project, type Measure } from "./projection.js";
import { rowResultsOf } from "./row-results.js";

/** The rows of a dataset, laid in a picture. */
export interface View {
  readonly dataset: Dataset;
  readonly width: number;
  readonly height: number;
  readonly measures: readonly [x: Measure, y: Measure];
  /** The features that are worth offering as axes. */
  readonly features: readonly number[];
  /** The axis that measures f(x), if one does. */
  readonly decisionAxis: "x" | "y" | undefined;
  readonly frame: Frame;
  readonly xy: Float64Array;
  readonly pixels: Float64Array;
}

/** Makes the function that lays out a figure's rows. Its result keeps its parts for as long as they hold good. */
export function createFraming(figure: Figure): (dataset: Dataset, width: number, height: number) => View {
  const rank = memoizeLast((origin: Dataset) => (isPlane(origin) || origin.targets ? [] : rankFeatures(origin)));
  const choose = memoizeLast(chooseMeasures);
  const resultsOf = memoizeLast(rowResultsOf);
  const [projectRows, measure, toPixels] = [memoizeLast(project), memoizeLast(extentOf), memoizeLast(pixelsOf)];

  // The frame is that of the unedited rows, and only widens when an edit puts a point outside it.
  const stableFrame = memoizeLast((origin: Dataset, across: Measure, up: Measure, width: number, height: number) => {
    const home = extentOf(project(origin, across, up));
    const hasEqualUnits = !origin.targets && isComparable(home);
    const homeFrame = frameFor(home, width, height, hasEqualUnits);
    let frame = homeFrame;
    return (dataset: Dataset, xy: Float64Array): Frame => {
      if (dataset === origin) frame = homeFrame;
      else if (!covers(frame.extent, measure(xy))) {
        frame = frameFor(joined(home, measure(xy)), width, height, hasEqualUnits);
      }
      return frame;
    };
  });
  // Along f(x) every fit moves all the points, so the frame follows them. It has room for the boundary and its margins, and
  // gives a regression's predicted and actual values the same interval.
  const followFit = memoizeLast((xy: Float64Array, axis: "x" | "y", task: Task, width: number, height: number) => {
    const extent = extentOf(xy);
    const reach = task === "classification" ? 1.2 : 0;
    const room = task === "regression" ? { x: extent.y, y: extent.x } : { ...extent, [axis]: [-reach, reach] };
    return frameFor(joined(extent, room), width, height, false);
  });

  return (dataset, width, height) => {
    const { fit, pair, settings } = figure;
    const origin = originOf(dataset);
    const features = rank(origin);
    const hasFit = fit !== undefined && originOf(fit.dataset) === origin && dataset.X.rows > 0;
    const measures = choose(origin, features, settings.axes, hasFit);
    const decisionAxis = (["x", "y"] as const)[measures.indexOf(DECISION)] as "x" | "y" | undefined;
    const xy = projectRows(dataset, ...measures, decisionAxis && resultsOf(dataset, fit, pair).f);
    const frame = decisionAxis
      ? followFit(xy, decisionAxis, dataset.task, width, height)
      : stableFrame(origin, ...measures, width, height)(dataset, xy);
    return { dataset, width, height, measures, features, decisionAxis, frame, xy, pixels: toPixels(frame, xy) };
  };
}
