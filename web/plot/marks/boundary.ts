import { line } from "../draw.js";
import type { Stroke } from "../shapes.js";

/** A path in the style of the boundary, which is dotted until the solver has converged. */
export function boundaryStroke(path: string, isFinal: boolean, width = 3): Stroke {
  return line(path, "boundary", width, { dash: isFinal ? [] : [0.1, 2.4 * width] });
}

/** A path in the style of a pinned boundary. */
export function pinnedStroke(path: string, isFinal: boolean): Stroke {
  return line(path, "pinned", 2.5, { dash: isFinal ? [9, 6] : [0.1, 6], opacity: 0.85 });
}
