import type { Stroke } from "../shapes.js";

/** A path in the style of a margin line. */
export function marginStroke(path: string): Stroke {
  return { kind: "stroke", path, ink: "boundary", width: 1, dash: [4, 4], opacity: 0.7 };
}
