import { alphaAxis, type Multipliers } from "./alpha-axis.js";
import { chartFrame, framed, label, line, type Chart } from "./chart.js";
import { inkOf, markSize, withMarks, type PairRows } from "./pair-rows.js";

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
  const negatives = sign.reduce((count, y) => count + Number(y < 0), 0);
  const gap = Math.max(1, sign.length / 25);
  const next = [0, negatives + gap];
  const last = sign.length + gap - 1;
  const ticks = [
    [(negatives - 1) / 2, names.classes[0]],
    [(next[1] + last) / 2, names.classes[1]],
  ] as const;
  const up = alphaAxis(given);
  const frame = chartFrame(width, height, { name: names.axis, interval: [-gap, last + gap], ticks }, up);
  const { box, x, y } = frame;
  const spots = {
    x: given.alpha.map((_, item) => x(next[Number(sign[item] > 0)]++)),
    y: given.alpha.map((alpha) => y(alpha)),
  };

  const floor = y(0);
  const stems = [-1, 1].map((side) => {
    // A column of pixels shows only its tallest stem.
    const tips = new Map<number, number>();
    spots.y.forEach((tip, item) => {
      if (sign[item] !== side || tip === floor) return;
      const column = Math.round(spots.x[item]);
      if (tip < (tips.get(column) ?? floor)) tips.set(column, tip);
    });
    const path = [...tips].map(([column, tip]) => `M${column},${floor}V${tip}`).join("");
    return line(path, inkOf(rows, side), sign.length <= 100 ? 2 : 1, { opacity: 0.4 });
  });
  const level = (at: number): string => `M${box.left},${at}H${box.right}`;
  const ceiling = up.hasCeiling
    ? [
        line(level(y(given.ceiling)), "bounded", 1.5),
        label(names.ceiling, box.left + 8, y(given.ceiling) - 20, "left", "bounded"),
      ]
    : [label(names.noCeiling, box.left + 8, box.top + 13)];
  const shapes = framed(frame, [line(level(floor), "rule", 1), ...stems, ...ceiling]);
  const size = Math.min(markSize(sign.length), Math.max(0.42, (x(1) - x(0)) / 16));
  return withMarks(shapes, rows, spots, size, 0.1);
}
