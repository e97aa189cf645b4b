import { line } from "../draw.js";
import type { Stroke } from "../shapes.js";

/** A path in the style of a margin line. */
export function marginStroke(path: string): Stroke {
  return line(path, "boundary", 1, { dash: [4, 4], opacity: 0.7 });
}
