import { train } from "softmargin";
import { describe, expect, test } from "vitest";
import { trainOptimal } from "../support/certified.js";
import { someProblem, withOptions } from "../support/everyday.js";
import { clouds, distance, pickRows, tabulate } from "../support/problem.js";
import { forSeeds } from "../support/seeds.js";

test("each row is judged against its own bound", async () => {
  const options = { kernel: "linear", C: 100, classWeight: { "-1": 0.5 } } as const;
  const { solution } = await trainOptimal({ X: [[0], [11], [10]], y: [-1, -1, 1], options });
  expect(distance(solution.alpha, [5.02, 50, 55.02])).toBeLessThan(1e-12);
  expect(solution.category).toEqual(["free", "bounded", "free"]);
});

describe("a sample weight", () => {
  test.each(["none", "standard", "minmax"] as const)("counts a row so many times, with scale %s", (scale) =>
    forSeeds(15, async (random) => {
      const problem = someProblem(random, random.integer(10, 80), random.integer(2, 3));
      const { X, y } = problem;
      const options = { ...problem.options, scale, classWeight: random.pick([undefined, "balanced"] as const) };
      const sampleWeight = y.map((_, row) => random.integer(row < 3 ? 1 : 0, 3));
      const copies = sampleWeight.flatMap((count, row) => tabulate(count, () => row));
      const repeated = pickRows(problem, copies);
      const weighted = await train(X, y, { ...options, sampleWeight });
      const plain = await train(repeated.X, repeated.y, options);
      expect(distance(weighted.decisionFunction(X), plain.decisionFunction(X))).toBeLessThan(1e-6);
    }),
  );

  test("of 0 leaves a non-SV, and the numbers of the other rows alone", () =>
    forSeeds(10, async (random) => {
      const problem = { ...clouds(random, 60), options: { gamma: 1 } };
      const kept = [...problem.y.keys()].filter((row) => row % 3 > 0);
      const weighted = await trainOptimal(
        withOptions(problem, { sampleWeight: problem.y.map((_, row) => +(row % 3 > 0)) }),
      );
      const removed = await trainOptimal({ ...problem, ...pickRows(problem, kept) });
      expect(weighted.support).toEqual(removed.support.map((row) => kept[row]));
    }));

  test.each(["linear", "rbf"] as const)("of 0 keeps a wild row from blurring the %s kernel", (kernel) =>
    forSeeds(5, async (random) => {
      const { X, y } = clouds(random, 40);
      const options = { kernel, gamma: 0.5, C: 10 };
      const sampleWeight = [...y.map(() => 1), 0];
      const masked = await train([...X, [1e12, -1e12]], [...y, 1], { ...options, sampleWeight });
      const removed = await trainOptimal({ X, y, options });
      expect(distance(masked.decisionFunction(X), removed.decisionFunction(X))).toBeLessThan(1e-6);
    }),
  );

  test("may span twelve orders of magnitude", () =>
    forSeeds(15, (random) => {
      const problem = withOptions(someProblem(random, 60), { C: 1 });
      return trainOptimal(withOptions(problem, { sampleWeight: problem.y.map(() => random.logUniform(1e-8, 1e4)) }));
    }));
});

describe("a class weight", () => {
  test("is that weight on each row of the class, and 1 where it is not given", () =>
    forSeeds(10, async (random) => {
      const problem = someProblem(random, 60, 3);
      const classWeight: Record<number, number> = { 0: random.logUniform(0.1, 10), 2: random.logUniform(0.1, 10) };
      const byClass = await trainOptimal(withOptions(problem, { classWeight }));
      const byRow = await trainOptimal(
        withOptions(problem, { sampleWeight: problem.y.map((y) => classWeight[y] ?? 1) }),
      );
      expect(distance(byClass.decisionFunction(problem.X), byRow.decisionFunction(problem.X))).toBeLessThan(1e-6);
    }));

  test("that is balanced is rows / (classes × rows of the class)", async () => {
    // So small a C leaves every row at its bound, as the bounds of the two classes have equal sums.
    const options = { kernel: "linear", C: 0.001, classWeight: "balanced" } as const;
    const { solution } = await trainOptimal({ X: [[0], [1], [2], [3]], y: ["no", "no", "no", "yes"], options });
    const weights = solution.alpha.map((alpha) => alpha / options.C);
    expect(distance(weights, [2 / 3, 2 / 3, 2 / 3, 2])).toBeLessThan(1e-12);
  });

  // A third or a tenth is not a double, so the two sums differ in their last bits. That must leave no free row.
  test("that is balanced leaves every row bounded at a tiny C", () =>
    forSeeds(30, async (random) => {
      const { X } = clouds(random, random.integer(5, 80));
      const y = X.map((_, row) => (row === 0 || (row > 1 && random.chance(0.3)) ? 1 : -1));
      const { solution } = await trainOptimal({ X, y, options: { gamma: 1, C: 1e-4, classWeight: "balanced" } });
      expect(solution.counts).toEqual({ nonSv: 0, free: 0, bounded: y.length });
    }));
});
