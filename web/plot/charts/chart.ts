/** What every small chart is made of: a frame with two axes, and lines, bars and labels in it. */
import { bars, clipped, label, LABEL_SIZE } from "../draw.js";
import { textWidth } from "../text-layout.js";
import { axisOf, drawAxes, TICK_SIZE, type Axis } from "../marks/axes.js";
import { clamped, decimal, linearScale, type Interval } from "../scale.js";
import type { Box, Shape } from "../shapes.js";

/** A drawn chart. Its items, such as rows or steps, are known by whole numbers. */
export interface Chart {
  readonly shapes: readonly Shape[];
  /** The item at a pixel. */
  pick?(x: number, y: number): number | undefined;
  /** The value of the horizontal axis that a click or a drag at a pixel chooses. */
  valueAt?(x: number): number;
  /** What to draw over the chart to single out an item. */
  emphasise?(item: number): Shape[];
}

/** What an axis is to show, before it is laid out. */
export interface AxisSpec {
  readonly name: string;
  readonly interval: Interval;
  /** A logarithmic axis has ticks at powers of ten. */
  readonly isLog?: boolean;
  /** In place of the usual ticks. The earlier of two that would collide is kept. */
  readonly ticks?: readonly (readonly [value: number, text: string])[];
}

/** From values to pixels. */
export interface ChartFrame {
  readonly box: Box;
  readonly x: (value: number) => number;
  readonly y: (value: number) => number;
  readonly axes: readonly Shape[];
}

/** The height that suits a chart of some width. The rule for `.chart` in the panels' CSS says the same. */
export function chartHeight(width: number): number {
  return Math.round(Math.max(210, Math.min(300, width / 2)));
}

/** Lays two axes out in a picture. */
export function chartFrame(width: number, height: number, across: AxisSpec, up: AxisSpec): ChartFrame {
  // Ticks of up to two digits all get the same room, so that the box stands still.
  const tickRoom = Math.max(14, ...(up.ticks ?? [[0, "00000"]]).map(([, text]) => textWidth(text, TICK_SIZE)));
  const left = up.ticks?.length === 0 ? 1 : Math.round(tickRoom) + (up.name ? 24 : 10);
  const box = { left, top: 1, right: width - 1, bottom: height - 40 };
  const [x, horizontal] = layOut(across, box.left, box.right, (text) => textWidth(text, TICK_SIZE) + 4);
  const [y, vertical] = layOut(up, box.bottom, box.top, () => 14);
  return { box, x, y, axes: drawAxes(box, horizontal, vertical) };
}

/** Path data through the points (xs[i], ys[i]), broken where a value is not finite. */
export function pathThrough({ x, y }: ChartFrame, xs: readonly number[], ys: readonly number[]): string {
  const isDrawn = (at: number): boolean => Number.isFinite(xs[at] + ys[at]);
  return xs
    .map((value, at) => (isDrawn(at) ? `${isDrawn(at - 1) ? "L" : "M"}${pixel(x(value))},${pixel(y(ys[at]))}` : ""))
    .join("");
}

/** The shapes of a chart: `inside` is cut off at the axes, and `above` is not. */
export function framed({ box, axes }: ChartFrame, inside: readonly Shape[], above: readonly Shape[] = []): Shape[] {
  return [bars([box], "paper"), clipped(box, inside), ...axes, ...above];
}

/** A line of a key, which ends at `right`: a name, and a sample of its curve. It hides the lines that would cross it. */
export function keyEntry(name: string, right: number, level: number, stroke: (path: string) => Shape): Shape[] {
  const box = { left: right - 39 - textWidth(name, LABEL_SIZE), right: right - 6, top: level - 9, bottom: level + 9 };
  return [bars([box], "paper"), label(name, right - 36, level, "right"), stroke(`M${right - 29},${level}h20`)];
}

/** Short, and near enough for a painter, which may drop a path that strays far off its canvas. */
function pixel(value: number): number {
  return Math.round(10 * clamped(value, -1e5, 1e5)) / 10;
}

function layOut(
  { name, interval, isLog, ticks }: AxisSpec,
  from: number,
  to: number,
  sizeOf: (text: string) => number,
): [toPixel: (value: number) => number, axis: Axis] {
  const [low, high] = isLog ? interval.map(Math.log10) : interval;
  const scale = linearScale([low, high], [from, to]);
  const toPixel = isLog ? (value: number) => scale(Math.log10(value)) : scale;
  const named = ticks ?? (isLog ? powersOfTen(low, high) : undefined);
  if (!named) return [toPixel, axisOf(scale, name, Math.abs(to - from) / (to > from ? 70 : 45))];
  const kept: Axis["ticks"][number][] = [];
  for (const [value, text] of named) {
    const at = toPixel(value);
    const isClear = kept.every((other) => 2 * Math.abs(other.at - at) >= sizeOf(text) + sizeOf(other.text));
    if (isClear && value >= interval[0] && value <= interval[1]) kept.push({ at, text });
  }
  return [toPixel, { name, ticks: kept }];
}

function powersOfTen(low: number, high: number): [number, string][] {
  return Array.from({ length: Math.floor(high) - Math.ceil(low) + 1 }, (_, at) => {
    const power = Math.ceil(low) + at;
    const value = decimal(1, power);
    return [value, Math.abs(power) < 4 ? String(value) : `1e${power}`.replace("-", "−")];
  });
}
