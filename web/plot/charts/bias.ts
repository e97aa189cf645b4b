import type { Solution } from "../../api/index.js";
import { intervalOf } from "../frame.js";
import type { Shape } from "../shapes.js";
import { bars, chartFrame, framed, label, line, padded, type Chart, type ChartFrame } from "./chart.js";
import { markSize, withMarks, type PairRows } from "./pair-rows.js";

/** What each row says of b: that it is at least (1), exactly (0) or at most (−1) some value. */
export interface BiasClaims {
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
  readonly claim: (item: number) => string;
}

/** The farthest from b that a bound is shown. The margin is 2 wide. */
const FARTHEST = 6;
/** The chart closes in on an interval until that is a visible part of it. */
const MOST_INTERVALS = 12;

/**
 * The value is the b that puts a row on its margin: y − Σ αyK = b + y(1 − y·f). A free SV must be there. A non-SV must
 * have y·f ≥ 1 and a bounded SV y·f ≤ 1, and raising b raises y·f for the positive class and lowers it for the other.
 */
export function biasClaims(sign: Int8Array, { margin, category, bias, biasInterval }: Solution): BiasClaims {
  return {
    value: margin.map((yf, item) => bias + sign[item] * (1 - yf)),
    relation: sign.map((y, item) => (category[item] === "free" ? 0 : category[item] === "non-sv" ? y : -y)),
    bias,
    biasInterval,
  };
}

/** Each bound is a bar over the values that it rules out. With the tightest lowest, they make a funnel down to b. */
export function biasChart(rows: PairRows, claims: BiasClaims, names: BiasNames, width: number, height: number): Chart {
  const { value, relation, bias, biasInterval } = claims;
  const [least, most] = intervalOf(value);
  const leeway = biasInterval[1] - biasInterval[0];
  const spread = Math.min(FARTHEST, Math.max(bias - least, most - bias, 0.5));
  const reach = Math.max(0.7 * leeway, leeway > 1e-9 ? Math.min(spread, MOST_INTERVALS * leeway) : spread);
  const across = { name: "b", interval: padded([bias - reach, bias + reach], 0.06) };
  const frame = chartFrame(width, height, across, { name: "", interval: [-0.08, 1.22], ticks: [] });
  const { box, x, y } = frame;

  const isShown = (at: number): boolean => Math.abs(at - bias) <= 1.02 * reach;
  const keyOf = (item: number): number => (relation[item] > 0 ? -value[item] : value[item]);
  const keys: number[][] = [[], [], []];
  value.forEach((at, item) => isShown(at) && keys[relation[item] + 1].push(keyOf(item)));
  const sorted = keys.map((some) => Float64Array.from(some).sort());
  const levels = Math.max(4, ...sorted.map(({ length }) => length));
  const rankers = sorted.map(rankerOf);
  const spots = {
    x: value.map((at) => (isShown(at) ? x(at) : NaN)),
    y: value.map((at, item) => {
      // Free SVs have no order, and would trade places by their rounding errors.
      const rank = !isShown(at) ? NaN : rankers[relation[item] + 1](relation[item] ? keyOf(item) : -Infinity);
      return y((rank + 0.5) / (relation[item] ? levels : Math.max(sorted[1].length, Math.min(levels, 8))));
    }),
  };

  const inside = [
    ruledOut(frame, sorted[2], levels, 1),
    ruledOut(frame, sorted[0], levels, -1),
    bars([{ ...box, top: y(1.04), left: x(biasInterval[0]), right: x(biasInterval[1]) }], "bounded", 0.3),
    line(`M${x(bias)},${y(1.04)}V${box.bottom}`, "boundary", 1.5),
    label(names.tooLow, box.left + 8, box.top + 13),
    label(names.bias, x(bias), box.top + 13, "center", "boundary"),
    label(names.tooHigh, box.right - 8, box.top + 13, "right"),
  ];
  const size = Math.min(markSize(rows.sign.length), Math.max(0.5, (y(0) - y(1)) / levels / 12));
  const chart = withMarks(framed(frame, inside), rows, spots, size);
  const emphasise = (item: number): Shape[] => {
    const side = value[item] < bias ? 1 : -1;
    const [atX, atY] = isShown(value[item]) ? [spots.x[item], spots.y[item]] : [side > 0 ? box.left : box.right, y(1)];
    const claim = label(names.claim(item), atX + 18 * side, atY, side > 0 ? "left" : "right", "boundary");
    return [...(chart.emphasise?.(item) ?? []), claim];
  };
  return { ...chart, emphasise };
}

/** Gives each of some keys its place among them, and equal keys the places that follow. */
function rankerOf(sorted: Float64Array): (key: number) => number {
  const ties = new Int32Array(sorted.length);
  return (key) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < key) low = middle + 1;
      else high = middle;
    }
    return low + ties[low]++;
  };
}

/** The bars of one side, from the edge of the chart to each bound. Those thinner than a pixel are merged. */
function ruledOut({ box, x, y }: ChartFrame, keys: Float64Array, levels: number, relation: 1 | -1): Shape {
  const thickness = (y(0) - y(1)) / levels;
  const stride = Math.ceil(1 / thickness);
  const gap = thickness > 4 ? 0.75 : 0;
  const boxes = [];
  for (let rank = 0; rank < keys.length; rank += stride) {
    const [left, right] = relation > 0 ? [box.left, x(-keys[rank])] : [x(keys[rank]), box.right];
    boxes.push({ left, right, top: y((rank + stride) / levels) + gap, bottom: y(rank / levels) - gap });
  }
  return bars(boxes, "rule", 0.4);
}
