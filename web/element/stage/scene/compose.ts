/** All that the plot shows of a figure, as shapes. It knows nothing of the DOM. */
import { SvmError } from "../../../api/index.js";
import { bars, clipped, stamps } from "../../../plot/draw.js";
import type { Frame } from "../../../plot/frame.js";
import { pinnedLine, pointLayers, surfaceLayers, type Layers } from "../../../plot/layers.js";
import { labelledArrow } from "../../../plot/marks/arrow.js";
import { axes } from "../../../plot/marks/axes.js";
import { MANY_POINTS, markScale } from "../../../plot/marks/density.js";
import { classInk } from "../../../plot/marks/points.js";
import { ringGlyph, type Ring } from "../../../plot/marks/rings.js";
import { slackStroke, type Segment } from "../../../plot/marks/slack.js";
import type { Ink, Shape } from "../../../plot/shapes.js";
import { surfaceAlong, surfaceOfCurve, type Surface } from "../../../plot/surface.js";
import { isPlane, originOf, type Dataset } from "../../../figure/data/dataset.js";
import type { Figure } from "../../../figure/state/figure.js";
import { sortedIndexOf, type Fit } from "../../../figure/state/fit.js";
import { memoizeLast } from "../../../figure/base/memoize.js";
import { WORDS } from "../words/index.js";
import type { View } from "./framing.js";
import { leftOutOf, leftOutShapes, type LeftOut } from "./left-out.js";
import type { Measure } from "./projection.js";
import type { Sampled } from "./sampling.js";
import { linearUnitStep, normalArrow, segmentFrom, type UnitStep } from "./slack.js";
import { rowResultsOf, type RowResults } from "./row-results.js";

/** A view, with what is drawn in it. */
export interface Scene extends View {
  /** The fit that is drawn. It lags behind the figure's until its surface is ready, so the marks agree with the lines. */
  readonly fit: Fit | undefined;
  readonly pair: number;
  readonly surface: Surface | undefined;
  readonly pinnedFit: Fit | undefined;
  readonly leftOut: readonly LeftOut[];
  readonly rowResults: RowResults;
  /** The rows that a hard margin cannot separate. */
  readonly conflicts: readonly number[];
  /** The size of the marks. */
  readonly scale: number;
  /** Present where slack is a length in the view. */
  readonly unitStep: UnitStep | undefined;
  /** Whether each violation has its segment. */
  readonly showsSlack: boolean;
  /** Whether w has its arrow. */
  readonly showsW: boolean;
  readonly shapes: readonly Shape[];
}

/** A scene before its shapes are made. */
type SceneData = Omit<Scene, "shapes" | "showsSlack" | "showsW">;

/** More rings than this would tell nothing. */
const MAX_RINGS = 200;
/** The unit steps of a view that has f itself as an axis. */
const UNIT_STEPS = { x: [1, 0], y: [0, 1] } as const;

/** What to call an axis. */
export function measureName(
  { language }: Figure,
  { featureNames, targets, targetName }: Dataset,
  measure: Measure,
): string {
  const { row, decision, predicted } = WORDS[language].view;
  if (typeof measure === "number") return featureNames[measure];
  return measure === "y" ? targetName : measure === "row" ? row : targets ? predicted : decision;
}

/** The colour of the slack of a class. That of a regression is red, as in the lecture. */
export function slackInk({ targets, classes }: Dataset, classIndex: number): Ink {
  return targets ? "negative" : classInk(classIndex, classes.length);
}

/** From a row to its own margin or to the tube, if it has slack and that is a length in the view. */
export function slackOf(
  { frame, pixels, unitStep, rowResults, dataset, fit, pair }: SceneData,
  row: number,
): Segment | undefined {
  if (!unitStep || !(rowResults.slack[row] > 0)) return undefined;
  const { targets, classOf } = dataset;
  const sign = (targets ? targets[row] < rowResults.f[row] : classOf[row] === fit?.pairs[pair].positive) ? 1 : -1;
  return segmentFrom(frame, pixels[2 * row], pixels[2 * row + 1], unitStep, sign * rowResults.slack[row]);
}

/**
 * Makes the function that composes a figure's scenes, each from the pieces of the last that still hold good. A view of
 * two features needs the fit and the pinned fit sampled.
 */
