import type { Solution } from "../../api/index.js";
import { bars, label, line } from "../draw.js";
import { intervalOf, padded } from "../scale.js";
import type { Shape } from "../shapes.js";
import { chartFrame, framed, type Chart, type ChartFrame } from "./chart.js";
import { markSize, pixelsAlong, withMarks, type PairRows } from "./pair-rows.js";

/** What each row says of b: that it is at least (1), exactly (0) or at most (−1) some value. */
export interface BiasConstraints {
  readonly value: Float64Array;
  readonly relation: Int8Array;
  readonly bias: number;
  readonly biasInterval: Solution["biasInterval"];
}

/** The words of the chart. */
export interface BiasNames {
  readonly tooLow: string;
  readonly tooHigh: string;
  readonly bias: string;
  readonly constraint: (item: number) => string;
}

/** The farthest from b that a bound is shown. The margin is 2 wide. */
const FARTHEST = 6;
/** The chart closes in on an interval until that is a visible part of it. */
const MAX_INTERVALS = 12;

/**
 * The value is the b that puts a row on its margin: y − Σ αyK = b + y(1 − y·f). A free SV must be there. A non-SV must
 * have y·f ≥ 1 and a bounded SV y·f ≤ 1, and raising b raises y·f for the positive class and lowers it for the other.
 */
export function biasConstraints(
  sign: Int8Array,
  { margin, category, bias, biasInterval }: Omit<Solution, "classes">,
): BiasConstraints {
  const [value, relation] = [new Float64Array(sign.length), new Int8Array(sign.length)];
  for (let item = 0; item < sign.length; item++) {
    value[item] = bias + sign[item] * (1 - margin[item]);
    if (category[item] !== "free") relation[item] = category[item] === "non-sv" ? sign[item] : -sign[item];
  }
  return { value, relation, bias, biasInterval };
}

/** Each bound is a bar over the values that it rules out. With the tightest lowest, they make a funnel down to b. */
export function biasChart(
  rows: PairRows,
  constraints: BiasConstraints,
  names: BiasNames,
  width: number,
  height: number,
): Chart {
  const { value, relation, bias, biasInterval } = constraints;
  const [least, most] = intervalOf(value);
  const intervalWidth = biasInterval[1] - biasInterval[0];
  const spread = Math.min(FARTHEST, Math.max(bias - least, most - bias, 0.5));
  const reach = Math.max(
    0.7 * intervalWidth,
    intervalWidth > 1e-9 ? Math.min(spread, MAX_INTERVALS * intervalWidth) : spread,
  );
  const across = { name: "b", interval: padded([bias - reach, bias + reach], 0.06) };
  const frame = chartFrame(width, height, across, { name: "", interval: [-0.08, 1.22], ticks: [] });
  const { box, x, y } = frame;

  const pixels = pixelsAlong(x, value, across.interval);
  // A mark at the very edge would be cut, and one beyond it is not drawn.
  const buckets = bucketsOf(pixels, relation, box.left + 4, box.right - 4, Math.ceil(width));
  const [upper, free, lower] = [-1, 0, 1].map((wanted) => inOrder(buckets, relation, wanted, Math.ceil(width)));
  // Each of the three is a stack with a mark to a level. A few free SVs are spread over more of the height.
  const levels = Math.max(4, upper.length, free.length, lower.length);
  const marks = { x: pixels, y: new Float64Array(value.length).fill(NaN) };
  for (const items of [upper, free, lower]) {
    const share = items === free ? Math.max(free.length, Math.min(levels, 8)) : levels;
    stack(items, y(0), (y(1) - y(0)) / share, marks.y);
  }

  const inside = [
    ruledOut(frame, pixels, lower, levels, 1),
    ruledOut(frame, pixels, upper, levels, -1),
    bars([{ ...box, top: y(1.04), left: x(biasInterval[0]), right: x(biasInterval[1]) }], "bounded", 0.3),
    line(`M${x(bias)},${y(1.04)}V${box.bottom}`, "boundary", 1.5),
    label(names.tooLow, box.left + 8, box.top + 13),
    label(names.bias, x(bias), box.top + 13, "center", "boundary"),
    label(names.tooHigh, box.right - 8, box.top + 13, "right"),
  ];
  const size = Math.min(markSize(rows.sign.length), Math.max(0.5, (y(0) - y(1)) / levels / 12));
  const chart = withMarks(framed(frame, inside), rows, marks, size);
  const emphasise = (item: number): Shape[] => {
    const side = value[item] < bias ? 1 : -1;
    const [atX, atY] = buckets[item] >= 0 ? [marks.x[item], marks.y[item]] : [side > 0 ? box.left : box.right, y(1)];
    const constraint = label(names.constraint(item), atX + 18 * side, atY, side > 0 ? "left" : "right", "boundary");
    return [...(chart.emphasise?.(item) ?? []), constraint];
  };
  return { ...chart, emphasise };
}

/**
 * How loose each bound is, in whole pixels, or −1 if it is not between `left` and `right`. Free SVs all get 0, or they
 * would trade places by their rounding errors.
 */
function bucketsOf(pixels: Float64Array, relation: Int8Array, left: number, right: number, width: number): Int32Array {
  const buckets = new Int32Array(pixels.length);
  for (let item = 0; item < pixels.length; item++) {
    const at = pixels[item];
    buckets[item] = at < left || at > right ? -1 : relation[item] > 0 ? width - at : relation[item] < 0 ? at : 0;
  }
  return buckets;
}

/** The items of one relation that have a bucket, in the order of those: a counting sort. */
function inOrder(buckets: Int32Array, relation: Int8Array, wanted: number, width: number): Int32Array {
  const starts = new Int32Array(width + 2);
  for (let item = 0; item < buckets.length; item++) {
    if (relation[item] === wanted && buckets[item] >= 0) starts[buckets[item] + 1]++;
  }
  for (let bucket = 0; bucket <= width; bucket++) starts[bucket + 1] += starts[bucket];
  const items = new Int32Array(starts[width + 1]);
  for (let item = 0; item < buckets.length; item++) {
    if (relation[item] === wanted && buckets[item] >= 0) items[starts[buckets[item]]++] = item;
  }
  return items;
}

function stack(items: Int32Array, base: number, step: number, heights: Float64Array): void {
  for (let rank = 0; rank < items.length; rank++) heights[items[rank]] = base + (rank + 0.5) * step;
}

/** The bars of one side, from the edge of the chart to each bound. Those thinner than a pixel are merged. */
function ruledOut(
  { box, y }: ChartFrame,
  pixels: Float64Array,
  items: Int32Array,
  levels: number,
  relation: 1 | -1,
): Shape {
  const thickness = (y(0) - y(1)) / levels;
  const stride = Math.ceil(1 / thickness);
  const gap = thickness > 4 ? 0.75 : 0;
  const boxes = [];
  for (let rank = 0; rank < items.length; rank += stride) {
    const [left, right] = relation > 0 ? [box.left, pixels[items[rank]]] : [pixels[items[rank]], box.right];
    boxes.push({ left, right, top: y((rank + stride) / levels) + gap, bottom: y(rank / levels) - gap });
  }
  return bars(boxes, "rule", 0.4);
}
