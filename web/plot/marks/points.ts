import type { Category } from "../../api/index.js";
import { placesOf, type Frame } from "../frame.js";
import type { Glyph, Shape } from "../shapes.js";
import { markScale } from "./crowding.js";

/** The class of a point: 1 is the positive one. */
export type Sign = 1 | -1;

/** Labelled points of the plane. */
export interface Points {
  /** x₀, y₀, x₁, y₁ … */
  readonly xy: Float64Array;
  readonly signs: readonly Sign[];
}

/** A circle for the positive class and a cross for the negative one. */
export function pointGlyph(sign: Sign, scale = 1, opacity = 1): Glyph {
  const [r, arm] = [4.2 * scale, 3.7 * scale];
  const circle = `M${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0Z`;
  const cross = `M${-arm},${-arm}L${arm},${arm}M${-arm},${arm}L${arm},${-arm}`;
  const [path, ink] = sign > 0 ? [circle, "positive" as const] : [cross, "negative" as const];
  return { strokes: [{ kind: "stroke", path, ink, width: 0.3 + 1.7 * scale, opacity }], reach: r + 2 };
}

/** Every point. The more crowded the plot, the further the non-SVs recede behind the points that hold the boundary. */
export function points(frame: Frame, { xy, signs }: Points, categories: readonly Category[]): Shape[] {
  const scale = markScale(frame, signs.length);
  return [true, false].flatMap((idle) =>
    ([-1, 1] as const).map((sign): Shape => ({
      kind: "stamps",
      glyph: pointGlyph(sign, scale, idle ? scale : 1),
      places: placesOf(frame, xy, (row) => signs[row] === sign && (categories[row] === "non-sv") === idle),
    })),
  );
}
