import { describe, expect, test } from "vitest";
import { trainOptimal } from "../support/certified.js";
import { CONVEX_KERNELS, gram, someFormula, someProblem, someWeights, withOptions } from "../support/everyday.js";
import { clouds, distance, indicators, LAYOUTS, tabulate, toSparse, type Problem } from "../support/problem.js";
import { forSeeds } from "../support/seeds.js";

describe.each([...CONVEX_KERNELS, "sigmoid"] as const)("the %s kernel is solved, by its certificate,", (kernel) => {
  test.each(Object.entries(LAYOUTS))("with X as %s", (_, layout) =>
    forSeeds(20, (random) => {
      const problem = someProblem(random, Math.round(random.logUniform(2, 200)), 2, kernel);
      return trainOptimal(problem, layout(problem.X));
    }),
  );

  // Vector code treats the last few rows and columns apart from the rest.
  test("at every small size", () =>
    forSeeds(1, async (random) => {
      for (let rows = 2; rows <= 35; rows++) {
        const cols = 1 + (rows % 19);
        await trainOptimal({ ...clouds(random, rows, cols), options: someFormula(random, kernel, cols) });
      }
    }));

  test("with many classes and weights", () =>
    forSeeds(12, (random) => {
      const problem = someProblem(random, random.integer(10, 150), random.integer(2, 6), kernel);
      const layout = random.pick(Object.values(LAYOUTS));
      return trainOptimal(withOptions(problem, someWeights(random, problem.y)), layout(problem.X));
    }));

  test("on wide sparse rows of 0 and 1, some of them empty", () =>
    forSeeds(3, (random) => {
      const { X, y } = indicators(random, 100, random.integer(60, 300), random.integer(2, 3));
      for (const row of [0, 7, 99]) X[row].fill(0);
      const options = { ...someFormula(random, kernel, 20), C: random.logUniform(0.01, 100) };
      return trainOptimal({ X, y, options }, toSparse(X));
    }));

  test("with a cache of only a few columns", () =>
    forSeeds(3, (random) => trainOptimal(withOptions(someProblem(random, 400, 2, kernel), { cacheSize: 0.01 }))));

  test.each([
    ["the default options", 2, {}],
    ["a tight tol", 3, { tol: 1e-8 }],
    ["a small cache", 6, { cacheSize: 0.5 }],
  ])("above 2,000 rows, with %s", (_, cols, options) =>
    forSeeds(1, (random) => {
      const sample = clouds(random, random.integer(2001, 2600), cols, 2 / Math.sqrt(cols));
      return trainOptimal({ ...sample, options: { ...someFormula(random, kernel, cols), ...options } });
    }),
  );
});

describe("a precomputed kernel", () => {
  test("gives the answer of its formula", () =>
    forSeeds(15, async (random) => {
      const problem = someProblem(random, random.integer(6, 100), random.integer(2, 4));
      const model = await trainOptimal(problem);
      const K = gram(model.options, problem.X);
      const given = await trainOptimal({ X: K, y: problem.y, options: { kernel: "precomputed", C: model.options.C } });
      expect(distance(given.decisionFunction(K), model.decisionFunction(problem.X))).toBeLessThan(1e-6);
    }));

  test.each([
    ["of noise", (noise: number) => noise],
    ["with a zero diagonal", (noise: number, isDiagonal: boolean) => (isDiagonal ? 0 : noise)],
    ["that is negative definite", (noise: number, isDiagonal: boolean) => (isDiagonal ? -50 : noise)],
    ["of zeros", () => 0],
  ])("%s ends at a KKT point", (_, entry) =>
    forSeeds(8, (random) => {
      const { X: noise, y } = clouds(random, random.integer(2, 80), 80, 0);
      const X = y.map((_, n) => tabulate(y.length, (m) => entry(noise[Math.min(n, m)][Math.max(n, m)], n === m)));
      const problem: Problem = { X, y, options: { kernel: "precomputed", C: random.logUniform(0.01, 1000) } };
      return trainOptimal(problem);
    }),
  );
});

test("the sigmoid kernel ends at a KKT point also where it is far from definite", () =>
  forSeeds(20, (random) => {
    const steep = { gamma: random.logUniform(1, 100), coef0: random.uniform(-5, 5), C: random.logUniform(1, 1e5) };
    return trainOptimal(withOptions(someProblem(random, random.integer(10, 200), 2, "sigmoid"), steep));
  }));
