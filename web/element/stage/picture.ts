/** Still pictures of a figure. They need no DOM. */
import { bars, clipped, LABEL_SIZE, plainText, stamps } from "../../plot/draw.js";
import { extentOf, frameIn, pixelsOf } from "../../plot/frame.js";
import { pointLayers } from "../../plot/layers.js";
import { shortened, textWidth, wrapped } from "../../plot/text-layout.js";
import { markScale } from "../../plot/marks/density.js";
import type { Picture, Shape } from "../../plot/shapes.js";
import { formulaText } from "../controls/formula.js";
import { isPlane } from "../../figure/data/dataset.js";
import type { Settings } from "../../figure/settings/settings.js";
import type { Figure } from "../../figure/state/figure.js";
import type { Fit } from "../../figure/state/fit.js";
import { WORDS as COMMON } from "../../figure/text/words/index.js";
import { explanation, viewNote } from "./scene/captions.js";
import { createComposer, layersOfFit, type Scene } from "./scene/compose.js";
import { focusShapes, visibleRow } from "./scene/focus.js";
import { createFraming } from "./scene/framing.js";
import { legendOf, type LegendEntry } from "./scene/legend-entries.js";
import { pointsOf } from "./scene/projection.js";
import { sampleFit, type Sampled } from "./scene/sampling.js";
import { rowResultsOf } from "./scene/row-results.js";

/** Bold letters are as wide as plain ones of this size. */
const BOLD_SIZE = 1.15 * LABEL_SIZE;
/** Pixels from one line of text to the next. */
const LINE = 17;
/** Pixels that the mark of a key takes before its name. */
const ICON = 30;
/** The least height of the plot, for which words give way. */
const MIN_PLOT = 110;

/** The plot with its legend, its formula and any warning, all within a size. It waits for the fit. */
export async function stagePicture(
  figure: Figure,
  width: number,
  height: number,
  legend: Settings["legend"] = figure.settings.legend,
): Promise<Picture> {
  if (figure.phase === "training" || figure.pinned.isBusy) await figure.settled();
  const { dataset, fit, pair, pinned } = figure;
  if (!dataset) throw new Error("The figure has no data, so it has no picture.", { cause: figure.data.failure });

  const [layOut, compose] = [createFraming(figure), createComposer(figure)];
  const sceneOf = async (plotHeight: number): Promise<Scene> => {
    const view = layOut(dataset, width, plotHeight);
    const sample = async (given: Fit | undefined, at: number): Promise<Sampled | undefined> =>
      given && isPlane(dataset) ? sampleFit({}, given, at, view.frame) : undefined;
    return compose(view, await sample(fit, pair), await sample(pinned.fit, 0));
  };
  // The words depend on the scene, and the room for the scene on the words.
  const draft = await sceneOf(Math.max(MIN_PLOT, 0.8 * height));
  const choices = [legend, legend === "none" ? legend : "short", "none"] as const;
  const below = choices.map((each) => footer(figure, draft, each)).find((each) => height - each.height >= MIN_PLOT);
  const plotHeight = height - (below?.height ?? 0);
  const scene = await sceneOf(plotHeight);
  const shapes: Shape[] = [
    ...scene.shapes,
    ...focusShapes(scene, visibleRow(scene, figure.settings.point)),
    ...warningBadge(figure, scene),
    { kind: "group", x: 0, y: plotHeight, shapes: below?.shapes ?? [] },
  ];
  return { width, height, shapes };
}

/** The regions, the boundary and small marks of the fit of a plane, with no axes. */
export async function thumbnail(fit: Fit, width: number, height: number, signal: AbortSignal): Promise<Picture> {
  const { dataset } = fit;
  const box = { left: 0, top: 0, right: width, bottom: height };
  const xy = pointsOf(dataset);
  const frame = frameIn(box, extentOf(xy), dataset.targets && false);
  const { surface } = await sampleFit({ signal }, fit, 0, frame);
  const { under, over } = layersOfFit(frame, fit, 0, surface);
  const points = {
    ...rowResultsOf(dataset, undefined, 0),
    classOf: dataset.classOf,
    classCount: dataset.classes.length,
  };
  const scale = Math.min(0.6, markScale(box, dataset.X.rows));
  const marks = pointLayers(box, { ...points, pixels: pixelsOf(frame, xy) }, scale);
  // Of the lines only the last, the boundary: at this size the grey band tells the margin well enough.
  return { width, height, shapes: [clipped(box, [...under, ...marks.under, ...over.slice(-1)])] };
}

function footer(figure: Figure, scene: Scene, legend: Settings["legend"]): Picture {
  const left = scene.width < 480 ? 0 : Math.floor(scene.frame.box.left) - 6;
  const width = scene.width - left;
  const shapes: Shape[] = [];
  let y = 2;
  const flow = (keys: readonly LegendEntry[], rowHeight: number): void => {
    let x = 0;
    for (const { strokes, name, count = "", rule } of keys) {
      const title = `${shortened(name, LABEL_SIZE, Math.min(300, width - ICON - 50))}${count && ` (${count})`}`;
      const size = ICON + Math.max(textWidth(title, LABEL_SIZE), textWidth(rule ?? "", LABEL_SIZE - 1));
      if (x > 0 && x + size > width) [x, y] = [0, y + rowHeight];
      const middle = y + rowHeight / 2;
      shapes.push(stamps({ strokes, reach: 15 }, [left + x + 13, middle]));
      shapes.push(plainText(title, left + x + ICON, rule ? middle - 7 : middle, "left", "boundary"));
      if (rule) shapes.push({ ...plainText(rule, left + x + ICON, middle + 8), size: LABEL_SIZE - 1 });
      x += size + 12;
    }
    if (keys.length > 0) y += rowHeight;
  };
  if (legend !== "none") {
    const { categories, others } = legendOf(figure, scene, legend === "full");
    flow(categories, 36);
    flow(others, 24);
  }
  for (const sentence of [formulaText(figure), viewNote(figure, scene), explanation(figure, scene)]) {
    for (const line of sentence ? wrapped(sentence, LABEL_SIZE, width - 6) : []) {
      y += LINE;
      shapes.push(plainText(line, left + 6, y - 5));
    }
  }
  return { width, height: y + 4, shapes };
}

function warningBadge({ language }: Figure, { fit, frame: { box } }: Scene): Shape[] {
  if (fit?.isFinal) return [];
  const lines = wrapped(
    COMMON[language].readouts[fit ? "unconverged" : "failed"],
    BOLD_SIZE,
    box.right - box.left - 30,
  );
  const left = box.right - 22 - Math.max(...lines.map((line) => textWidth(line, BOLD_SIZE)));
  const plate = { left, top: box.top + 6, right: box.right - 6, bottom: box.top + 12 + LINE * lines.length };
  return [
    bars([plate], "mistake"),
    ...lines.map((line, at) => ({
      ...plainText(line, left + 8, plate.top + 12 + LINE * at, "left", "boundary"),
      bold: true,
    })),
  ];
}
