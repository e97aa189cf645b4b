/** `leaveOneOut` finds the same wrong rows as N separate fits. */
import { leaveOneOut, train } from "softmargin";
import { describe, expect, test } from "vitest";
import { gram, gridPoints, someFormula, someProblem, someWeights, withOptions } from "../support/everyday.js";
import { clouds, mapValues, type Problem, sumOver } from "../support/problem.js";
import type { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";
import { EXACT, onLine, trainWithout, weightedRows } from "./support.js";

/** The problem with "balanced" written out, as leave-one-out holds the weights fixed. */
function withFixedWeights(problem: Problem): Problem {
  const { y, options } = problem;
  if (options.classWeight !== "balanced") return problem;
  const weightOf = (label?: number) =>
    sumOver(y.length, (row) => ((label ?? y[row]) === y[row] ? (options.sampleWeight?.[row] ?? 1) : 0));
  const classes = [...new Set(y)];
  const weights = classes.map((label) => [label, weightOf() / (classes.length * weightOf(label))]);
  return withOptions(problem, { classWeight: Object.fromEntries(weights) });
}

/** `plain` is the same problem with all that is held fixed written out. */
async function expectBruteForce(given: Problem, plain = withFixedWeights(given)) {
  const { X, y, options } = withOptions(given, EXACT);
  const { wrong, error, bound } = await leaveOneOut(X, y, options);
  const rows = weightedRows(given);
  const expected = [];
  for (const row of rows) {
    const [{ label, isClear }] = await trainWithout(withOptions(plain, EXACT), [row]);
    if (isClear ? label !== y[row] : wrong.includes(row)) expected.push(row);
  }
  expect(wrong).toEqual(expected);
  expect(error).toBe(expected.length / rows.length);
  expect(bound).toBe((await train(X, y, options)).support.length / rows.length);
}

const smallC = (random: Random, problem: Problem) => withOptions(problem, { C: random.logUniform(1e-3, 0.3) });

const KINDS: Record<string, [seeds: number, (random: Random) => Problem]> = {
  "two classes": [25, (random) => someProblem(random, random.integer(10, 40))],
  "several parts": [2, (random) => someProblem(random, 210, random.integer(2, 3))],
  "tiny sets": [100, (random) => someProblem(random, random.integer(2, 8))],
  "tiny sets at a small C": [150, (random) => smallC(random, someProblem(random, random.integer(3, 11)))],
  "many classes": [25, (random) => someProblem(random, random.integer(12, 30), random.integer(3, 5))],
  "many tiny classes at a small C": [
    80,
    (random) => smallC(random, someProblem(random, random.integer(5, 13), random.integer(3, 4))),
  ],
  weights: [
    50,
    (random) => {
      const problem = someProblem(random, random.integer(6, 20), random.integer(2, 3));
      return withOptions(problem, someWeights(random, problem.y));
    },
  ],
  "repeated rows": [
    50,
    (random) => ({
      ...gridPoints(random, random.integer(5, 16), 2),
      options: { kernel: random.pick(["linear", "rbf"] as const), gamma: 0.5, C: random.logUniform(0.01, 100) },
    }),
  ],
  "a hard margin": [15, (random) => ({ ...clouds(random, 16, 3, 2), options: { gamma: 0.5, C: Infinity } })],
  "the sigmoid": [15, (random) => withOptions(someProblem(random, 16, random.integer(2, 3), "sigmoid"), { C: 1 })],
  "a precomputed kernel": [
    15,
    (random) => {
      const { X, y, options } = someProblem(random, 16, random.integer(2, 3));
      return {
        X: gram(someFormula(random, "rbf", X[0].length), X),
        y,
        options: { C: options.C, kernel: "precomputed" },
      };
    },
  ],
};

describe("the wrong rows are those of separate fits", () => {
  test.each(Object.keys(KINDS))("with %s", (kind) => {
    const [seeds, make] = KINDS[kind];
    return forSeeds(seeds, (random) => expectBruteForce(make(random)));
  });

  test("with the scaling and γ of all rows", () =>
    forSeeds(20, async (random) => {
      const sample = mapValues(clouds(random, 14), (x, column) => x * 10 ** column);
      const ranges = [0, 1].map((column) => [Math.min, Math.max].map((f) => f(...sample.X.map((x) => x[column]))));
      const scaled = mapValues(
        sample,
        (x, column) => (2 * (x - ranges[column][0])) / (ranges[column][1] - ranges[column][0]) - 1,
      );
      const { gamma } = (await train(scaled.X, scaled.y)).options;
      await expectBruteForce(
        { ...sample, options: { C: 10, scale: "minmax" } },
        { ...scaled, options: { C: 10, gamma } },
      );
    }));
});

test("rows that are not support vectors need no refit", async () => {
  // Only −1 and 1 are support vectors. Without −1 the boundary moves to −2, and without 1 only to 0.5.
  const result = await leaveOneOut(onLine(-6, -5, -1, 1, 2, 3), [0, 0, 0, 1, 1, 1], { kernel: "linear", C: 100 });
  expect(result).toMatchObject({ wrong: [2], error: 1 / 6, bound: 2 / 6, status: "optimal", warnings: [] });
  expect(result.refits).toBeLessThanOrEqual(2);
});

test("the status tells when a fit was stopped", async () => {
  const { status } = await leaveOneOut(onLine(-6, -5, -1, 1, 2, 3), [0, 1, 0, 1, 0, 1], { maxIter: 1 });
  expect(status).toBe("limit");
});
