import { scaleLinear, type ScaleLinear } from "d3-scale";
import type { Box } from "./shapes.js";

/** The lowest and highest of some numbers. */
export type Interval = readonly [low: number, high: number];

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
  readonly x: ScaleLinear<number, number>;
  readonly y: ScaleLinear<number, number>;
}

const GUTTER = { left: 58, top: 1, right: 1, bottom: 42 };
/** Room round the outermost points, as a fraction of their span. */
const PADDING = 0.07;
/** Axes whose spans differ by more than this factor are taken to measure different things. */
const COMPARABLE = 3;

/** The interval of every `stride`-th value from `first` on. */
export function intervalOf(values: ArrayLike<number>, first = 0, stride = 1): Interval {
  let [low, high] = [Infinity, -Infinity];
  for (let at = first; at < values.length; at += stride) {
    low = Math.min(low, values[at]);
    high = Math.max(high, values[at]);
  }
  return [low, high];
}

/** The smallest rectangle that holds the points x₀, y₀, x₁, y₁ … */
export function extentOf(xy: ArrayLike<number>): Extent {
  return { x: intervalOf(xy, 0, 2), y: intervalOf(xy, 1, 2) };
}

/** Whether one rectangle holds all of another. */
export function covers(outer: Extent, inner: Extent): boolean {
  return (["x", "y"] as const).every((axis) => outer[axis][0] <= inner[axis][0] && inner[axis][1] <= outer[axis][1]);
}

/** Fits a rectangle of the plane into a picture, with equal units on both axes if their spans are comparable. */
export function frameFor(data: Extent, width: number, height: number): Frame {
  const box = { left: GUTTER.left, top: GUTTER.top, right: width - GUTTER.right, bottom: height - GUTTER.bottom };
  let [spanX, spanY] = [paddedSpan(data.x), paddedSpan(data.y)];
  if (Math.max(spanX / spanY, spanY / spanX) <= COMPARABLE) {
    const aspect = (box.right - box.left) / (box.bottom - box.top);
    [spanX, spanY] = [Math.max(spanX, spanY * aspect), Math.max(spanY, spanX / aspect)];
  }
  const extent = { x: widened(data.x, spanX), y: widened(data.y, spanY) };
  return {
    box,
    extent,
    x: scaleLinear(extent.x, [box.left, box.right]),
    y: scaleLinear(extent.y, [box.bottom, box.top]),
  };
}

/** The pixels of those of the points x₀, y₀, x₁, y₁ … whose rows pass a test. */
export function placesOf(frame: Frame, xy: Float64Array, wanted: (row: number) => boolean): number[] {
  const places = [];
  for (let row = 0; 2 * row < xy.length; row++) {
    if (wanted(row)) places.push(frame.x(xy[2 * row]), frame.y(xy[2 * row + 1]));
  }
  return places;
}

function paddedSpan([low, high]: Interval): number {
  return (high - low || Math.abs(high) || 1) * (1 + 2 * PADDING);
}

function widened([low, high]: Interval, span: number): Interval {
  const middle = (low + high) / 2;
  return [middle - span / 2, middle + span / 2];
}
