import { padded } from "../scale.js";
import type { AxisSpec } from "./chart.js";

/** The bound of α for one class, and what it is called: "C", or "5C" for a class of weight 5. */
export type Ceiling = readonly [value: number, name: string];

/** The multipliers of a pair's rows. */
export interface Multipliers {
  readonly alpha: Float64Array;
  /** Of the negative class and of the positive one. They are infinite for the hard margin. */
  readonly ceilings: readonly Ceiling[];
  /** The largest α to make room for. */
  readonly largest: number;
}

/** An axis of α. */
export interface AlphaAxis extends AxisSpec {
  /** The highest ceiling that it reaches, if it reaches any. */
  readonly top: number | undefined;
}

/** A ceiling more than this many times the largest α would flatten them all, so it is left off the chart. */
const HEADROOM = 5;

/** From 0 to the ceilings, with room above for a label. */
export function alphaAxis({ ceilings, largest }: Multipliers): AlphaAxis {
  const reached = ceilings.filter(([value]) => value <= HEADROOM * largest).sort(([a], [b]) => b - a);
  const top = reached.at(0)?.[0];
  const interval = padded([0, Math.max(top ?? 0, largest) || 1], 0.1, 0.28);
  return { name: "α", interval, top, ...(top && { ticks: [[0, "0"], ...reached] }) };
}
