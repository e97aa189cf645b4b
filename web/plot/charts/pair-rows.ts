/** The rows of one class pair as the charts take them, and their marks, which are those of the plot. */
import type { Category } from "../../api/index.js";
import { boundedGlyph } from "../marks/bounded.js";
import { freeGlyph } from "../marks/free.js";
import { classInk, pointGlyph } from "../marks/points.js";
import { ringGlyph } from "../marks/rings.js";
import type { Glyph, Ink, Shape } from "../shapes.js";
import { line, type Chart } from "./chart.js";

/** Every list is in the same order, and a chart's items are places in it. */
export interface PairRows {
  /** y, which is 1 or −1. */
  readonly sign: Int8Array;
  /** y·f. */
  readonly margin: Float64Array;
  /** The places of the two classes among `classCount`, which choose their glyphs. */
  readonly classes: readonly [negative: number, positive: number];
  readonly classCount: number;
  /** The pocket algorithm has none. */
  readonly category?: readonly Category[];
  /** The items whose α the solver has just changed. */
  readonly changed: readonly number[];
}

/** The pixel of each item. One that is not drawn is at NaN. */
export interface Spots {
  readonly x: Float64Array;
  readonly y: Float64Array;
}

/** How near the pointer must come to a mark, in pixels. */
const REACH = 24;
/** More rings than this would single nothing out. */
const MOST_RINGS = 24;

/** Whether a row is misclassified. Where f = 0 the negative class is predicted. */
export function isMistake({ sign, margin }: PairRows, item: number): boolean {
  return margin[item] < 0 || (margin[item] === 0 && sign[item] > 0);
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
export function classMarks(rows: PairRows, spots: Spots, size: number, opacity = 1): Shape[] {
  return [-1, 1].map((sign) =>
    stamps(classGlyph(rows, sign, size, opacity), spots, (item) => rows.sign[item] === sign),
  );
}

/** A chart with a mark for each row over `shapes`. `upright` is how much a vertical miss counts against a pointer. */
export function withMarks(shapes: readonly Shape[], rows: PairRows, spots: Spots, size: number, upright = 1): Chart {
  const changed = rows.changed.length <= MOST_RINGS ? rows.changed : [];
  return {
    shapes: [
      ...shapes,
      stamps(boundedGlyph(size), spots, (item) => rows.category?.[item] === "bounded"),
      ...classMarks(rows, spots, size),
      stamps(freeGlyph(size), spots, (item) => rows.category?.[item] === "free"),
      ...changed.flatMap((item) => singledOut(rows, spots, item, "changed")),
    ],
    pick: (x, y) => nearest(spots, x, y, upright),
    emphasise: (item) => singledOut(rows, spots, item, "focus"),
  };
}

/** One row's mark, lifted out of the crowd on a disc of paper. */
export function singledOut(rows: PairRows, spots: Spots, item: number, why: "focus" | "changed"): Shape[] {
  const places = [spots.x[item], spots.y[item]];
  if (Number.isNaN(places[0] + places[1])) return [];
  const category = rows.category?.[item];
  const glyphs = [
    { strokes: [line("M0,0h0.01", "paper", 24, { opacity: 0.85 })], reach: 13 },
    ringGlyph(why, 0.6),
    classGlyph(rows, rows.sign[item], 0.7),
    ...(category === "free" ? [freeGlyph(0.7)] : category === "bounded" ? [boundedGlyph(0.7)] : []),
  ];
  return glyphs.map((glyph) => ({ kind: "stamps", glyph, places }));
}

/** The item nearest to a pixel, if any is within reach. */
export function nearest(spots: Spots, x: number, y: number, upright = 1): number | undefined {
  let found: number | undefined;
  for (let item = 0, least = REACH ** 2; item < spots.x.length; item++) {
    const distance = (spots.x[item] - x) ** 2 + (upright * (spots.y[item] - y)) ** 2;
    if (distance < least) [found, least] = [item, distance];
  }
  return found;
}

/** Of the marks that fall in one small cell only the first is drawn, so the cost of painting is that of the area. */
function stamps(glyph: Glyph, { x, y }: Spots, isWanted: (item: number) => boolean): Shape {
  const cell = x.length > 2000 ? 5 : 1;
  const taken = new Set<number>();
  const places = [];
  for (let item = 0; item < x.length; item++) {
    if (!isWanted(item)) continue;
    const key = Math.round(x[item] / cell) * 4096 + Math.round(y[item] / cell);
    if (Number.isNaN(key) || taken.has(key)) continue;
    taken.add(key);
    places.push(x[item], y[item]);
  }
  return { kind: "stamps", glyph, places };
}
