import { loadModel, train } from "softmargin";
import { describe, expect, test } from "vitest";
import { expectNotSeparable, trainOptimal } from "../support/certified.js";
import { CONVEX_KERNELS, someProblem, someWeights, withOptions } from "../support/everyday.js";
import { clouds, distance, pickRows, type Problem } from "../support/problem.js";
import { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";

/** Changes a problem. `row` is one of its support vectors. */
type Edit = (problem: Problem, random: Random, row: number) => Problem;

const near = (random: Random, x: number[]) => x.map((value) => random.normal(value));
const replaced = <Item>(items: Item[], row: number, item: Item) => items.map((old, n) => (n === row ? item : old));

const EDITS: Record<string, Edit> = {
  "nothing changes": (problem) => problem,
  "C rises": (problem, random) => withOptions(problem, { C: problem.options.C! * random.logUniform(1, 100) }),
  "C falls": (problem, random) => withOptions(problem, { C: problem.options.C! / random.logUniform(1, 100) }),
  "γ changes": (problem, random) =>
    withOptions(problem, { gamma: +problem.options.gamma! * random.logUniform(0.2, 2) }),
  "the kernel changes": (problem, random) => withOptions(problem, { kernel: random.pick(CONVEX_KERNELS) }),
  "a row moves": (problem, random, row) => ({ ...problem, X: replaced(problem.X, row, near(random, problem.X[row])) }),
  "a row is added": ({ X, y, options }, random, row) => ({ X: [near(random, X[row]), ...X], y: [y[0], ...y], options }),
  "a row is repeated": ({ X, y, options }, random, row) => ({ X: [...X, X[row]], y: [...y, random.pick(y)], options }),
  "a row is removed": (problem, _, row) => {
    const others = [...problem.y.keys()].filter((n) => n !== row);
    return { ...problem, ...pickRows(problem, others) };
  },
  "a row is relabelled": (problem, _, row) => {
    const other = problem.y.find((label) => label !== problem.y[row])!;
    return { ...problem, y: replaced(problem.y, row, other) };
  },
  "the rows are shuffled": (problem, random) => ({
    ...problem,
    ...pickRows(problem, random.shuffled(problem.y.keys())),
  }),
};

/** Trains from `earlier`, and fails the test unless that gives the cold answer. */
async function expectAsCold(problem: Problem, warmStart: Problem["options"]["warmStart"]) {
  const [cold, warm] = [await trainOptimal(problem), await trainOptimal(withOptions(problem, { warmStart }))];
  expect(distance(warm.decisionFunction(problem.X), cold.decisionFunction(problem.X))).toBeLessThan(1e-6);
  return { cold, warm };
}

describe("a warm start gives the cold answer", () => {
  describe.each(Object.entries(EDITS))("after %s", (_, edit) => {
    test("in any problem", () =>
      forSeeds(12, async (random) => {
        const problem = someProblem(random, random.integer(20, 120), random.pick([2, 2, 3]));
        const earlier = await train(problem.X, problem.y, { ...problem.options, workers: 0 });
        await expectAsCold(edit(problem, random, random.pick(earlier.support)), earlier);
      }));
  });

  test("and the cold categories, where α is unique, along a chain of edits", () =>
    forSeeds(4, async (random) => {
      let problem: Problem = { ...clouds(random, 80, 3), options: { gamma: 1, C: 1 } };
      let model = await trainOptimal(problem);
      const edits = Object.entries(EDITS).filter(([name]) => !/kernel|repeated/.test(name));
      for (const [, edit] of random.shuffled(edits)) {
        problem = edit(problem, random, random.pick(model.support));
        const { cold, warm } = await expectAsCold(problem, model);
        expect(warm.solution.category).toEqual(cold.solution.category);
        model = warm;
      }
    }));

  test("after the weights change", () =>
    forSeeds(12, async (random) => {
      const problem = someProblem(random, 60, random.integer(2, 3));
      const [before, after] = [0, 1].map(() => withOptions(problem, someWeights(random, problem.y)));
      await expectAsCold(after, await trainOptimal(before));
    }));

  test("between the ends of the range of C, the hard margin among them", () =>
    forSeeds(3, async (random) => {
      const sample = clouds(random, 50);
      const problems = [1e-8, 1, 1e8, Infinity].map((C) => ({ ...sample, options: { gamma: 10, C } }));
      for (const before of problems)
        for (const after of problems) await expectAsCold(after, await trainOptimal(before));
    }));

  test("from a model of other rows, columns and classes", () =>
    forSeeds(8, async (random) => {
      const stranger = await trainOptimal(someProblem(random, 30, random.integer(2, 4)));
      await expectAsCold(someProblem(random, 50, random.integer(2, 4)), stranger);
    }));

  test("from a model that was saved, or stopped early", () =>
    forSeeds(5, async (random) => {
      const problem = someProblem(random, 80);
      const stopped = await train(problem.X, problem.y, { ...problem.options, maxIter: 5 });
      await expectAsCold(problem, stopped);
      await expectAsCold(problem, await loadModel(JSON.stringify(stopped)));
    }));

  test("to the bit with the sigmoid kernel, whose KKT points are many", () =>
    forSeeds(8, async (random) => {
      const problem = someProblem(random, 80, 2, "sigmoid");
      const { cold, warm } = await expectAsCold(problem, await trainOptimal(withOptions(problem, { C: 50 })));
      expect(warm.solution).toEqual(cold.solution);
    }));
});

test("a warm start does not hide that an added row spoils the hard margin", async () => {
  const options = { kernel: "linear", C: Infinity } as const;
  const warmStart = await train([[0], [2]], [-1, 1], options);
  await expectNotSeparable({ X: [[0], [2], [3]], y: [-1, 1, -1], options: { ...options, warmStart } });
});

test("a warm start saves most of the steps after a row moves", async () => {
  const random = new Random(1);
  const problem = { ...clouds(random, 500), options: { gamma: 1, C: 10 } };
  const earlier = await trainOptimal(problem);
  const { cold, warm } = await expectAsCold(EDITS["a row moves"](problem, random, earlier.support[0]), earlier);
  expect(warm.solution.report.iterations).toBeLessThan(cold.solution.report.iterations / 2);
});
