import { fill, label, line } from "../draw.js";
import { dotPath } from "../paths.js";
import { clamped, padded } from "../scale.js";
import type { Shape } from "../shapes.js";
import { chartFrame, framed, pathThrough, type AxisSpec, type Chart } from "./chart.js";

/** The two objectives at one step. A hard margin's primal is infinite until the margin is met. */
export interface Objectives {
  readonly step: number;
  readonly primal: number;
  readonly dual: number;
}

/** Some steps of a run, in order. */
export type ObjectiveHistory = readonly Objectives[];

/** The names of the horizontal axis and of the two curves. */
export type ObjectiveNames = Readonly<Record<keyof Objectives, string>>;

/** At a large C the primal starts at more than this many times the optimum, and only a logarithmic axis shows both. */
const LINEAR_RANGE = 8;

/** The primal above and the dual below, closing in on the optimum. What lies after `now` is faint. Its values are steps. */
export function objectivesChart(
  history: ObjectiveHistory,
  optimum: number,
  now: Objectives | undefined,
  names: ObjectiveNames,
  width: number,
  height: number,
): Chart {
  const end = history.at(-1) ?? { step: 0, primal: optimum, dual: optimum };
  const up = objectiveAxis(history, optimum);
  const across = { name: names.step, interval: padded([0, Math.max(5, end.step)], 0.03, 0.06) };
  const frame = chartFrame(width, height, across, up);
  const { box, x, y } = frame;
  const [floor, top] = up.interval;
  const visible = (value: number): number => clamped(value, floor, 50 * top);

  const curves = (some: ObjectiveHistory, opacity: number): Shape[] => {
    const pathOf = (samples: ObjectiveHistory, name: keyof Objectives): string =>
      pathThrough(
        frame,
        samples.map(({ step }) => step),
        samples.map((sample) => visible(sample[name])),
      );
    const [upper, lower] = [pathOf(some, "primal"), pathOf(some.toReversed(), "dual")];
    return [
      fill(upper + lower.replace("M", "L"), "rule", 0.25 * opacity),
      line(upper, "bounded", 2, { opacity }),
      line(lower, "boundary", 2, { opacity }),
    ];
  };
  const inside = curves(history, now ? 0.25 : 1);
  if (now) {
    const [atX, high, low] = [x(now.step), y(visible(now.primal)), y(visible(now.dual))];
    inside.push(
      ...curves([...history.filter(({ step }) => step < now.step), now], 1),
      line(`M${atX},${high}V${low}`, "text", 1.5),
      line(dotPath(atX, high), "bounded", 9),
      line(dotPath(atX, low), "boundary", 8),
    );
  }
  const labels = [
    history.at(0)?.primal === Infinity
      ? label(`↑ ${names.primal} = ∞`, box.left + 8, box.top + 13, "left", "bounded")
      : label(names.primal, box.right - 8, Math.max(box.top + 13, y(visible(end.primal)) - 15), "right", "bounded"),
    label(names.dual, box.right - 8, Math.min(box.bottom - 13, y(visible(end.dual)) + 15), "right", "boundary"),
  ];
  return {
    shapes: framed(frame, inside, labels),
    valueAt: (atX) => clamped(Math.round((atX - x(0)) / (x(1) - x(0))), 0, end.step),
  };
}

function objectiveAxis(history: ObjectiveHistory, optimum: number): AxisSpec {
  const highest = Math.max(1.5 * optimum, ...history.map(({ primal }) => primal).filter(Number.isFinite)) || 1;
  return optimum > 0 && highest > LINEAR_RANGE * optimum
    ? { name: "", interval: [optimum / 15, highest * (highest / optimum) ** 0.1], isLog: true }
    : { name: "", interval: padded([0, highest], 0.05, 0.1) };
}