export function createComposer(figure: Figure): (view: View, sampled?: Sampled, pinned?: Sampled) => Scene {
  const resultsOf = memoizeLast(rowResultsOf);
  const [along, unitStepOf] = [memoizeLast(straightSurface), memoizeLast(unitStepIn)];
  const marksOf = memoizeLast((frame: Frame, pixels: Float64Array, dataset: Dataset, rowResults: RowResults) =>
    pointLayers(frame.box, { pixels, ...rowResults, classOf: dataset.classOf, classCount: dataset.classes.length }),
  );
  const linesOf = memoizeLast(layersOfFit);

  return (view, sampled, pinned) => {
    const { dataset, frame, pixels, decisionAxis, measures } = view;
    const ofTheseRows = (given: Sampled | undefined): Sampled | undefined =>
      given && originOf(given.fit.dataset) === originOf(dataset) ? given : undefined;
    // A plane shows the last fit that was sampled. Any other view needs no sampling, and shows the latest.
    const drawn =
      figure.fit &&
      (isPlane(dataset)
        ? sampled
        : {
            fit: figure.fit,
            pair: figure.pair,
            surface: decisionAxis && along(decisionAxis, frame, figure.fit.options.epsilon),
          });
    const { fit, pair = 0, surface } = ofTheseRows(drawn) ?? {};
    const pinnedFit = ofTheseRows(pinned);
    const { failure } = figure.fitter;
    const rowResults = resultsOf(dataset, fit, pair);
    const hasSlack = fit?.solutions.length && surface && !surface.flat;
    const parts: SceneData = {
      ...view,
      fit,
      pair,
      surface,
      pinnedFit: pinnedFit?.fit,
      leftOut: pinnedFit?.surface ? leftOutOf(dataset, pinnedFit.fit.dataset, fit) : [],
      rowResults,
      conflicts: (failure instanceof SvmError && failure.notice?.code !== "indefiniteKernel" && failure.rows) || [],
      scale: markScale(frame.box, dataset.X.rows),
      unitStep: hasSlack ? unitStepOf(fit, pair, frame, decisionAxis) : undefined,
    };
    const { unitStep } = parts;
    const showsSlack = !!unitStep && (!!dataset.targets || !decisionAxis) && dataset.X.rows <= MANY_POINTS;
    const showsW = !!unitStep && !dataset.targets && !decisionAxis && figure.settings.readouts.includes("w");

    const marks = marksOf(frame, pixels, dataset, rowResults);
    const lines = linesOf(frame, fit, pair, surface);
    const rings = (why: Ring, rows: readonly number[]): Shape =>
      stamps(
        ringGlyph(why, parts.scale),
        rows.length > MAX_RINGS ? [] : rows.flatMap((row) => (row < 0 ? [] : [pixels[2 * row], pixels[2 * row + 1]])),
      );
    const rowOf = (id: number): number => sortedIndexOf(dataset.ids, id);
    const inside = [
      ...lines.under,
      ...(pinnedFit?.surface ? [pinnedLine(frame, pinnedFit.surface, pinnedFit.fit.isFinal)] : []),
      ...parts.leftOut.flatMap((point) => leftOutShapes(point, frame, dataset.classes.length, parts.scale)),
      ...(showsSlack ? slackSegments(parts) : []),
      ...marks.under,
      ...lines.over,
      ...marks.over,
      ...(showsW && fit ? labelledArrow(normalArrow(fit, pair, frame, unitStep), "w") : []),
      rings("highlight", figure.settings.highlight.map(rowOf)),
      rings("conflict", parts.conflicts),
      rings("changed", fit?.changedRows?.map((row) => rowOf(fit.dataset.ids[row])) ?? []),
    ];
    const names = [measureName(figure, dataset, measures[0]), measureName(figure, dataset, measures[1])] as const;
    return { ...parts, showsSlack, showsW, shapes: [clipped(frame.box, inside), ...axes(frame, names)] };
  };
}

/** The paper, with the regions and the lines of a fit if there is one. */
export function layersOfFit(frame: Frame, fit: Fit | undefined, pair: number, surface: Surface | undefined): Layers {
  const paper = bars([frame.box], "paper");
  if (!fit || !surface) return { under: [paper], over: [] };
  const { task, classes } = fit.dataset;
  const hasMargin = fit.solutions.length > 0 && task !== "one-class";
  const look = { task, pair: fit.pairs[pair], classCount: classes.length, hasMargin, isFinal: fit.isFinal };
  const { under, over } = surfaceLayers(frame, surface, look);
  return { under: classes.length > 2 || task !== "classification" ? [paper, ...under] : under, over };
}

/** The surface where f is an axis. A regression has its targets on the other, so its curve is the diagonal. */
function straightSurface(axis: "x" | "y", frame: Frame, epsilon: number | undefined): Surface {
  return epsilon === undefined ? surfaceAlong(axis, frame) : surfaceOfCurve((f) => f, epsilon, frame);
}

/** The slack of a regression is measured along its targets. */
function unitStepIn(fit: Fit, pair: number, frame: Frame, decisionAxis: View["decisionAxis"]): UnitStep | undefined {
  const axis = fit.dataset.targets ? "y" : decisionAxis;
  return axis ? UNIT_STEPS[axis] : linearUnitStep(fit, pair, frame);
}

function slackSegments(scene: SceneData): Shape[] {
  const { classes, classOf } = scene.dataset;
  const segments = classes.map((): Segment[] => []);
  classOf.forEach((classIndex, row) => {
    const segment = slackOf(scene, row);
    if (segment) segments[classIndex].push(segment);
  });
  return segments.map((each, classIndex) => slackStroke(each, slackInk(scene.dataset, classIndex), 1.4 * scene.scale));
}
