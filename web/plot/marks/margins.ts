import type { Frame } from "../frame.js";
import type { Shape, Stroke } from "../shapes.js";
import { ringsPath, type Surface } from "../surface.js";

/** A path in the style of a margin line. */
export function marginStroke(path: string): Stroke {
  return { kind: "stroke", path, ink: "boundary", width: 1, dash: [4, 4], opacity: 0.7 };
}

/** The lines f = −1 and f = 1. */
export function margins(frame: Frame, surface: Surface): Shape[] {
  return [surface.lowerMargin, surface.upperMargin].map((rings) => marginStroke(ringsPath(rings, frame)));
}
