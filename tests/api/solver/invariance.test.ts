import { describe, expect, test } from "vitest";
import { trainOptimal, trainTruthful } from "../support/certified.js";
import { CONVEX_KERNELS, someProblem, withOptions } from "../support/everyday.js";
import { distance, LAYOUTS, manyClouds, mapValues, pickRows, toSparse, type Problem } from "../support/problem.js";
import type { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";

describe.each(CONVEX_KERNELS)("the decision values of the %s kernel", (kernel) => {
  /** Fails the test unless `decide` finds the decision values of a problem's rows by its own route. */
  const expectSame = (decide: (problem: Problem, random: Random) => Promise<ArrayLike<number>>, mostClasses = 3) =>
    forSeeds(12, async (random) => {
      const drawn = someProblem(random, random.integer(6, 120), random.integer(2, mostClasses), kernel);
      // Multiples of 1/256 can be shifted without rounding.
      const problem = { ...drawn, ...mapValues(drawn, (x) => Math.round(x * 256) / 256) };
      const expected = (await trainOptimal(problem)).decisionFunction(problem.X);
      expect(distance(await decide(problem, random), expected)).toBeLessThan(1e-6);
    });

  test("do not depend on the order of the rows", () =>
    expectSame(async (problem, random) => {
      const model = await trainOptimal({ ...problem, ...pickRows(problem, random.shuffled(problem.y.keys())) });
      return model.decisionFunction(problem.X);
    }));

  test("only change sign when the labels are swapped", () =>
    expectSame(async (problem) => {
      const model = await trainOptimal({ ...problem, y: problem.y.map((label) => -label) });
      return model.decisionFunction(problem.X).map((value) => -value);
    }, 2));

  test.each(["flat", "sparse"] as const)("are the same for %s rows", (layout) =>
    expectSame(async (problem) => {
      const X = LAYOUTS[layout](problem.X);
      return (await trainOptimal(problem, X)).decisionFunction(X);
    }),
  );

  test("do not depend on the size of the cache", () =>
    expectSame(async (problem) => {
      return (await trainOptimal(withOptions(problem, { cacheSize: 0.001 }))).decisionFunction(problem.X);
    }));

  if (kernel === "poly") return;
  test.each([
    ["dense", LAYOUTS.rows],
    ["sparse", toSparse],
  ])("do not move when %s features are shifted, as far as a timestamp", (_, layout) =>
    expectSame(async (problem, random) => {
      const offsets = problem.X[0].map(() => random.pick([0, 0, -7, 2024, 5e6, 1.7e9]));
      const shifted = { ...problem, ...mapValues(problem, (x, column) => x + offsets[column]) };
      return (await trainOptimal(shifted, layout(shifted.X))).decisionFunction(layout(shifted.X));
    }),
  );
});

test.each(["linear", "rbf"] as const)(
  "a pair is solved with the %s kernel as if other classes, far off, were absent",
  (kernel) =>
    forSeeds(8, async (random) => {
      const { X, y } = manyClouds(random, 40, 2, 4);
      const offset = 10 ** random.integer(3, 9);
      const apart = { X: X.map(([a, b], row) => [y[row] < 2 ? a : a + offset, b]), y };
      const options = { kernel, gamma: 0.5, C: 10 };
      const model = await trainTruthful({ ...apart, options });
      for (const pair of [0, 5]) {
        const alone = pickRows(apart, model.solutions[pair].rows);
        const expected = (await trainOptimal({ ...alone, options })).decisionFunction(alone.X);
        const found = model.decisionFunction(alone.X).filter((_, at) => at % model.solutions.length === pair);
        expect(distance(found, expected)).toBeLessThan(1e-6);
      }
    }),
);
