/**
 * The rows of one class pair as the charts take them, and their marks, which are those of the plot. There may be 100,000
 * rows, so the charts go through them in small functions with plain loops, which are compiled soon and run fast.
 */
import type { Category, Task } from "../../api/index.js";
import { line, stamps } from "../draw.js";
import { boundedGlyph } from "../marks/bounded.js";
import { onePerCell } from "../marks/density.js";
import { freeGlyph } from "../marks/free.js";
import { classInk, pointGlyph } from "../marks/points.js";
import { ringGlyph } from "../marks/rings.js";
import { nearestIndex } from "../nearest.js";
import { dotPath } from "../paths.js";
import { clamped, intervalOf, type Interval } from "../scale.js";
import type { Glyph, Ink, Shape } from "../shapes.js";
import type { Chart } from "./chart.js";

/** Every list is in the same order, and a chart's items are indices into it. */
export interface PairRows {
  /** Left out, it is classification. */
  readonly task?: Task;
  /** Half the width of a regression's tube. */
  readonly epsilon?: number | undefined;
  /** y, which is 1 or −1. Outside classification it is always 1. */
  readonly sign: Int8Array;
  /** y·f; or the residual y − f of a regression; or the f of a one-class SVM. */
  readonly margin: Float64Array;
  /** The indices of the two classes among `classCount`, which choose their glyphs. */
  readonly classes: readonly [negative: number, positive: number];
  readonly classCount: number;
  /** The pocket algorithm has none. */
  readonly category?: readonly Category[];
  /** The items whose α the solver has just changed. */
  readonly changed: readonly number[];
}

/** The pixel of each item. One that is not drawn has a y of NaN. */
export interface MarkPositions {
  readonly x: Float64Array;
  readonly y: Float64Array;
}

/** How near the pointer must come to a mark, in pixels. */
const REACH = 24;
/** More rings than this would single nothing out. */
const MAX_RINGS = 24;
/** Of more marks than this, one that is within `CELL_SIZE` pixels of another of its kind is left out. */
const THIN_OUT_FROM = 2000;
const CELL_SIZE = 5;

/** The pixel of each value on a linear axis. One outside the interval is put at its end. */
export function pixelsAlong(
  scale: (value: number) => number,
  values: Float64Array | Int8Array,
  [low, high]: Interval,
): Float64Array {
  const origin = scale(low);
  const slope = (scale(high) - origin) / (high - low);
  const pixels = new Float64Array(values);
  for (let at = 0; at < pixels.length; at++) pixels[at] = origin + slope * (clamped(pixels[at], low, high) - low);
  return pixels;
}

/** 1 for each misclassified row, and 0 for the rest. Where f = 0 the negative class is predicted. */
export function mistakesOf({ sign, margin }: PairRows): Int8Array {
  const mistakes = new Int8Array(sign.length);
  for (let item = 0; item < sign.length; item++) {
    if (margin[item] < 0 || (margin[item] === 0 && sign[item] > 0)) mistakes[item] = 1;
  }
  return mistakes;
}

/** How often a value occurs. */
export function countOf(values: Int8Array, wanted: number): number {
  let count = 0;
  for (let at = 0; at < values.length; at++) count += Number(values[at] === wanted);
  return count;
}

/** The size of the marks, as a fraction of that in the plot, when so many share a chart. */
export function markSize(count: number): number {
  return count <= 60 ? 0.7 : count <= 400 ? 0.55 : 0.42;
}

/** The glyph of one of the two classes. */
export function classGlyph({ classes, classCount }: PairRows, sign: number, size: number, opacity = 1): Glyph {
  return pointGlyph(classes[Number(sign > 0)], classCount, size, opacity);
}

/** The colour of one of the two classes. */
export function inkOf({ classes, classCount }: PairRows, sign: number): Ink {
  return classInk(classes[Number(sign > 0)], classCount);
}

/** The glyph of each row's class. */
export function classMarks(
  rows: PairRows,
  marks: MarkPositions,
  size: number,
  opacity = 1,
  items = thinned(rows, marks),
): Shape[] {
  return [-1, 1].map((sign) =>
    stampsAt(
      classGlyph(rows, sign, size, opacity),
      marks,
      items.filter((item) => rows.sign[item] === sign),
    ),
  );
}

/** A chart with a mark for each row over `shapes`. `verticalWeight` is how much a vertical miss counts against a pointer. */
export function withMarks(
  shapes: readonly Shape[],
  rows: PairRows,
  marks: MarkPositions,
  size: number,
  verticalWeight = 1,
): Chart {
  const changed = rows.changed.length <= MAX_RINGS ? rows.changed : [];
  const items = thinned(rows, marks);
  const ofCategory = (category: Category): number[] => items.filter((item) => rows.category?.[item] === category);
  return {
    shapes: [
      ...shapes,
      stampsAt(boundedGlyph(size), marks, ofCategory("bounded")),
      ...classMarks(rows, marks, size, 1, items),
      stampsAt(freeGlyph(size), marks, ofCategory("free")),
      ...changed.flatMap((item) => highlighted(rows, marks, item, "changed")),
    ],
    pick: (x, y) => nearest(marks, x, y, verticalWeight),
    emphasise: (item) => highlighted(rows, marks, item, "focus"),
  };
}

/** One row's mark, set off from the others on a disc of the background. */
export function highlighted(rows: PairRows, marks: MarkPositions, item: number, why: "focus" | "changed"): Shape[] {
  const positions = [marks.x[item], marks.y[item]];
  if (Number.isNaN(positions[0] + positions[1])) return [];
  const category = rows.category?.[item];
  const glyphs = [
    { strokes: [line(dotPath(0, 0), "paper", 24, { opacity: 0.85 })], reach: 13 },
    ringGlyph(why, 0.6),
    classGlyph(rows, rows.sign[item], 0.7),
    ...(category === "free" ? [freeGlyph(0.7)] : category === "bounded" ? [boundedGlyph(0.7)] : []),
  ];
  return glyphs.map((glyph) => stamps(glyph, positions));
}

/** The item nearest to a pixel, if any is within reach. */
export function nearest(marks: MarkPositions, x: number, y: number, verticalWeight = 1): number | undefined {
  const squaredDistance = (item: number): number =>
    (marks.x[item] - x) ** 2 + (verticalWeight * (marks.y[item] - y)) ** 2;
  return nearestIndex(marks.x.length, squaredDistance, REACH ** 2);
}

/** The items that are worth drawing, so that the cost of painting is that of the area. */
function thinned({ sign, category }: PairRows, { x, y }: MarkPositions): number[] {
  const isFirst = x.length > THIN_OUT_FROM ? onePerCell(intervalOf(x)[1], intervalOf(y)[1], CELL_SIZE) : () => true;
  const items = [];
  for (let item = 0; item < x.length; item++) {
    const own = category?.[item];
    const kind = (sign[item] > 0 ? 3 : 0) + (own === "free" ? 1 : own === "bounded" ? 2 : 0);
    if (!Number.isNaN(y[item]) && isFirst(x[item], y[item], kind)) items.push(item);
  }
  return items;
}

function stampsAt(glyph: Glyph, { x, y }: MarkPositions, items: readonly number[]): Shape {
  return stamps(
    glyph,
    items.flatMap((item) => [x[item], y[item]]),
  );
}
