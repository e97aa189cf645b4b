import { line } from "../draw.js";
import { short } from "../paths.js";
import type { Glyph } from "../shapes.js";

/** The triangle round a bounded support vector. */
export function boundedGlyph(scale = 1, opacity = 1): Glyph {
  const [r, half, base] = [14, 7 * Math.sqrt(3), 7].map((length) => short(length * scale));
  const path = `M0,${-r}L${half},${base}H${-half}Z`;
  return { strokes: [line(path, "bounded", 0.2 + 1.3 * scale, { opacity })], reach: r + 1 };
}
