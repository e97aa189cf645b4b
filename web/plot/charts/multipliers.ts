import { label, line } from "../draw.js";
import { horizontalPath, short } from "../paths.js";
import { alphaAxis, type Multipliers } from "./alpha-axis.js";
import { chartFrame, framed, type Chart } from "./chart.js";
import { countOf, inkOf, markSize, pixelsAlong, withMarks, type PairRows, type MarkPositions } from "./pair-rows.js";

/** The words of the chart. */
export interface MultiplierNames {
  readonly axis: string;
  readonly classes: readonly [negative: string, positive: string];
  readonly ceiling: string;
  /** In place of `ceiling` when that is off the chart. */
  readonly noCeiling: string;
}

/** A stem for each α, under the ceiling C. They stand by class and then by row, so none moves when the fit changes. */
export function multipliersChart(
  rows: PairRows,
  given: Multipliers,
  names: MultiplierNames,
  width: number,
  height: number,
): Chart {
  const { sign } = rows;
  const negatives = countOf(sign, -1);
  const gap = Math.max(1, sign.length / 25);
  const firstPositive = negatives + gap;
  const last = sign.length + gap - 1;
  const ticks = [
    [(negatives - 1) / 2, names.classes[0]],
    [(firstPositive + last) / 2, names.classes[1]],
  ] as const;
  const up = alphaAxis(given);
  const frame = chartFrame(width, height, { name: names.axis, interval: [-gap, last + gap], ticks }, up);
  const { box, x, y } = frame;
  const floor = y(0);
  const marks = {
    x: pixelsAlong(x, slotsOf(sign, firstPositive), [0, last]),
    y: pixelsAlong(y, given.alpha, up.interval),
  };
  const stems = [-1, 1].map((side) => {
    const tips = tallest(marks, sign, side, new Float64Array(Math.ceil(width)).fill(floor));
    const path = Array.from(tips, (tip, column) =>
      floor - tip > 0.01 ? `M${column},${short(floor)}V${short(tip)}` : "",
    ).join("");
    return line(path, inkOf(rows, side), sign.length <= 100 ? 2 : 1, { opacity: 0.4 });
  });
  // Each class has its own ceiling, over its own stems.
  const ends = [box.left, x(negatives - 0.5 + gap / 2), box.right];
  const ceilings = given.ceilings.map(([value], side) =>
    value <= (up.top ?? 0) ? horizontalPath({ ...box, left: ends[side], right: ends[side + 1] }, y(value)) : "",
  );
  const ceiling = [
    line(ceilings.join(""), "bounded", 1.5),
    up.top
      ? label(names.ceiling, box.left + 8, y(up.top) - 20, "left", "bounded")
      : label(names.noCeiling, box.left + 8, box.top + 13),
  ];
  const shapes = framed(frame, [line(horizontalPath(box, floor), "rule", 1), ...stems, ...ceiling]);
  const size = Math.min(markSize(sign.length), Math.max(0.42, (x(1) - x(0)) / 16));
  return withMarks(shapes, rows, marks, size, 0.1);
}

function slotsOf(sign: Int8Array, firstPositive: number): Float64Array {
  const slots = new Float64Array(sign.length);
  for (let item = 0, negative = 0, positive = firstPositive; item < sign.length; item++) {
    slots[item] = sign[item] > 0 ? positive++ : negative++;
  }
  return slots;
}

/** Raises the tip in each column of pixels to that of its tallest stem, which hides the others. */
function tallest({ x, y }: MarkPositions, sign: Int8Array, side: number, tips: Float64Array): Float64Array {
  for (let item = 0; item < sign.length; item++) {
    const column = Math.round(x[item]);
    if (sign[item] === side) tips[column] = Math.min(tips[column], y[item]);
  }
  return tips;
}
