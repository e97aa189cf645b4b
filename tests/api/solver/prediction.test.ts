import { train, type TrainedModel } from "softmargin";
import { describe, expect, test } from "vitest";
import { trainOptimal } from "../support/certified.js";
import { CONVEX_KERNELS, gram, someFormula, someProblem, someSample } from "../support/everyday.js";
import { kernelValue } from "../support/expansion.js";
import { distance, LAYOUTS, manyClouds, mapValues, sumOver, tabulate, toSparse } from "../support/problem.js";
import { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";

/** f(z) = Σ αyK(x, z) + b of each pair, for each row z, from the model's solutions and training rows. */
function evaluate(model: TrainedModel<number>, X: number[][], y: number[], Z: number[][]): number[][] {
  return Z.map((z) => {
    const K = X.map((x) => kernelValue(model.options, x, z)[0]);
    return model.solutions.map(
      ({ classes, rows, alpha, bias }) =>
        bias + sumOver(rows.length, (n) => (y[rows[n]] === classes[1] ? 1 : -1) * alpha[n] * K[rows[n]]),
    );
  });
}

/** The classes with the most votes, in order. */
function winners({ classes, solutions }: TrainedModel<number>, decisions: ArrayLike<number>): number[] {
  const ballots = solutions.map((solution, pair) => solution.classes[decisions[pair] > 0 ? 1 : 0]);
  const votes = classes.map((label) => ballots.filter((ballot) => ballot === label).length);
  return classes.filter((_, place) => votes[place] === Math.max(...votes));
}

/** Rows made of values from those of X, so that they are as sparse. */
function likeRows(random: Random, X: number[][], count: number): number[][] {
  return tabulate(count, () => X[0].map((_, column) => random.pick(X)[column]));
}

describe.each([...CONVEX_KERNELS, "sigmoid"] as const)("decision values of the %s kernel", (kernel) => {
  test("are the kernel expansion, whatever the forms of the training rows and the new ones", () =>
    forSeeds(15, async (random) => {
      const { X, y, options } = someProblem(random, random.integer(12, 120), random.pick([2, 2, 3, 5, 12]), kernel);
      const model = await train(random.pick(Object.values(LAYOUTS))(X), y, { ...options, workers: 0 });
      const Z = likeRows(random, X, random.pick([1, 2, 3, 7, 65, 300]));
      const expected = evaluate(model, X, y, Z).flat();
      for (const layout of Object.values(LAYOUTS)) {
        expect(distance(model.decisionFunction(layout(Z)), expected)).toBeLessThan(1e-8);
      }
    }));

  test("take absent features as 0, in sparse rows that are narrower or wider than the model", () =>
    forSeeds(10, async (random) => {
      const { X: wide, y } = someSample(random, 60, random.integer(2, 4));
      const cols = Math.ceil(wide[0].length / 2);
      const narrow = wide.map((x) => x.slice(0, cols));
      const padded = wide.map((x) => x.map((value, column) => (column < cols ? value : 0)));
      const [options, layout] = [someFormula(random, kernel, cols), random.pick(Object.values(LAYOUTS))];

      const ofWide = await train(layout(wide), y, options);
      const onNarrow = ofWide.decisionFunction(toSparse(narrow));
      expect(distance(onNarrow, evaluate(ofWide, wide, y, padded).flat())).toBeLessThan(1e-9);
      const ofNarrow = await train(layout(narrow), y, options);
      const onWide = ofNarrow.decisionFunction(toSparse(wide));
      expect(distance(onWide, evaluate(ofNarrow, padded, y, wide).flat())).toBeLessThan(1e-9);
    }));

  test("follow real values in new rows, after training on 0 and 1 alone", async () => {
    const random = new Random(1);
    const y = tabulate(60, (row) => row % 2);
    const X = y.map((label) => tabulate(40, (column) => +random.chance(column % 2 === label ? 0.3 : 0.1)));
    const Z = X.map((x, row) => x.map((value) => (row % 3 ? value : value * random.normal())));
    const model = await train(toSparse(X), y, someFormula(random, kernel, 10));
    for (const layout of Object.values(LAYOUTS)) {
      expect(distance(model.decisionFunction(layout(Z)), evaluate(model, X, y, Z).flat())).toBeLessThan(1e-9);
    }
  });
});

test("a precomputed kernel predicts from one column for each training row", () =>
  forSeeds(5, async (random) => {
    const { X, y } = manyClouds(random, 50, 3, 4);
    const [formula, Z] = [someFormula(random, "rbf", 3), likeRows(random, X, 9)];
    const model = await train(gram(formula, X), y, { kernel: "precomputed" });
    const expected = evaluate({ ...model, options: { ...model.options, ...formula } }, X, y, Z).flat();
    for (const layout of Object.values(LAYOUTS)) {
      expect(distance(model.decisionFunction(layout(gram(formula, Z, X))), expected)).toBeLessThan(1e-9);
    }
  }));

test("the class with the most votes is predicted, and the earliest of several", async () => {
  const random = new Random(1);
  const { X, y } = manyClouds(random, 200, 2, 20);
  const model = await train(X, y, { kernel: "linear" });
  const Z = likeRows(random, X, 500);
  const tops = evaluate(model, X, y, Z).map((decisions) => winners(model, decisions));
  expect(tops.filter((top) => top.length > 1).length).toBeGreaterThan(5);
  expect(model.predict(Z)).toEqual(tops.map(([first]) => first));
});

test("a Gaussian of many classes predicts the class with the most votes, also where none wins all its pairs", () =>
  forSeeds(4, async (random) => {
    const { X, y } = manyClouds(random, 240, 2, random.integer(8, 24));
    const model = await train(X, y, { gamma: 0.5, C: 10 });
    const Z = likeRows(random, X, 400);
    const tops = evaluate(model, X, y, Z).map((decisions) => winners(model, decisions));
    expect(tops.some((top) => top.length > 1)).toBe(true);
    expect(model.predict(Z)).toEqual(tops.map(([first]) => first));
  }));

test("a row far from every support vector gets the bias of a Gaussian model", async () => {
  const { X, y } = manyClouds(new Random(1), 30, 1, 2);
  const model = await train(X, y, { gamma: 1 });
  const far = [[40], [-1e5], [1e100], [1e200], [-Number.MAX_VALUE]];
  for (const layout of Object.values(LAYOUTS)) {
    expect([...model.decisionFunction(layout(far))]).toEqual(far.map(() => model.solution.bias));
  }
});

test.each(["rbf", "poly"] as const)(
  "small whole numbers give the %s expansion, with the same bits in any batch",
  (kernel) =>
    forSeeds(8, async (random) => {
      const [cols, fill, offset] = [random.integer(9, 40), random.pick([1, 0.3]), random.pick([0, -3000])];
      const { X, y } = mapValues(manyClouds(random, 120, cols, random.pick([2, 3])), (value) =>
        random.chance(fill) ? offset + Math.round(100 * value) : 0,
      );
      const gamma = kernel === "rbf" ? 1e-4 / cols : 1 / cols / (1e4 + offset ** 2);
      const model = await trainOptimal({ X, y, options: { kernel, gamma } });
      const Z = likeRows(random, X, 50);
      const together = model.decisionFunction(Z);
      expect(distance(together, evaluate(model, X, y, Z).flat())).toBeLessThan(1e-8);
      expect(Z.flatMap((z) => [...model.decisionFunction([z])])).toEqual([...together]);
    }),
);
