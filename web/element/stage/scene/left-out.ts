/** The points that the pinned fit had and that have been removed since. */
import { gatherRows } from "../../../core/matrix.js";
import { stamps } from "../../../plot/draw.js";
import { pixelsOf, type Frame } from "../../../plot/frame.js";
import { mistakeGlyph } from "../../../plot/marks/mistake.js";
import { pointGlyph } from "../../../plot/marks/points.js";
import { ringGlyph } from "../../../plot/marks/rings.js";
import type { Shape } from "../../../plot/shapes.js";
import type { Dataset } from "../../../figure/data/dataset.js";
import { sortedIndexOf, type Fit } from "../../../figure/state/fit.js";
import { winners } from "../../../figure/state/predictions.js";
import { pointsOf } from "./projection.js";

/** A point that is left out of the live fit. */
export interface LeftOut {
  readonly at: Float64Array;
  readonly class: number;
  /** Whether the live fit misclassifies it. */
  readonly isWrong: boolean;
  /** It is ringed if it is the only one or is misclassified, and faint otherwise. */
  readonly isRinged: boolean;
}

/** More faint points than this would tell nothing. */
const MAX_LEFT_OUT = 200;

/** Those of the pinned fit's points, `before`, that the live dataset lacks. */
export function leftOutOf(dataset: Dataset, before: Dataset, fit: Fit | undefined): LeftOut[] {
  if (before.X.rows - dataset.X.rows > MAX_LEFT_OUT) return [];
  const rows = [...before.ids.keys()]
    .filter((row) => sortedIndexOf(dataset.ids, before.ids[row]) < 0)
    .slice(0, MAX_LEFT_OUT);
  const predicted = fit && rows.length > 0 ? winners(fit, fit.decide(gatherRows(before.X, rows))) : undefined;
  const points = pointsOf(before);
  return rows.map((row, at) => {
    const isWrong = predicted !== undefined && predicted[at] !== before.classOf[row];
    return {
      at: points.subarray(2 * row, 2 * row + 2),
      class: before.classOf[row],
      isWrong,
      isRinged: isWrong || rows.length === 1,
    };
  });
}

/** The marks of one such point. */
export function leftOutShapes(point: LeftOut, frame: Frame, classCount: number, scale: number): Shape[] {
  const glyphs = [
    ...(point.isWrong ? [mistakeGlyph(false, scale)] : []),
    ...(point.isRinged ? [ringGlyph("left-out", scale)] : []),
    pointGlyph(point.class, classCount, scale, point.isRinged ? 1 : 0.25),
  ];
  return glyphs.map((glyph) => stamps(glyph, [...pixelsOf(frame, point.at)]));
}
