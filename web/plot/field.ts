/** A classifier's values on a grid over the plot. The grid is halved again and again, but only near the contours. */
import type { Frame } from "./frame.js";
import { Batches } from "./slices.js";
import { vote, type Pair } from "../core/vote.js";

/** What is sampled. */
export interface DecisionFunction {
  /** f of each pair at the points x₀, y₀, x₁, y₁ …, point by point. */
  readonly decide: (xy: Float64Array) => Float64Array;
  readonly pairs: readonly Pair[];
  /** The index of the pair whose margin is drawn. */
  readonly pair: number;
  readonly classCount: number;
  /** Points x₀, y₀, x₁, y₁ … that lie on a contour, which may be too small for a coarse grid to notice. */
  readonly seeds: readonly number[];
  /** The spread below which f counts as constant, where no margin of 1 gives it a scale. */
  readonly flatBelow?: number | undefined;
}

/** Values at nodes, row by row. The first node is `OVERHANG` above and to the left of the frame's box. */
export interface Field {
  readonly cols: number;
  readonly rows: number;
  /** Pixels between nodes. */
  readonly spacing: number;
  /** f of the chosen pair. With more than two classes, also the class that wins and the least |f| of its pairs. */
  readonly layers: readonly Float64Array[];
}

/** Pixels by which a grid passes its box, so that the stroke of a ring that closes along its edge is out of sight. */
export const OVERHANG = 6;
/** The levels of f that are traced. */
const LEVELS = [-1, 0, 1];
const COARSEST = 24;
/** Down to this spacing every cell is sampled. */
const FULLY_SAMPLED = 12;
const FINEST = 3;

/** Ever finer fields, ending with the finest. In between, it yields nothing whenever it could pause. */
export function* sampleFields(probe: DecisionFunction, frame: Frame): Generator<Field | undefined, void> {
  const { left, top, right, bottom } = frame.box;
  const [cols, rows] = [right - left, bottom - top].map((side) => Math.ceil((side + 2 * OVERHANG) / COARSEST) + 1);
  const layers = Array.from({ length: probe.classCount > 2 ? 3 : 1 }, () => new Float64Array(cols * rows));
  let field: Field = { cols, rows, spacing: COARSEST, layers };
  let wanted = [...layers[0].keys()];
  const batches = new Batches();
  for (;;) {
    yield* batches.over(wanted.length, (from, to) => sampleNodes(probe, frame, field, wanted.slice(from, to)));
    yield field;
    if (field.spacing <= FINEST) return;
    wanted = newNodes(field, cellsOfInterest(field, probe, frame));
    const coarse = field;
    field = {
      cols: 2 * coarse.cols - 1,
      rows: 2 * coarse.rows - 1,
      spacing: coarse.spacing / 2,
      layers: coarse.layers.map((values) => interpolated(values, coarse.cols)),
    };
  }
}

function sampleNodes(
  { decide, pairs, pair, classCount }: DecisionFunction,
  frame: Frame,
  field: Field,
  nodes: number[],
): void {
  const { cols, spacing, layers } = field;
  const { box, x, y } = frame;
  const xy = new Float64Array(2 * nodes.length);
  nodes.forEach((node, at) => {
    xy[2 * at] = x.invert(box.left - OVERHANG + spacing * (node % cols));
    xy[2 * at + 1] = y.invert(box.top - OVERHANG + spacing * Math.floor(node / cols));
  });
  const values = decide(xy);
  const winners = classCount > 2 && vote(pairs, classCount, values);
  nodes.forEach((node, at) => {
    const first = at * pairs.length;
    layers[0][node] = values[first + pair];
    if (!winners) return;
    const winner = winners[at];
    let lead = Infinity;
    for (let each = 0; each < pairs.length; each++) {
      const { negative, positive } = pairs[each];
      if (negative === winner || positive === winner) lead = Math.min(lead, Math.abs(values[first + each]));
    }
    layers[1][node] = winner;
    layers[2][node] = lead;
  });
}

/** Flags each cell, at its upper left node, that a contour crosses or may bulge into. */
function cellsOfInterest(
  { cols, rows, spacing, layers }: Field,
  { seeds }: DecisionFunction,
  frame: Frame,
): Uint8Array {
  const cells = new Uint8Array(cols * rows);
  if (spacing > FULLY_SAMPLED) return cells.fill(1);
  const [f, winners] = [layers[0], layers.at(1)];
  for (let at = 0; at < f.length - cols - 1; at++) {
    const below = at + cols;
    const low = Math.min(f[at], f[at + 1], f[below], f[below + 1]);
    const high = Math.max(f[at], f[at + 1], f[below], f[below + 1]);
    const bulge = (high - low) / 4;
    for (const level of LEVELS) if (low - bulge < level && level <= high + bulge) cells[at] = 1;
    const winner = winners?.[at];
    if (winners && (winner !== winners[at + 1] || winner !== winners[below] || winner !== winners[below + 1])) {
      cells[at] = 1;
    }
  }
  for (let at = 0; at < seeds.length; at += 2) {
    // The four cells round the nearest node.
    const col = Math.round((frame.x(seeds[at]) - frame.box.left + OVERHANG) / spacing);
    const node = col + cols * Math.round((frame.y(seeds[at + 1]) - frame.box.top + OVERHANG) / spacing);
    cells[node] = cells[node - 1] = cells[node - cols] = cells[node - cols - 1] = 1;
  }
  return cells;
}

/** The nodes that halving adds to the flagged cells, numbered in the finer grid. */
function newNodes({ cols, rows }: Field, cells: Uint8Array): number[] {
  const width = 2 * cols - 1;
  const nodes = [];
  for (let row = 0; row < rows - 1; row++) {
    for (let col = 0, cell = row * cols; col < cols - 1; col++, cell++) {
      if (!cells[cell]) continue;
      const middle = (2 * row + 1) * width + 2 * col + 1;
      nodes.push(middle, middle + 1, middle + width);
      if (col === 0 || !cells[cell - 1]) nodes.push(middle - 1);
      if (row === 0 || !cells[cell - cols]) nodes.push(middle - width);
    }
  }
  return nodes;
}

/** The values with the mean of its neighbours between each two. That makes no contour where there was none. */
function interpolated(values: Float64Array, cols: number): Float64Array {
  const [width, rows] = [2 * cols - 1, values.length / cols];
  const fine = new Float64Array(width * (2 * rows - 1));
  for (let row = 0, from = 0; row < rows; row++) {
    const start = 2 * row * width;
    for (let at = start; at < start + width; at += 2) fine[at] = values[from++];
    for (let at = start + 1; at < start + width; at += 2) fine[at] = (fine[at - 1] + fine[at + 1]) / 2;
    if (row === 0) continue;
    for (let at = start - width; at < start; at++) fine[at] = (fine[at - width] + fine[at + width]) / 2;
  }
  return fine;
}
