import { line } from "../draw.js";
import { circlePath } from "../paths.js";
import type { Glyph } from "../shapes.js";
import { boundedGlyph } from "./bounded.js";

/** The patch behind a misclassified point. At an SVM's optimum that is a bounded SV, whose triangle the patch fills. */
export function mistakeGlyph(isBounded: boolean, scale = 1): Glyph {
  const { strokes, reach } = boundedGlyph(scale);
  const path = isBounded ? strokes[0].path : circlePath(9.5 * scale);
  return { strokes: [line(path, "mistake", 1, { filled: true })], reach };
}
