/**
 * The made-up data sets. A link holds only a name, a size, a noise and a seed, so nothing here may ever change its
 * points. A larger size only adds points, and another noise moves or relabels the same ones.
 */
import type { Task } from "../../../core/predictor.js";
import { seededRandom } from "../../../core/random.js";
import type { Sample } from "../table.js";

/** The random numbers that go into one point. */
interface Draw {
  readonly row: number;
  /** −1 and +1 in turn. */
  readonly sign: number;
  /** A position in the square from −1 to 1. Those of successive points are spread evenly over it. */
  readonly u: number;
  readonly v: number;
  /** Two standard normal numbers. */
  readonly a: number;
  readonly b: number;
}

/** In a set for regression, y is the target. Outside classification, the label is 1. */
type Point = readonly [x: number, y: number, label: number];

/** How the points of a set are made. */
export interface Generator {
  /** The task that it is made for, unless that is classification. */
  readonly task?: Task;
  readonly size: number;
  readonly noise: number;
  /** Added to the seed, so that seed 0 shows well what the set is there to show. */
  readonly salt?: number;
  /** Whether the class follows from the position. If not, the positions of each class are spread on their own. */
  readonly isLabelledByPosition?: true;
  point(draw: Draw, noise: number): Point;
}

const { abs, cos, sin, PI } = Math;

/** A point on its own side of a slanted line, and `gap` or more from it. */
function beside({ sign, u, v }: Pick<Draw, "sign" | "u" | "v">, gap: number): Point {
  const [along, across] = [1.8 * u, sign * (gap + 0.55 * (v + 1))];
  return [0.96 * along - 0.28 * across, 0.28 * along + 0.96 * across, sign];
}

function blurred([x, y, label]: Point, { a, b }: Draw, spread: number): Point {
  return [x + spread * a, y + spread * b, label];
}

/** Each set with the size and the noise that suit it. */
export const GENERATORS = {
  noisy: {
    size: 40,
    noise: 0.3,
    salt: 29,
    isLabelledByPosition: true,
    point({ row, sign, u, v, a }, noise) {
      const label = 1.6 * v + 2 * noise * a > 0.5 * sin(3 * u) ? 1 : -1;
      // The wave is odd, so a point may be turned about the origin. That gives even two points both classes.
      const turn = row < 2 ? sign * label : 1;
      return [2.2 * u * turn, 1.6 * v * turn, label * turn];
    },
  },
  separable: { size: 30, noise: 0.3, salt: 81, point: (draw, noise) => beside(draw, 0.5 - 0.48 * noise) },
  outlier: {
    size: 30,
    noise: 0.6,
    salt: 81,
    point: (draw, noise) =>
      draw.row === 0 ? beside({ sign: -1, u: 0.2, v: -1 }, 0.35 - 2 * noise) : beside(draw, 0.35),
  },
  overlapping: {
    size: 60,
    noise: 0.5,
    point: (draw, noise) => blurred([0.7 * draw.sign, 0.4 * draw.sign, draw.sign], draw, 0.2 + 0.9 * noise),
  },
  moons: {
    size: 80,
    noise: 0.3,
    point(draw, noise) {
      const { sign, u } = draw;
      const [x, y] = [1.4 * sin((u * PI) / 2) - 0.7, 1.4 * cos((u * PI) / 2) - 0.35];
      return blurred([sign * x, sign * y, sign], draw, 0.8 * noise);
    },
  },
  circles: {
    size: 80,
    noise: 0.3,
    point(draw, noise) {
      const radius = 1.1 - 0.5 * draw.sign;
      return blurred([radius * cos(PI * draw.u), radius * sin(PI * draw.u), draw.sign], draw, 0.7 * noise);
    },
  },
  xor: {
    size: 80,
    noise: 0.2,
    point(draw, noise) {
      const { sign, u, v } = draw;
      const side = u < 0 ? -1 : 1;
      return blurred([side * (0.1 + 1.6 * abs(u)), sign * side * (0.9 + 0.8 * v), sign], draw, noise);
    },
  },
  spiral: {
    size: 120,
    noise: 0.2,
    point(draw, noise) {
      // By the square root, points are as dense on the outer turn as on the inner.
      const angle = 2.5 * PI * Math.sqrt(0.51 + 0.49 * draw.u);
      const radius = 0.3 * angle * draw.sign;
      return blurred([radius * cos(angle), radius * sin(angle), draw.sign], draw, 0.5 * noise);
    },
  },
  imbalanced: {
    size: 100,
    noise: 0.5,
    point: (draw, noise) =>
      draw.row % 10 === 1
        ? blurred([1, 0.5, 1], draw, 0.15 + 0.6 * noise)
        : blurred([-0.5, -0.2, -1], draw, 0.25 + 0.9 * noise),
  },
  sine: {
    task: "regression",
    size: 40,
    noise: 0.3,
    isLabelledByPosition: true,
    point: ({ u, a }, noise) => [3 * u, sin(3 * u) + 0.5 * noise * a, 1],
  },
  line: {
    task: "regression",
    size: 40,
    noise: 0.3,
    isLabelledByPosition: true,
    // Every tenth point has far more noise, which would sway least squares.
    point: ({ row, u, a }, noise) => [3 * u, 1.2 * u + (row % 10 === 3 ? 4 : 0.4) * noise * a, 1],
  },
  clusters: {
    task: "one-class",
    size: 80,
    noise: 0.3,
    point: (draw, noise) =>
      draw.row % 13 === 5
        ? [2.4 * draw.u, 1.8 * draw.v, 1]
        : blurred([draw.sign, 0.5 * draw.sign, 1], draw, 0.1 + 0.7 * noise),
  },
} satisfies Record<string, Generator>;

