import { listOf } from "../core/lists.js";
import { yieldToEventLoop } from "../platform/event-loop.js";
import { traceRings, type Rings } from "./contours.js";
import { OVERHANG, sampleFields, type Field, type DecisionFunction } from "./field.js";
import type { Frame } from "./frame.js";
import { clamped, intervalOf, padded, type Interval } from "./scale.js";

/** What a picture needs to know of f, in the data's plane. Rings that meet the edge of the frame close outside it. */
export interface Surface {
  /** f ≥ −1. */
  readonly lowerMargin: Rings;
  /** f ≥ 0. */
  readonly boundary: Rings;
  /** f ≥ 1. */
  readonly upperMargin: Rings;
  /** Of more than two classes, where each one wins the vote. */
  readonly regions?: readonly Rings[];
  /** Of more than two classes, where one of the chosen pair does. */
  readonly pairRegion?: Rings;
  /** The values that f takes in view. */
  readonly range: Interval;
  /** Whether f is so nearly constant that its contours would only trace the solver's tolerance. It then has none. */
  readonly flat: boolean;
}

/** The spread below which f counts as constant: a hundredth of the way from the boundary to the margin. */
export const FLAT = 0.01;
/** Milliseconds after which the finest field so far is shown, so that it can be painted in the same frame. */
const FIRST_DRAFT_MS = 1;
/** Milliseconds of work between two chances for the browser to answer its user. */
const SLICE_MS = 14;
/** Pixels by which an outline may stray, to save corners. */
const TOLERANCE = 0.04;

/**
 * Samples a classifier over a frame, in slices, and rejects when `signal` aborts. `onDraft` gets ever finer surfaces,
 * the last included. Unless f is costly, it gets the first before this call returns.
 */
export async function sampleSurface(
  probe: DecisionFunction,
  frame: Frame,
  signal?: AbortSignal,
  onDraft?: (draft: Surface) => void,
): Promise<Surface> {
  let latest: Field | undefined;
  let shown: Field | undefined;
  let sliceStart = performance.now();
  for (const field of sampleFields(probe, frame)) {
    latest = field ?? latest;
    const isFirstDraft = onDraft && latest && !shown;
    if (field || performance.now() - sliceStart < (isFirstDraft ? FIRST_DRAFT_MS : SLICE_MS)) continue;
    if (latest && latest !== shown) onDraft?.(trace(latest, probe, frame));
    shown = latest;
    // A drag brings another fit within a frame, and the detail of this one would only be in its way.
    await yieldToEventLoop(isFirstDraft ? 2 * SLICE_MS : 0);
    signal?.throwIfAborted();
    sliceStart = performance.now();
  }
  const surface = trace(latest as Field, probe, frame);
  onDraft?.(surface);
  return surface;
}

/** The surface in a frame where f is itself one of the axes. It is exact, and its contours are straight. */
export function surfaceAlong(axis: "x" | "y", { extent }: Frame): Surface {
  const [low, high] = extent[axis];
  const [from, to] = extent[axis === "x" ? "y" : "x"];
  const [near, far, end] = [2 * from - to, 2 * to - from, 2 * high - low];
  const beyond = (level: number): Rings => [
    axis === "x" ? [level, near, level, far, end, far, end, near] : [near, level, far, level, far, end, near, end],
  ];
  return { lowerMargin: beyond(-1), boundary: beyond(0), upperMargin: beyond(1), range: [low, high], flat: false };
}

/**
 * The surface of a regression in the plane of x and y. Its boundary is the curve y = f(x), and its margins are the edges of
 * the tube. The curve is sampled every two pixels and at the `seeds`, where it may have a corner or a narrow peak.
 */
export function surfaceOfCurve(
  f: (x: Float64Array) => Float64Array,
  epsilon: number,
  { box, extent, x }: Frame,
  seeds: readonly number[] = [],
): Surface {
  const steps = listOf((box.right - box.left) / 2 + OVERHANG + 1, (at) => x.invert(box.left - OVERHANG + 2 * at));
  const xs = Float64Array.from([...steps, ...seeds]).sort();
  const ys = f(xs);
  // A polynomial may leave the picture by more pixels than a painter can count.
  const [bottom, top] = padded(extent.y, 5);
  const above = (offset: number): Rings => [
    [
      xs[0],
      top,
      ...[...xs].flatMap((each, at) => [each, clamped(ys[at] + offset, bottom, top)]),
      xs[xs.length - 1],
      top,
    ],
  ];
  const [lowerMargin, boundary, upperMargin] = [-epsilon, 0, epsilon].map(above);
  return { lowerMargin, boundary, upperMargin, range: intervalOf(ys), flat: false };
}

function trace(
  { cols, spacing, layers }: Field,
  { pairs, pair, classCount, flatBelow = FLAT }: DecisionFunction,
  { box, x, y }: Frame,
): Surface {
  const inPlane = (steps: number, at: number): number =>
    at % 2 ? y.invert(box.top - OVERHANG + spacing * steps) : x.invert(box.left - OVERHANG + spacing * steps);
  const ringsOf = (values: Float64Array, level: number): Rings =>
    traceRings(values, cols, level, TOLERANCE / spacing).map((ring) => ring.map(inPlane));

  const [f, winners, leads] = layers;
  const range = intervalOf(f);
  const flat = range[1] - range[0] < flatBelow;
  const values = flat ? f.slice().fill((range[0] + range[1]) / 2) : f;
  // A constant f of ±1 is on the margin everywhere, whichever way rounding tips it.
  const margin = flat ? 1 + FLAT : 1;
  const [lowerMargin, boundary, upperMargin] = [-margin, Number.MIN_VALUE, margin].map((at) => ringsOf(values, at));
  const surface = { lowerMargin, boundary, upperMargin, range, flat };
  if (layers.length === 1) return surface;

  // Where two classes meet, the lead of each is |f| of their pair. Given a sign, it passes through 0 on their border.
  const signed = new Float64Array(f.length);
  const wonBy = (one: number, other = one): Rings => {
    for (let at = 0; at < f.length; at++) {
      signed[at] = winners[at] === one || winners[at] === other ? leads[at] : -leads[at] - 1e-12;
    }
    return ringsOf(signed, 0);
  };
  const regions = Array.from({ length: classCount }, (_, classIndex) => wonBy(classIndex));
  return { ...surface, regions, pairRegion: wonBy(pairs[pair].negative, pairs[pair].positive) };
}
