import type { Category } from "../../api/index.js";
import { boxPath, type Glyph, type Shape } from "../shapes.js";
import { placesOf, type Frame } from "../frame.js";
import { markScale } from "./crowding.js";
import type { Points } from "./points.js";

/** The square round a free support vector, on a halo that sets it off from a crowd. */
export function freeGlyph(scale = 1): Glyph {
  const r = 9 * scale;
  const path = boxPath({ left: -r, top: -r, right: r, bottom: r });
  const width = 0.3 + 1.4 * scale;
  return {
    strokes: [
      { kind: "stroke", path, ink: "paper", width: width + 2.5 * scale, opacity: 0.7 },
      { kind: "stroke", path, ink: "free", width },
    ],
    reach: r + 3,
  };
}

/** A square round each free support vector. A few among thousands of points stay large enough to find. */
export function freeVectors(frame: Frame, { xy, signs }: Points, categories: readonly Category[]): Shape[] {
  const places = placesOf(frame, xy, (row) => categories[row] === "free");
  const scale = Math.min(markScale(frame, places.length / 2), 2 * markScale(frame, signs.length));
  return [{ kind: "stamps", glyph: freeGlyph(scale), places }];
}
