import type { Category } from "../../api/index.js";
import { placesOf, type Frame } from "../frame.js";
import type { Glyph, Shape } from "../shapes.js";
import { markScale } from "./crowding.js";
import type { Points } from "./points.js";

/** The triangle round a bounded support vector. */
export function boundedGlyph(scale = 1): Glyph {
  const r = 14 * scale;
  const half = (r * Math.sqrt(3)) / 2;
  const path = `M0,${-r}L${half},${r / 2}H${-half}Z`;
  return { strokes: [{ kind: "stroke", path, ink: "bounded", width: 0.2 + 1.3 * scale }], reach: r + 1 };
}

/** A triangle round each bounded support vector. */
export function boundedVectors(frame: Frame, { xy, signs }: Points, categories: readonly Category[]): Shape[] {
  const places = placesOf(frame, xy, (row) => categories[row] === "bounded");
  return [{ kind: "stamps", glyph: boundedGlyph(markScale(frame, signs.length)), places }];
}
