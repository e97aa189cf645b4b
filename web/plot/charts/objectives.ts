import type { Shape } from "../shapes.js";
import { chartFrame, framed, label, line, padded, pathThrough, type Chart } from "./chart.js";

/** The two objectives at some steps of the solver, which ascend. A hard margin's primal is infinite until it is met. */
export interface Course {
  readonly step: readonly number[];
  readonly primal: readonly number[];
  readonly dual: readonly number[];
}

/** Where the solver stands. */
export interface Standing {
  readonly step: number;
  readonly primal: number;
  readonly dual: number;
}

/** The names of the horizontal axis and of the two curves. */
export type ObjectiveNames = Readonly<Record<"step" | "primal" | "dual", string>>;

/** Early on the primal can be thousands of times the optimum, which sets the scale. The chart shows up to this many. */
const HIGHEST = 4;

/** The primal above and the dual below, closing in on the optimum. What lies after `now` is faint. Items are steps. */
export function objectivesChart(
  course: Course,
  optimum: number,
  now: Standing | undefined,
  names: ObjectiveNames,
  width: number,
  height: number,
): Chart {
  const last = Math.max(course.step.at(-1) ?? 0, now?.step ?? 0);
  const span = Math.max(5, last);
  const top = Math.max(1.5 * optimum, Math.min(HIGHEST * optimum, Math.max(...course.primal))) || 1;
  const across = { name: names.step, interval: padded([0, span], 0.03, 0.06) };
  const frame = chartFrame(width, height, across, { name: "", interval: padded([0, top], 0.05, 0.1) });
  const { box, x, y } = frame;

  const curves = (
    steps: readonly number[],
    primal: readonly number[],
    dual: readonly number[],
    opacity: number,
  ): Shape[] => {
    const upper = pathThrough(
      frame,
      steps,
      primal.map((value) => Math.min(value, 50 * top)),
    );
    const lower = pathThrough(frame, steps.toReversed(), dual.toReversed());
    return [
      { kind: "fill", path: upper + lower.replace("M", "L"), ink: "rule", opacity: 0.25 * opacity },
      line(upper, "bounded", 2, { opacity }),
      line(lower, "boundary", 2, { opacity }),
    ];
  };
  const inside = curves(course.step, course.primal, course.dual, now ? 0.25 : 1);
  if (now) {
    const done = course.step.filter((step) => step < now.step).length;
    const until = (name: keyof Course): number[] => [...course[name].slice(0, done), now[name]];
    const [atX, high, low] = [x(now.step), Math.max(box.top - 9, y(now.primal)), y(now.dual)];
    inside.push(
      ...curves(until("step"), until("primal"), until("dual"), 1),
      line(`M${atX},${high}V${low}`, "text", 1.5),
      line(`M${atX},${high}h0.01`, "bounded", 9),
      line(`M${atX},${low}h0.01`, "boundary", 8),
    );
  }
  const [primalEnd, dualEnd] = [course.primal, course.dual].map((values) => y(values.at(-1) ?? optimum));
  const labels = [
    label(names.primal, box.right - 8, Math.max(box.top + 13, primalEnd - 15), "right", "bounded"),
    label(names.dual, box.right - 8, dualEnd + (dualEnd > box.bottom - 26 ? -15 : 15), "right", "boundary"),
  ];
  return {
    shapes: framed(frame, inside, labels),
    pick: (atX) => Math.max(0, Math.min(last, Math.round((atX - x(0)) / (x(1) - x(0))))),
  };
}
