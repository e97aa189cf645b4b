import { train } from "softmargin";
import { describe, expect, test } from "vitest";
import { trainOptimal } from "../support/certified.js";
import { CONVEX_KERNELS, gridPoints, someFormula, withOptions } from "../support/everyday.js";
import { clouds, distance, manyClouds, pickRows, tabulate } from "../support/problem.js";
import { oneAgainst, publicRows } from "../support/public-rows.js";
import { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";
import { lacksSharedData } from "../support/shared-data.js";

describe("above 2,000 rows", () => {
  const narrow = { ...clouds(new Random(1), 3000), options: { gamma: 3, C: 1 } };

  test("the default fit is exact, and exact: false stops at tol", async () => {
    const { solution } = await trainOptimal(narrow);
    expect(solution.report.exact).toBe(true);
    expect(solution.report.kktViolation).toBeLessThan(1e-9);

    const { report } = (await trainOptimal(withOptions(narrow, { exact: false }))).solution;
    expect(report.exact).toBe(false);
    expect(report.kktViolation).toBeGreaterThan(1e-6);
  });

  test("a fit with too many free SVs stops where exact: false does, and says so", async () => {
    const { X, y } = clouds(new Random(1), 4000, 20, 0.2);
    const [asked, rough] = await Promise.all([true, false].map((exact) => train(X, y, { gamma: 0.3, C: 100, exact })));
    expect(asked.solution.counts.free).toBeGreaterThan(3500);
    expect(asked.solution.report).toMatchObject({ status: "optimal", exact: false });
    expect(asked.solution.report.iterations).toBeLessThan(1.2 * rough.solution.report.iterations);
  });

  test("cacheSize changes the way to the answer, and the answer only by rounding", async () => {
    const { X, y } = clouds(new Random(2), 3000, 12, 0.5);
    const [large, small] = await Promise.all([200, 1].map((cacheSize) => train(X, y, { cacheSize, C: 10 })));
    expect(small.solution.report.iterations).not.toBe(large.solution.report.iterations);
    expect(distance(small.decisionFunction(X), large.decisionFunction(X))).toBeLessThan(1e-9);
    expect(small.solution.category).toEqual(large.solution.category);
  });

  test("many classes have the same bits on any number of workers, whose caches are smaller", async () => {
    const { X, y } = manyClouds(new Random(3), 2400, 3, 4);
    const [one, three] = await Promise.all([0, 3].map((workers) => train(X, y, { workers, cacheSize: 1, C: 10 })));
    expect(three.solutions).toEqual(one.solutions);
  });

  test.each([
    ["far from the origin", (value: number) => value + 1e9, { gamma: 1 }],
    ["many kernel widths apart", (value: number) => value + 1e6 * Math.sign(value), { gamma: 1 }],
    ["beyond the range of single precision", (value: number) => value * 1e60, { gamma: 1e-120 }],
    ["under a kernel that is nearly constant", (value: number) => value, { gamma: 1e-7, C: 1e5 }],
  ])("rows %s are solved exactly", async (_, map, options) => {
    const { X, y } = clouds(new Random(4), 2100, 2, 4);
    const { solution } = await trainOptimal({ X: X.map((row) => row.map(map)), y, options });
    expect(solution.report.exact).toBe(true);
  });

  test.each([
    ["an ordinary", { degree: 3, gamma: 0.5, coef0: 1, C: 10 }],
    ["a homogeneous", { degree: 2, gamma: 0.5, coef0: 0 }],
    ["a nearly constant", { degree: 3, gamma: 1e-6, coef0: 1, C: 1e4 }],
    ["a tiny", { degree: 3, gamma: 1e-16, coef0: 0, C: 1e47 }],
    ["a huge", { degree: 3, gamma: 1e15, coef0: 0, C: 1e-46 }],
  ])("%s polynomial is solved exactly, with every margin in double precision", async (_, options) => {
    const rows = clouds(new Random(5), 2100, 4, 2);
    const { solution } = await trainOptimal({ ...rows, options: { kernel: "poly", ...options } });
    expect(solution.report.exact).toBe(true);
  });

  test.skipIf(lacksSharedData("the homework's categories"))("the homework has its true categories", async () => {
    const { X, y } = oneAgainst(publicRows("course/features.train"), 2, "rest");
    const model = await train(X, y, { gamma: 100 });
    expect([model.support.length, model.solution.counts.free]).toEqual([1871, 622]);
  });
});

describe("equal rows", () => {
  test("share their α in proportion to their bounds", async () => {
    // The margin from 0 to 2 needs α = ½ on each side.
    const options = { kernel: "linear", sampleWeight: [1, 3, 1, 1, 0] } as const;
    const { solution } = await trainOptimal({ X: [[0], [0], [2], [2], [2]], y: [-1, -1, 1, 1, 1], options });
    expect([...solution.alpha]).toEqual([0.125, 0.375, 0.25, 0.25, 0]);
  });

  test.each(CONVEX_KERNELS)("get equal α under the %s kernel", (kernel) =>
    forSeeds(20, async (random) => {
      const { X, y } = gridPoints(random, random.integer(20, 400), 2);
      const options = { ...someFormula(random, kernel, 2), C: random.logUniform(0.01, 100) };
      const { alpha } = (await trainOptimal({ X, y, options })).solution;
      const keys = X.map((x, row) => [...x, y[row]].join());
      const ofFirstEqual = keys.map((key) => alpha[keys.indexOf(key)]);
      expect(distance(alpha, ofFirstEqual)).toBeLessThan(1e-11);
    }),
  );

  test.each(["linear", "rbf"] as const)(
    "share their α in each pair of many classes, under the %s kernel",
    async (kernel) => {
      const { solutions } = await train([[0], [0], [2], [4]], ["a", "a", "b", "c"], { kernel, C: 100 });
      // The two rows of "a" together balance the one row of the other class.
      for (const { alpha } of solutions.slice(0, 2))
        expect([alpha[0] / alpha[2], alpha[1] / alpha[2]]).toEqual([expect.closeTo(0.5, 9), expect.closeTo(0.5, 9)]);
    },
  );

  test("have the same categories from any start and in any order", () =>
    forSeeds(10, async (random) => {
      const sample = pickRows(
        clouds(random, 100, 3),
        tabulate(300, () => random.integer(0, 99)),
      );
      const problem = { ...sample, options: { gamma: 1, C: 1 } };
      const { category } = (await trainOptimal(problem)).solution;
      const warmStart = await train(sample.X, sample.y, { gamma: 2, C: 5 });
      expect((await trainOptimal(withOptions(problem, { warmStart }))).solution.category).toEqual(category);
      const order = random.shuffled(sample.y.keys());
      const shuffled = await trainOptimal({ ...problem, ...pickRows(sample, order) });
      expect(shuffled.solution.category).toEqual(order.map((row) => category[row]));
    }));
});
