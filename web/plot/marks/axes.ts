import type { ScaleLinear } from "d3-scale";
import type { Frame } from "../frame.js";
import { boxPath, type Shape } from "../shapes.js";

/** The names of the horizontal and the vertical axis. */
export type AxisNames = readonly [x: string, y: string];

const TICK = 4;
const TICK_SIZE = 11;
const NAME_SIZE = 13;

/** The box, its ticks, and the names of the two axes. */
export function axes({ box, x, y }: Frame, [xName, yName]: AxisNames): Shape[] {
  const { left, top, right, bottom } = box;
  // A label too near the picture's edge would be cut.
  const across = ticksOf(x, (right - left) / 80).filter(({ at }) => at < right - 16);
  const down = ticksOf(y, (bottom - top) / 70).filter(({ at }) => at > top + 6);
  const ticks = [
    ...across.map(({ at }) => `M${at},${bottom}v${TICK}`),
    ...down.map(({ at }) => `M${left},${at}h${-TICK}`),
  ];
  const tick = { kind: "text", size: TICK_SIZE } as const;
  const name = { kind: "text", size: NAME_SIZE, align: "center" } as const;
  return [
    { kind: "stroke", path: boxPath(box) + ticks.join(""), ink: "rule", width: 1 },
    ...across.map(({ at, text }): Shape => ({ ...tick, text, x: at, y: bottom + 14, align: "center" })),
    ...down.map(({ at, text }): Shape => ({ ...tick, text, x: left - 7, y: at, align: "right" })),
    { ...name, text: xName, x: (left + right) / 2, y: bottom + 32 },
    { ...name, text: yName, x: 8, y: (top + bottom) / 2, upward: true },
  ];
}

function ticksOf(scale: ScaleLinear<number, number>, room: number): { at: number; text: string }[] {
  const count = Math.max(3, room);
  const size = Math.max(...scale.domain().map(Math.abs));
  const format = scale.tickFormat(count, size >= 1e5 || size < 1e-3 ? "~e" : "f");
  return scale.ticks(count).map((value) => ({ at: scale(value), text: format(value) }));
}
