import type { Frame } from "../../../plot/frame.js";
import type { Segment } from "../../../plot/marks/slack.js";
import type { Fit } from "../../../figure/state/fit.js";

/** In the data's plane, the shortest step that raises f by 1. */
export type UnitStep = readonly [x: number, y: number];

/** Pixels beyond which a segment is out of any picture. */
const LONGEST = 1e4;
/** Pixels. The length of w is in the inverse units of the axes, so the arrow shows only its direction. */
const ARROW_LENGTH = 56;

/**
 * The unit step of a linear fit of two features. It is w / ‖w‖² among the scaled features, where margins are measured. Each
 * of those is its own feature times some k, and f rises along that feature at the rate k·w, which tells k.
 */
export function linearUnitStep(fit: Fit, pair: number, { extent: { x, y } }: Frame): UnitStep | undefined {
  const w = fit.solutions.at(pair)?.w;
  if (!w) return undefined;
  const f = fit.decide({ data: Float64Array.of(x[0], y[0], x[1], y[0], x[0], y[1]), rows: 3, cols: 2 });
  const [alongX, alongY] = [x, y].map(([low, high], axis) => {
    const rate = (f[(axis + 1) * fit.pairs.length + pair] - f[pair]) / (high - low);
    return rate ? w[axis] ** 2 / (w[0] ** 2 + w[1] ** 2) / rate : 0;
  });
  return alongX || alongY ? [alongX, alongY] : undefined;
}

/** An arrow along w, from the point of the boundary that the unit step reaches from the middle of the plot. */
export function normalArrow(fit: Fit, pair: number, frame: Frame, step: UnitStep): Segment {
  const { left, top, right, bottom } = frame.box;
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const f = fit.decide({ data: Float64Array.of(frame.x.invert(x), frame.y.invert(y)), rows: 1, cols: 2 })[pair];
  const [, , footX, footY] = segmentFrom(frame, x, y, step, -f);
  const [, , endX, endY] = segmentFrom(frame, x, y, step, 1);
  const stretch = ARROW_LENGTH / Math.hypot(endX - x, endY - y);
  return [footX, footY, footX + stretch * (endX - x), footY + stretch * (endY - y)];
}

/** From a pixel to where f is higher by `rise`. */
export function segmentFrom(frame: Frame, x: number, y: number, [alongX, alongY]: UnitStep, rise: number): Segment {
  const dx = frame.x(frame.x.invert(x) + rise * alongX) - x;
  const dy = frame.y(frame.y.invert(y) + rise * alongY) - y;
  const kept = Math.min(1, LONGEST / Math.hypot(dx, dy));
  return [x, y, x + kept * dx, y + kept * dy];
}
