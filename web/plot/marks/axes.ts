import { tickFormat, type ScaleLinear } from "d3-scale";
import type { Frame } from "../frame.js";
import { boxPath, type Shape } from "../shapes.js";

/** The names of the horizontal and the vertical axis. */
export type AxisNames = readonly [x: string, y: string];

const TICK = 4;
const TICK_SIZE = 11;
const NAME_SIZE = 13;
/** The characters that fit beside the vertical axis. */
const LONGEST_LABEL = 6;

/** The box, its ticks, and the names of the two axes. */
export function axes({ box, x, y }: Frame, [xName, yName]: AxisNames): Shape[] {
  const { left, top, right, bottom } = box;
  const horizontal = axisOf(x, xName, (right - left) / 80);
  const vertical = axisOf(y, yName, (bottom - top) / 70);
  // A label too near the picture's edge would be cut.
  const across = horizontal.ticks.filter(({ at }) => at < right - 16);
  const down = vertical.ticks.filter(({ at }) => at > top + 6);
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
    { ...name, text: horizontal.name, x: (left + right) / 2, y: bottom + 32 },
    { ...name, text: vertical.name, x: 8, y: (top + bottom) / 2, upward: true },
  ];
}

interface Axis {
  readonly name: string;
  readonly ticks: readonly { readonly at: number; readonly text: string }[];
}

/** Values that share many digits, as timestamps do, are measured from the first tick, and the axis's name says so. */
function axisOf(scale: ScaleLinear<number, number>, name: string, room: number): Axis {
  const count = Math.max(3, room);
  const values = scale.ticks(count);
  const [low, high] = scale.domain();
  const measuredFrom = (origin: number): Axis["ticks"] => {
    const size = Math.max(Math.abs(low - origin), Math.abs(high - origin));
    const format = tickFormat(low - origin, high - origin, count, size >= 1e5 || size < 1e-3 ? "~e" : "f");
    return values.map((value) => ({ at: scale(value), text: value === origin ? "0" : format(value - origin) }));
  };
  const ticks = measuredFrom(0);
  const origin = values[0];
  const sharesDigits = Math.abs(origin) > 10 * (high - low);
  if (!sharesDigits || ticks.every(({ text }) => text.length <= LONGEST_LABEL)) return { name, ticks };
  return { name: `${name} ${origin < 0 ? "+" : "−"} ${Math.abs(origin)}`, ticks: measuredFrom(origin) };
}
