import { circlePath, type Glyph } from "../shapes.js";

/** The disc behind a misclassified point. */
export function mistakeGlyph(scale = 1): Glyph {
  const r = 10 * scale;
  return { strokes: [{ kind: "stroke", path: circlePath(r), ink: "mistake", width: 1, filled: true }], reach: r + 1 };
}
