/** Marching squares: from values on a grid to the outlines of where they reach a level. */
import type { Frame } from "./frame.js";
import { short } from "./paths.js";

/** Closed curves, each x₀, y₀, x₁, y₁ …, that enclose an area by the even-odd rule. */
export type Rings = readonly (readonly number[])[];

/**
 * Where values, given row by row, are at least `level`, in units of columns and rows. An area that meets the edge of the
 * grid is closed along it. Corners within `tolerance` of a straight line are left out.
 */
export function traceRings(values: Float64Array, cols: number, level: number, tolerance: number): number[][] {
  const rows = values.length / cols;
  const above = (x: number, y: number): number =>
    x < 0 || y < 0 || x >= cols || y >= rows ? -Infinity : values[y * cols + x] - level;
  /** The nodes on whose left a ring has passed. */
  const isPassed = new Uint8Array(values.length);

  // The walk is always between a node inside, (x, y), and its neighbour outside, (x + dx, y + dy).
  const walk = (x: number, y: number): number[] => {
    const ring = [];
    for (let dx = -1, dy = 0; dx !== -1 || !isPassed[y * cols + x];) {
      if (dx === -1) isPassed[y * cols + x] = 1;
      const inner = above(x, y);
      const outer = above(x + dx, y + dy);
      const share = inner / (inner - outer);
      ring.push(x + share * dx, y + share * dy);
      const [aheadX, aheadY] = [-dy, dx];
      const ahead = above(x + aheadX, y + aheadY);
      const across = above(x + aheadX + dx, y + aheadY + dy);
      // At a saddle, the middle of the cell decides whether its two inner corners are joined.
      if (across >= 0 && (ahead >= 0 || inner + outer + ahead + across >= 0)) {
        x += aheadX + dx;
        y += aheadY + dy;
        dx = -aheadX;
        dy = -aheadY;
      } else if (ahead >= 0) {
        x += aheadX;
        y += aheadY;
      } else {
        dx = aheadX;
        dy = aheadY;
      }
    }
    return ring;
  };

  const rings = [];
  for (let y = 0, node = 0; y < rows; y++) {
    for (let x = 0, wasInside = false; x < cols; x++, node++) {
      const isInside = values[node] >= level;
      if (isInside && !wasInside && !isPassed[node]) rings.push(simplified(walk(x, y), tolerance));
      wasInside = isInside;
    }
  }
  return rings;
}

/** Rings of the data's plane, as path data in a frame's pixels. */
export function ringsPath(rings: Rings, { x, y }: Frame): string {
  return rings.map((ring) => `M${ring.map((value, at) => short(at % 2 ? y(value) : x(value))).join()}Z`).join("");
}

/** Douglas and Peucker's method: keep the corner farthest from a chord, and do the same on each side of it. */
function simplified(line: readonly number[], tolerance: number): number[] {
  const kept = line.slice(0, 2);
  for (let from = 0, ends = [line.length - 2]; ends.length > 0;) {
    const to = ends[ends.length - 1];
    const [dx, dy] = [line[to] - line[from], line[to + 1] - line[from + 1]];
    const chord = dx * dx + dy * dy || 1;
    let [farthest, most] = [0, tolerance ** 2];
    for (let at = from + 2; at < to; at += 2) {
      const x = line[at] - line[from];
      const y = line[at + 1] - line[from + 1];
      const along = Math.max(0, Math.min(1, (x * dx + y * dy) / chord));
      const away = (x - along * dx) ** 2 + (y - along * dy) ** 2;
      if (away <= most) continue;
      farthest = at;
      most = away;
    }
    if (farthest) {
      ends.push(farthest);
    } else {
      kept.push(line[to], line[to + 1]);
      from = to;
      ends.pop();
    }
  }
  return kept;
}
