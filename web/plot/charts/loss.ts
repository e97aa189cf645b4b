import { range } from "../../core/lists.js";
import { line } from "../draw.js";
import { padded } from "../scale.js";
import type { Shape } from "../shapes.js";
import { chartFrame, framed, keyEntry, pathThrough, type AxisSpec, type Chart } from "./chart.js";
import { marginAxis, marginLines, type MarginAxis } from "./margin-axis.js";
import {
  classMarks,
  countOf,
  markSize,
  mistakesOf,
  nearest,
  pixelsAlong,
  highlighted,
  withMarks,
  type PairRows,
} from "./pair-rows.js";

/** The name of the vertical axis, and of each curve with its total: the SVM's own loss, and the one to compare it with. */
export interface LossNames {
  readonly axis: string;
  readonly own: string;
  readonly other: string;
}

/** The two losses, laid out. */
interface Losses {
  readonly up: Omit<AxisSpec, "name">;
  /** The places at which the SVM's own loss bends. */
  readonly corners: readonly number[];
  /** The other loss of each row, and the points of its curve. */
  readonly other: Float64Array | Int8Array;
  readonly otherCurve: readonly [xs: number[], ys: number[]];
}

/** The hinge max(0, 1 − y·f), or the tube's max(0, |y − f| − ε). */
function slackAt({ epsilon }: PairRows, margin: number): number {
  return Math.max(0, epsilon === undefined ? 1 - margin : Math.abs(margin) - epsilon);
}

/** What the rows cost: Σξ, and beside it how many are misclassified or, in a regression, Σ(y − f)². */
export function lossTotals(rows: PairRows): { slack: number; other: number } {
  let [slack, squares] = [0, 0];
  for (const margin of rows.margin) {
    slack += slackAt(rows, margin);
    squares += margin ** 2;
  }
  return { slack, other: rows.epsilon === undefined ? countOf(mistakesOf(rows), 1) : squares };
}

/**
 * The hinge beside the 0/1 count, or the tube's loss beside the squared one, with each row on both. A square is divided by
 * `unit`, which gives it the units of y. The pocket algorithm has only the count.
 */
export function lossChart(rows: PairRows, names: LossNames, unit: number, width: number, height: number): Chart {
  const across = marginAxis(rows);
  const losses = rows.epsilon === undefined ? hingeAndCount(rows, across) : tubeAndSquare(rows, across, unit);
  const frame = chartFrame(width, height, across, { ...losses.up, name: names.axis });
  const { box, x, y } = frame;
  const size = markSize(rows.sign.length);
  const positions = pixelsAlong(x, rows.margin, across.shown);
  const onOther = { x: positions, y: pixelsAlong(y, losses.other, losses.up.interval) };

  // The chart is empty above the rows that cost nothing: at its right, or in its middle for a tube.
  const keyEnd = rows.epsilon === undefined ? box.right : Math.min(box.right, x(0) + 100);
  const otherLine = (path: string): Shape => line(path, "text", 2);
  const other = [...marginLines(frame, rows), otherLine(pathThrough(frame, ...losses.otherCurve))];
  const otherKey = keyEntry(names.other, keyEnd, box.top + (rows.category ? 32 : 14), otherLine);
  if (!rows.category) return withMarks(framed(frame, other, otherKey), rows, onOther, size);

  const slackOf = (margin: number): number => slackAt(rows, margin);
  const highest = slackOf(across.shown[0]) || 1;
  const onOwn = { x: positions, y: pixelsAlong(y, rows.margin.map(slackOf), [0, highest]) };
  const ownLine = (path: string): Shape => line(path, "bounded", 6, { opacity: 0.35 });
  const corners = [across.interval[0], ...losses.corners, across.interval[1]];
  const own = ownLine(pathThrough(frame, corners, corners.map(slackOf)));
  const keys = [...keyEntry(names.own, keyEnd, box.top + 14, ownLine), ...otherKey];
  const shapes = framed(frame, [...other, own, ...classMarks(rows, onOther, 0.8 * size, 0.6)], keys);
  return {
    // Squares and triangles would bury the curve, and the category makes no difference to the loss.
    shapes: [...shapes, ...classMarks(rows, onOwn, 1.15 * size)],
    pick: (atX, atY) => nearest(onOwn, atX, atY) ?? nearest(onOther, atX, atY),
    emphasise: (item) => [
      line(`M${positions[item]},${y(0)}V${onOwn.y[item]}`, "boundary", 1.5),
      ...highlighted(rows, onOwn, item, "focus"),
    ],
  };
}

function hingeAndCount(rows: PairRows, { shown, interval: [left, right] }: MarginAxis): Losses {
  const top = rows.category ? 1 - shown[0] : 2;
  const ticks = range(rows.category ? top + 1 : 2).map((value) => [value, String(value)] as const);
  return {
    up: { interval: padded([0, top], 0.09), ticks },
    corners: [1],
    other: mistakesOf(rows),
    otherCurve: [
      [left, 0, 0, right],
      [1, 1, 0, 0],
    ],
  };
}

function tubeAndSquare({ margin, epsilon = 0 }: PairRows, { shown: [, end] }: MarginAxis, unit: number): Losses {
  const square = (residual: number): number => residual ** 2 / unit;
  const residuals = range(67).map((at) => (end * (at - 33)) / 30);
  return {
    up: { interval: padded([0, Math.max(end, square(end))], 0.09, 0.2) },
    corners: [-epsilon, epsilon],
    other: margin.map(square),
    otherCurve: [residuals, residuals.map(square)],
  };
}
