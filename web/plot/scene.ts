import type { Category } from "../api/index.js";
import type { Frame } from "./frame.js";
import { axes, type AxisNames } from "./marks/axes.js";
import { boundary } from "./marks/boundary.js";
import { boundedVectors } from "./marks/bounded.js";
import { freeVectors } from "./marks/free.js";
import { margins } from "./marks/margins.js";
import { points, type Points } from "./marks/points.js";
import { regions } from "./marks/regions.js";
import { boxPath, type Shape } from "./shapes.js";
import type { Surface } from "./surface.js";

/** What a fit adds to the points. */
export interface DrawnFit {
  /** By row. A point added since the fit has none. */
  readonly categories: readonly Category[];
  readonly surface: Surface;
  readonly converged: boolean;
}

/** The whole picture, from the back to the front. */
export function scene(frame: Frame, data: Points, names: AxisNames, fit?: DrawnFit): Shape[] {
  const shapes: Shape[] = fit
    ? [
        ...regions(frame, fit.surface),
        ...boundedVectors(frame, data, fit.categories),
        ...points(frame, data, fit.categories),
        ...margins(frame, fit.surface),
        ...boundary(frame, fit.surface, fit.converged),
        ...freeVectors(frame, data, fit.categories),
      ]
    : [{ kind: "fill", ink: "paper", path: boxPath(frame.box) }, ...points(frame, data, [])];
  return [{ kind: "clip", box: frame.box, shapes }, ...axes(frame, names)];
}
