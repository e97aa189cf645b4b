/** The axis of y·f, or of what takes its place in another task, which several charts share. */
import { range } from "../../core/lists.js";
import { bars, line } from "../draw.js";
import { marginStroke } from "../marks/margins.js";
import { verticalPath } from "../paths.js";
import { clamped, intervalOf, padded, type Interval } from "../scale.js";
import type { Shape } from "../shapes.js";
import type { AxisSpec, ChartFrame } from "./chart.js";
import type { PairRows } from "./pair-rows.js";

/** An axis of y·f. */
export interface MarginAxis extends AxisSpec {
  /** The values that are told apart. The rest are drawn at its ends, whose ticks then say so. */
  readonly shown: Interval;
}

/** The farthest that is shown on the wrong side. Any more, and 0 and 1 could not be told apart. */
const LOWEST = -12;

/** Its ends are whole numbers, so that it stands still while a point is dragged. Pocket's f has no scale, only a sign. */
export function marginAxis({ task, epsilon, margin, category }: PairRows, highest = 5): MarginAxis {
  const [least, most] = intervalOf(margin);
  if (epsilon !== undefined || task === "one-class") {
    // These have the scale of the data, so the ends have one digit instead.
    const reach = Math.max(-least, most, 2 * (epsilon ?? 0)) || 1;
    const step = 10 ** Math.floor(Math.log10(reach));
    const end = step * Math.ceil(reach / step);
    return {
      name: epsilon === undefined ? "f(x)" : "y − f(x)",
      shown: [-end, end],
      interval: padded([-end, end], 0.05),
    };
  }
  if (!category) {
    const reach = Math.max(-least, most) || 1;
    const shown = [Math.min(least, -reach / 2), Math.max(most, reach / 2)] as const;
    return { name: "y·f(x)", shown, interval: padded(shown, 0.05), ticks: [[0, "0"]] };
  }
  const low = clamped(Math.floor(least), LOWEST, -2);
  const high = clamped(Math.ceil(most), 3, highest);
  const textOf = (value: number): string =>
    (value === low && least < low ? "≤" : value === high && most > high ? "≥" : "") + String(value).replace("-", "−");
  const cutEnds = [...(least < low ? [low] : []), ...(most > high ? [high] : [])];
  const step = high - low > 10 ? 2 : 1;
  const between = range(high - low + 1)
    .map((at) => low + at)
    .filter((value) => value % step === 0);
  return {
    name: "y·f(x)",
    shown: [low, high],
    interval: padded([low, high], 0.05, 0.07),
    ticks: [0, 1, ...cutEnds, ...between].map((value) => [value, textOf(value)]),
  };
}

/** Where the free SVs lie: at y·f = 1, at |y − f| = ε, or at f = 0. */
export function edgeOf({ task, epsilon }: Pick<PairRows, "task" | "epsilon">): number {
  return epsilon ?? Number(task !== "one-class");
}

/** As in the plot: a line at 0, and the greyed margin or tube up to each dashed edge. */
export function marginLines({ box, x }: ChartFrame, rows: PairRows): Shape[] {
  const boundary = line(verticalPath(box, x(0)), "boundary", 1, { opacity: 0.7 });
  if (!rows.category) return [boundary];
  const [left, right] = [x(-(rows.epsilon ?? 0)), x(edgeOf(rows))];
  const edges = verticalPath(box, right) + (rows.epsilon ? verticalPath(box, left) : "");
  return [bars([{ ...box, left, right }], "rule", 0.2), boundary, marginStroke(edges)];
}