/** The name of a made-up set. */
export type GeneratorName = keyof typeof GENERATORS;

const TEST_SIZE = 1000;
/** The inverse of the plastic number. Steps of it and of its square fill the unit square evenly, however many are taken. */
const STEP = 0.7548776662466927;

/** A training sample, and a test sample that is drawn after the same law. */
export function generate(name: GeneratorName, size: number, noise: number, seed: number): Sample & { test: Sample } {
  const generator: Generator = GENERATORS[name];
  const sample = (rows: number, firstRow: number, random: () => number): Sample => {
    const cols = generator.task === "regression" ? 1 : 2;
    const data = new Float64Array(cols * rows);
    const starts = [random(), random(), random(), random()];
    // A little jitter, in step with the shrinking gaps, hides the lattice.
    const spread = (index: number, from: number, step: number): number =>
      2 * ((from + index * step + (0.3 * random()) / Math.sqrt(index + 16)) % 1) - 1;
    const y = Array.from({ length: rows }, (_, at) => {
      const index = generator.isLabelledByPosition ? at : at >> 1;
      const start = generator.isLabelledByPosition ? 0 : 2 * (at % 2);
      const u = spread(index, starts[start], STEP);
      const v = spread(index, starts[start + 1], STEP * STEP);
      const length = Math.sqrt(-2 * Math.log(1 - random()));
      const angle = 2 * PI * random();
      const draw = { row: firstRow + at, sign: 2 * (at % 2) - 1, u, v, a: length * cos(angle), b: length * sin(angle) };
      const point = generator.point(draw, noise);
      for (let column = 0; column < cols; column++) data[cols * at + column] = thousandths(point[column]);
      return thousandths(point[cols]);
    });
    return { X: { data, rows, cols }, y };
  };
  const state = seed + (generator.salt ?? 0);
  // The test rows are numbered from 10, past the special first ones: the outlier is noise, and no part of the law.
  return { ...sample(size, 0, seededRandom(state)), test: sample(TEST_SIZE, 10, seededRandom(~state)) };
}

/** Browsers may differ in the last digits of a sine or a logarithm. Adding zero makes 0 of −0. */
function thousandths(value: number): number {
  return Math.round(1000 * value) / 1000 + 0;
}
