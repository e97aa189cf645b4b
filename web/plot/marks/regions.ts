import type { Frame } from "../frame.js";
import { boxPath, type Shape } from "../shapes.js";
import { ringsPath, type Surface } from "../surface.js";

/** The side of each class, greyed inside the margin. Each level of f is painted over the one below. */
export function regions(frame: Frame, surface: Surface): Shape[] {
  return [
    { kind: "fill", ink: "negative-region", path: boxPath(frame.box) },
    { kind: "fill", ink: "negative-margin", path: ringsPath(surface.lowerMargin, frame) },
    { kind: "fill", ink: "positive-margin", path: ringsPath(surface.boundary, frame) },
    { kind: "fill", ink: "positive-region", path: ringsPath(surface.upperMargin, frame) },
  ];
}
