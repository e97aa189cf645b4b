import { verticalAxis } from "./marks/axes.js";
import { intervalOf, linearScale, type Interval, type Scale } from "./scale.js";
import type { Box } from "./shapes.js";

/** A rectangle of the data's plane. */
export interface Extent {
  readonly x: Interval;
  readonly y: Interval;
}

/** Where the data's plane lies in a picture. */
export interface Frame {
  /** The part of the picture inside the axes. */
  readonly box: Box;
  /** The part of the plane that the box shows. */
  readonly extent: Extent;
  readonly x: Scale;
  readonly y: Scale;
}

/** Room round the outermost points, as a fraction of their span. */
const PADDING = 0.07;
/** Axes whose spans differ by more than this factor are taken to measure different things. */
const COMPARABLE = 3;

/** The smallest rectangle that holds the points x₀, y₀, x₁, y₁ … */
export function extentOf(xy: ArrayLike<number>): Extent {
  return { x: intervalOf(xy, 0, 2), y: intervalOf(xy, 1, 2) };
}

/** The smallest rectangle that holds two others. */
export function joined(a: Extent, b: Extent): Extent {
  const join = (axis: "x" | "y"): Interval => [Math.min(a[axis][0], b[axis][0]), Math.max(a[axis][1], b[axis][1])];
  return { x: join("x"), y: join("y") };
}

/** Whether one rectangle holds all of another. */
export function covers(outer: Extent, inner: Extent): boolean {
  return (["x", "y"] as const).every((axis) => outer[axis][0] <= inner[axis][0] && inner[axis][1] <= outer[axis][1]);
}

/** Whether the two sides of a rectangle seem to be in the same units. */
export function isComparable({ x, y }: Extent): boolean {
  const ratio = paddedSpan(x) / paddedSpan(y);
  return Math.max(ratio, 1 / ratio) <= COMPARABLE;
}

/** Fits a rectangle of the plane into a picture, leaving room for the axes. */
export function frameFor(data: Extent, width: number, height: number, hasEqualUnits = isComparable(data)): Frame {
  // Half a pixel in, a rule covers whole pixels.
  const box = { left: 58.5, top: 0.5, right: width - 0.5, bottom: height - 38.5 };
  // The labels of a first try say how much room the vertical axis needs.
  const { ticks } = verticalAxis(box, frameIn(box, data, hasEqualUnits).y);
  const letters = Math.max(3, ...ticks.map(({ text }) => text.replace(".", "").length));
  return frameIn({ ...box, left: 20.5 + 7 * letters }, data, hasEqualUnits);
}

/** Fits a rectangle of the plane into a box. */
export function frameIn(box: Box, data: Extent, hasEqualUnits = isComparable(data)): Frame {
  let [spanX, spanY] = [paddedSpan(data.x), paddedSpan(data.y)];
  if (hasEqualUnits) {
    const aspect = (box.right - box.left) / (box.bottom - box.top);
    [spanX, spanY] = [Math.max(spanX, spanY * aspect), Math.max(spanY, spanX / aspect)];
  }
  const extent = { x: widened(data.x, spanX), y: widened(data.y, spanY) };
  return {
    box,
    extent,
    x: linearScale(extent.x, [box.left, box.right]),
    y: linearScale(extent.y, [box.bottom, box.top]),
  };
}

/** The pixels of the points x₀, y₀, x₁, y₁ … */
export function pixelsOf({ x, y }: Frame, xy: ArrayLike<number>): Float64Array {
  const pixels = new Float64Array(xy.length);
  for (let at = 0; at < xy.length; at += 2) {
    pixels[at] = x(xy[at]);
    pixels[at + 1] = y(xy[at + 1]);
  }
  return pixels;
}

/** A spread that is lost in the rounding of the values counts as none. */
function paddedSpan([low, high]: Interval): number {
  const size = Math.abs(high);
  return (high - low > 1e-13 * size ? high - low : size || 1) * (1 + 2 * PADDING);
}

function widened([low, high]: Interval, span: number): Interval {
  const middle = (low + high) / 2;
  return [middle - span / 2, middle + span / 2];
}
