/** The inside of the plot, put together from its marks. */
import type { Category, Task } from "../api/index.js";
import { ringsPath } from "./contours.js";
import { fill, stamps } from "./draw.js";
import type { Frame } from "./frame.js";
import { boundaryStroke, pinnedStroke } from "./marks/boundary.js";
import { boundedGlyph } from "./marks/bounded.js";
import { MANY_POINTS, markScale, onePerCell } from "./marks/density.js";
import { freeGlyph } from "./marks/free.js";
import { marginStroke } from "./marks/margins.js";
import { mistakeGlyph } from "./marks/mistake.js";
import { pointGlyph } from "./marks/points.js";
import { marginBand, outlinesOf, tint, twoSides } from "./marks/regions.js";
import { boxPath } from "./paths.js";
import { clamped } from "./scale.js";
import type { Box, Shape, Stamps } from "./shapes.js";
import type { Surface } from "./surface.js";
import type { Pair } from "../core/vote.js";

/** Labelled points, and what a fit says of each. */
export interface Points {
  /** x₀, y₀, x₁, y₁ … A point that is not drawn is at NaN. */
  readonly pixels: Float64Array;
  readonly classOf: Int32Array;
  readonly classCount: number;
  /** A point outside the pair on show has none, nor has one that was added since the fit. */
  readonly categories: readonly (Category | undefined)[];
  readonly isWrong: Uint8Array;
}

/** Shapes that go under something, and shapes that go over it. */
export interface Layers {
  readonly under: readonly Shape[];
  readonly over: readonly Shape[];
}

/** How a surface is drawn. */
export interface SurfaceStyle {
  readonly task?: Task;
  readonly pair: Pair;
  readonly classCount: number;
  readonly hasMargin: boolean;
  readonly isFinal: boolean;
}

/** From this many points on, one that is within `CELL_SIZE` pixels of another of its kind is left out. */
const THIN_OUT_FROM = 5000;
const CELL_SIZE = 3;
/** Classes take turns in this many rounds, or else the last would bury the others. */
const ROUNDS = 4;

/**
 * The marks of the points, to go under and over the lines. The more crowded the plot, the further the non-SVs recede
 * behind the points that hold the boundary.
 */
export function pointLayers(box: Box, points: Points, scale = markScale(box, points.classOf.length)): Layers {
  const { pixels, classOf, classCount, categories, isWrong } = points;
  const count = classOf.length;
  const rounds = count >= THIN_OUT_FROM ? ROUNDS : 1;
  const [wrong, wrongAndBounded, bounded, free]: number[][] = [[], [], [], []];
  // The positions of each class: the non-SVs, and the rest in each round.
  const [nonSupport, support] = [1, rounds].map((times) =>
    Array.from({ length: times * classCount }, (): number[] => []),
  );
  const isFirst = count >= THIN_OUT_FROM ? onePerCell(box.right, box.bottom, CELL_SIZE) : () => true;
  const hasCategories = categories.some(Boolean);
  for (let row = 0; row < count; row++) {
    const x = pixels[2 * row];
    const y = pixels[2 * row + 1];
    if (Number.isNaN(x + y)) continue;
    const category = categories[row];
    const isNonSupport = hasCategories && category !== "free" && category !== "bounded";
    if (category === "free") free.push(x, y);
    // The kinds of mark, for `onePerCell`, are the triangle, the patch, and then the classes.
    if (category === "bounded" && isFirst(x, y, 0)) bounded.push(x, y);
    if (isWrong[row] && isFirst(x, y, 1)) (category === "bounded" ? wrongAndBounded : wrong).push(x, y);
    if (!isFirst(x, y, 2 + (classOf[row] % 30))) continue;
    (isNonSupport
      ? nonSupport[classOf[row]]
      : support[Math.floor((rounds * row) / count) * classCount + classOf[row]]
    ).push(x, y);
  }
  const classes = (lists: number[][], opacity: number): Stamps[] =>
    lists.map((positions, at) => stamps(pointGlyph(at % classCount, classCount, scale, opacity), positions));
  const fading = count > MANY_POINTS ? Math.min(1, 0.2 + scale) : 1;
  // A few squares among thousands of points stay large enough to find.
  const freeScale = count > MANY_POINTS ? Math.min(markScale(box, 5 * free.length), 1.6 * scale) : scale;
  return {
    under: [
      stamps(mistakeGlyph(false, scale), wrong),
      stamps(mistakeGlyph(true, scale), wrongAndBounded),
      stamps(boundedGlyph(scale, fading), bounded),
      ...classes(nonSupport, fading),
      ...classes(support, 1),
    ],
    over: [stamps(freeGlyph(freeScale), free)],
  };
}

/** The regions, to go under the points, and the boundary and the margins, to go over them. */
export function surfaceLayers(
  frame: Frame,
  surface: Surface,
  { task = "classification", pair, classCount, hasMargin, isFinal }: SurfaceStyle,
): Layers {
  const { box } = frame;
  const outlines = outlinesOf(frame, surface);
  const width = clamped((box.right - box.left) / 110, 1.5, 3);
  const margins = hasMargin ? [marginStroke(outlines.lowerMargin + outlines.upperMargin)] : [];
  const lines = [...margins, boundaryStroke(outlines.boundary, isFinal, width)];
  if (task !== "classification") {
    const inside = task === "regression" ? outlines.lowerMargin + outlines.upperMargin : outlines.boundary;
    return { under: [fill(inside, "positive-region")], over: lines };
  }
  if (classCount <= 2) return { under: twoSides(frame, outlines, hasMargin), over: lines };
  if (!surface.regions) {
    const sides = [
      tint(boxPath(box) + outlines.boundary, pair.negative, classCount),
      tint(outlines.boundary, pair.positive, classCount),
    ];
    return { under: [...sides, ...marginBand(outlines)], over: lines };
  }
  // Where a third class wins, the pair's lines decide nothing, so they are faint.
  const forPair = (shapes: Shape[]): Shape => ({ kind: "clip", path: outlines.pairRegion, shapes });
  return {
    under: [
      ...outlines.regions.map((path, classIndex) => tint(path, classIndex, classCount)),
      forPair(marginBand(outlines)),
    ],
    over: [
      ...margins.map((line) => ({ ...line, opacity: 0.2 })),
      { ...boundaryStroke(outlines.regions.join(""), isFinal, width / 2.5), ink: "text" },
      forPair(lines),
    ],
  };
}

/** The boundary of a pinned fit. */
export function pinnedLine(frame: Frame, { boundary, regions }: Surface, isFinal: boolean): Shape {
  const stroke = pinnedStroke(ringsPath(regions?.flat() ?? boundary, frame), isFinal);
  // A border of two regions is drawn twice, and two sets of dashes would fill each other's gaps.
  return regions ? { ...stroke, width: 1.5, dash: [], opacity: 0.6 } : stroke;
}
