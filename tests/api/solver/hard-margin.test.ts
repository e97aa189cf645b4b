import { train } from "softmargin";
import { describe, expect, test } from "vitest";
import { expectNotSeparable, failureOf, trainOptimal, trainTruthful } from "../support/certified.js";
import { rowsConflict } from "../support/conflict.js";
import { CONVEX_KERNELS, gridPoints, withOptions } from "../support/everyday.js";
import { clouds, distance, dot, mapValues, tabulate, toSparse, type Problem, type Sample } from "../support/problem.js";
import { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";

const LINEAR = { kernel: "linear", C: Infinity } as const;

/** Rows on either side of a random hyperplane, and at least `gap` from it. */
function parted(random: Random, rows: number, cols: number, gap: number): Sample {
  const normal = tabulate(cols, () => random.normal());
  const unit = normal.map((value) => value / Math.hypot(...normal));
  const { X, y } = clouds(random, rows, cols, 0);
  const lifts = X.map((x, row) => y[row] * (gap + Math.abs(dot(unit, x))) - dot(unit, x));
  return { X: X.map((x, row) => x.map((value, column) => value + lifts[row] * unit[column])), y };
}

describe("separable rows", () => {
  test.each(CONVEX_KERNELS)("have no slack under the %s kernel, and the answer of any C above every α", (kernel) =>
    forSeeds(12, async (random) => {
      const sample = parted(random, random.integer(2, 150), random.integer(1, 8), random.logUniform(0.01, 1));
      const problem: Problem = { ...sample, options: { kernel, gamma: 0.5, coef0: 1, C: Infinity } };
      const { solution } = await trainOptimal(problem);
      expect(solution.counts.bounded).toBe(0);
      expect(Math.min(...solution.margin)).toBeCloseTo(1, 6);
      const soft = await trainOptimal(withOptions(problem, { C: 2 * Math.max(...solution.alpha) }));
      expect(distance(soft.solution.margin, solution.margin)).toBeLessThan(1e-6);
    }),
  );

  test.each([
    [1000, 2],
    [1000, 30],
    [2500, 5],
    [60, 300],
  ])("%i by %i get a margin at least as wide as the one that they were made with", (rows, cols) =>
    forSeeds(2, async (random) => {
      const { solution } = await trainOptimal({ ...parted(random, rows, cols, 0.001), options: LINEAR });
      expect(1 / solution.normW).toBeGreaterThan(0.001 * (1 - 1e-3));
    }),
  );

  test("include any distinct rows, under the Gaussian kernel", () =>
    forSeeds(5, (random) => trainOptimal({ ...clouds(random, 100, 2, 0), options: { gamma: 10, C: Infinity } })));

  test("may be crossed by a row of weight 0", async () => {
    const options = { ...LINEAR, sampleWeight: [1, 1, 0] };
    const { solution } = await trainOptimal({ X: [[0], [2], [5]], y: [-1, 1, -1], options });
    expect(distance(solution.margin, [1, 1, -4])).toBeLessThan(1e-12);
  });
});

describe("inseparable rows are refused, naming some that conflict,", () => {
  test.each([
    [40, 1],
    [40, 2],
    [1000, 2],
    [1000, 10],
    [300, 30],
    [200, 55],
    [2500, 3],
  ])("among %i in %i dimensions", (rows, cols) =>
    forSeeds(rows < 100 ? 10 : 1, async (random) => {
      const named = await expectNotSeparable({ ...clouds(random, rows, cols, 0.2), options: LINEAR });
      // By Kirchberger's theorem, so many always suffice.
      expect(named.length).toBeLessThanOrEqual(cols + 2);
    }),
  );

  test("when one label in 1,000 is wrong", () =>
    forSeeds(3, async (random) => {
      const { X, y } = parted(random, 1000, 3, 0.1);
      X[0] = X[0].map((_, column) => [1, 3, 5, 7, 9].reduce((sum, row) => sum + X[row][column] / 5, 0));
      expect(await expectNotSeparable({ X, y, options: LINEAR })).toContain(0);
    }));

  test("with one-hot columns, which depend on each other", () =>
    forSeeds(10, (random) => {
      const oneHot = (levels: number, level = random.integer(0, levels - 1)) => tabulate(levels, (k) => +(k === level));
      const { X, y } = clouds(random, 120, 1, 0.3);
      return expectNotSeparable({
        X: X.map((x) => [...oneHot(2), ...x, ...oneHot(3), ...oneHot(4)]),
        y,
        options: LINEAR,
      });
    }));

  test("far from the origin", () =>
    forSeeds(5, (random) =>
      expectNotSeparable({ ...mapValues(clouds(random, 60), (x) => x + 1.7e9), options: LINEAR }),
    ));

  test.each([2, 3, 4])("under a polynomial of degree %i", (degree) =>
    forSeeds(3, (random) => {
      const options = { kernel: "poly", degree, gamma: 0.5, coef0: random.pick([0, 1]), C: Infinity } as const;
      return expectNotSeparable({ ...clouds(random, random.pick([100, 1000]), 2, 0.5), options });
    }),
  );

  test.each(CONVEX_KERNELS)("when the same spot has both labels, under the %s kernel", (kernel) =>
    forSeeds(4, async (random) => {
      const { X, y } = parted(random, 200, 2, 0.1);
      const options = { kernel, gamma: 1, coef0: 1, C: Infinity };
      expect(await expectNotSeparable({ X: [...X, X[7]], y: [...y, -y[7]], options })).toContain(200);
    }),
  );

  test("by the caller's row numbers, with more classes and sparse rows", async () => {
    const X = [[9], [10], [0], [1], [11], [2]];
    const error = await failureOf(() => train(toSparse(X), ["a", "a", "b", "c", "a", "b"], LINEAR));
    expect(error).toMatchObject({ code: "NOT_SEPARABLE", rows: [2, 3, 5] });
  });
});

test("points on a grid are refused just when they conflict", () =>
  forSeeds(150, (random) => {
    const options = { kernel: random.pick(CONVEX_KERNELS), degree: 2, gamma: 1, coef0: 1, C: Infinity };
    const problem = { ...gridPoints(random, random.integer(3, 14), 3), options };
    return rowsConflict(problem, [...problem.y.keys()]) ? expectNotSeparable(problem) : trainOptimal(problem);
  }));

describe("rows that only just separate are stalled or solved, never refused:", () => {
  async function expectNotRefused(problem: Problem): Promise<void> {
    expect(rowsConflict(problem, [...problem.y.keys()])).toBe(false);
    expect((await trainTruthful(problem)).solution.report.status).not.toBe("limit");
  }

  describe.each([20, 26, 30, 40, 48, 51])("by 2^−%i,", (bits) => {
    const hair = 2 ** -bits;

    test("two neighbours on a line", async () => {
      for (const kernel of CONVEX_KERNELS) {
        const options = { kernel, gamma: 1, coef0: 1, C: Infinity };
        await expectNotRefused({ X: [[-3], [1], [1 + hair], [4]], y: [-1, -1, 1, 1], options });
      }
    });

    test("a row beside the segment between two others", () => {
      const X = [0, 1, 3].map((x) => [x, x === 1 ? 1 + hair : x]);
      return expectNotRefused({ X: [...X, [0, 5], [4, -1]], y: [-1, 1, -1, 1, -1], options: LINEAR });
    });

    test("noise beside a tiny column that tells the label", () => {
      const { X, y } = clouds(new Random(bits), 30, 2, 0);
      return expectNotRefused({ X: X.map((x, row) => [...x, 1 + y[row] * hair]), y, options: LINEAR });
    });
  });

  test("noise under a Gaussian so wide that its matrix is singular to working precision", () =>
    forSeeds(6, (random) =>
      expectNotRefused({ ...clouds(random, 80, 2, 0), options: { gamma: random.logUniform(1e-6, 0.01), C: Infinity } }),
    ));
});
