import type { Frame } from "../frame.js";
import type { Shape, Stroke } from "../shapes.js";
import { ringsPath, type Surface } from "../surface.js";

/** A path in the style of the boundary, which is dotted until the solver has converged. */
export function boundaryStroke(path: string, converged: boolean): Stroke {
  return { kind: "stroke", path, ink: "boundary", width: 3, dash: converged ? [] : [0.1, 7] };
}

/** The line f = 0. */
export function boundary(frame: Frame, surface: Surface, converged: boolean): Shape[] {
  return [boundaryStroke(ringsPath(surface.boundary, frame), converged)];
}
