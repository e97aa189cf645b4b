import { clipped, line, stamps } from "../../../plot/draw.js";
import { MANY_POINTS } from "../../../plot/marks/density.js";
import { pointGlyph } from "../../../plot/marks/points.js";
import { ringGlyph } from "../../../plot/marks/rings.js";
import { labelledSlack } from "../../../plot/marks/slack.js";
import { circlePath } from "../../../plot/paths.js";
import type { Glyph, Shape } from "../../../plot/shapes.js";
import { sortedIndexOf } from "../../../figure/state/fit.js";
import { rounded } from "../../../figure/text/numbers.js";
import { slackInk, slackOf, type Scene } from "./compose.js";

/** Among many points, it hides the neighbours of the point in focus. */
const DISC: Glyph = { strokes: [line(circlePath(9), "paper", 1, { filled: true })], reach: 11 };

/** The row of an id, if it is in the picture. */
export function visibleRow({ dataset, pixels }: Scene, id: number | undefined): number | undefined {
  const row = sortedIndexOf(dataset.ids, id ?? -1);
  return Number.isNaN(pixels[2 * row] + pixels[2 * row + 1]) ? undefined : row;
}

/** What singles out a row: a ring, and its slack with a label. */
export function focusShapes(scene: Scene, row: number | undefined): Shape[] {
  if (row === undefined) return [];
  const { frame, pixels, dataset, scale, rowResults } = scene;
  const [classIndex, classCount] = [dataset.classOf[row], dataset.classes.length];
  const segment = slackOf(scene, row);
  const label = `ξ = ${rounded(rowResults.slack[row], 3)}`;
  const slack = segment ? labelledSlack(frame.box, segment, slackInk(dataset, classIndex), label) : [];
  const glyphs = [
    ringGlyph("focus", scale),
    ...(dataset.X.rows > MANY_POINTS ? [DISC, pointGlyph(classIndex, classCount)] : []),
  ];
  return [...glyphs.map((glyph) => stamps(glyph, [pixels[2 * row], pixels[2 * row + 1]])), clipped(frame.box, slack)];
}
