import { contours } from "d3-contour";
import { intervalOf, type Frame, type Interval } from "./frame.js";

/** f at the points x₀, y₀, x₁, y₁ … */
export type DecisionFunction = (xy: Float64Array) => Float64Array;

/** Closed curves in the data's plane that enclose, by the even-odd rule, where f is at least some level. */
export type Rings = readonly (readonly (readonly [x: number, y: number])[])[];

/** What a picture needs to know of f. Rings that meet the edge of the frame close outside it. */
export interface Surface {
  /** f ≥ −1. */
  readonly lowerMargin: Rings;
  /** f ≥ 0. */
  readonly boundary: Rings;
  /** f ≥ 1. */
  readonly upperMargin: Rings;
  /** The values that f takes in view. */
  readonly range: Interval;
  /** Whether f is so nearly constant that its contours would only trace the solver's tolerance. It then has none. */
  readonly flat: boolean;
}

/** Pixels between samples, in each pass. */
const SPACINGS = [14, 3];
/** Milliseconds of work between two chances for the browser to answer its user. */
const SLICE = 12;
/** The spread below which f counts as constant: a hundredth of the way from the boundary to the margin. */
export const FLAT = 0.01;

/** Samples f over a frame, coarsely and then finely, in slices. It ends early and quietly when `signal` aborts. */
export async function* sampleSurface(f: DecisionFunction, frame: Frame, signal: AbortSignal): AsyncGenerator<Surface> {
  for (const spacing of SPACINGS) {
    const grid = gridOver(frame, spacing);
    const values = await evaluate(f, nodesOf(grid), signal);
    if (signal.aborted) return;
    yield trace(grid, values);
  }
}

interface Grid {
  readonly cols: number;
  readonly rows: number;
  /** The data's coordinates of a column and of a row, which may be fractional. */
  readonly x: (col: number) => number;
  readonly y: (row: number) => number;
}

/** The grid overhangs the box, so that the thick stroke of a ring that closes along its edge is out of sight. */
function gridOver({ box, extent }: Frame, spacing: number): Grid {
  const across = Math.ceil((box.right - box.left) / spacing);
  const down = Math.ceil((box.bottom - box.top) / spacing);
  const along =
    ([low, high]: Interval, cells: number) =>
    (node: number): number =>
      low + ((node - 1) / cells) * (high - low);
  return { cols: across + 3, rows: down + 3, x: along(extent.x, across), y: along(extent.y, down) };
}

function nodesOf({ cols, rows, x, y }: Grid): Float64Array {
  const xy = new Float64Array(2 * cols * rows);
  for (let node = 0; node < cols * rows; node++) {
    xy[2 * node] = x(node % cols);
    xy[2 * node + 1] = y(Math.floor(node / cols));
  }
  return xy;
}

/** The cost of a point is not known beforehand, so batches start small and double while they are quick. */
async function evaluate(f: DecisionFunction, xy: Float64Array, signal: AbortSignal): Promise<Float64Array> {
  const values = new Float64Array(xy.length / 2);
  let sliceStart = performance.now();
  for (let done = 0, batch = 64; done < values.length && !signal.aborted;) {
    const batchStart = performance.now();
    values.set(f(xy.subarray(2 * done, 2 * (done + batch))), done);
    done += batch;
    if (performance.now() - batchStart < SLICE / 3) batch *= 2;
    if (performance.now() - sliceStart > SLICE) {
      await new Promise((resume) => setTimeout(resume));
      sliceStart = performance.now();
    }
  }
  return values;
}

function trace(grid: Grid, values: Float64Array): Surface {
  const range = intervalOf(values);
  const flat = range[1] - range[0] < FLAT;
  const samples = flat ? Array<number>(values.length).fill((range[0] + range[1]) / 2) : Array.from(values);
  const tracer = contours().size([grid.cols, grid.rows]);
  // d3 puts sample i at i + ½.
  const ringsAt = (level: number): Rings =>
    tracer
      .contour(samples, level)
      .coordinates.flat()
      .map((ring) => ring.map(([col, row]) => [grid.x(col - 0.5), grid.y(row - 0.5)] as const));
  // A constant f of ±1 is on the margin everywhere, whichever way rounding tips it.
  const margin = flat ? 1 + FLAT : 1;
  return { lowerMargin: ringsAt(-margin), boundary: ringsAt(0), upperMargin: ringsAt(margin), range, flat };
}

/** Rings as path data in a frame's pixels. */
export function ringsPath(rings: Rings, frame: Frame): string {
  const pixel = ([x, y]: readonly [number, number]): string => `${frame.x(x).toFixed(2)},${frame.y(y).toFixed(2)}`;
  return rings.map((ring) => `M${ring.map(pixel).join("L")}Z`).join("");
}
