/** `crossValidate` equals `train` on each fold. */
import { crossValidate, type CrossValidationOptions, type MatrixInput } from "softmargin";
import { describe, expect, test } from "vitest";
import { gram, gridPoints, someFormula, someProblem, someWeights, withOptions } from "../support/everyday.js";
import { clouds, distance, type Problem, toSparse } from "../support/problem.js";
import type { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";
import { EXACT, NEAR, trainWithout } from "./support.js";

async function expectSeparateFits(given: Problem, splits: CrossValidationOptions, X: MatrixInput = given.X) {
  const problem = withOptions(given, EXACT);
  const result = await crossValidate(X, problem.y, { ...problem.options, ...splits });
  const pairs = result.decisionValues.length / problem.y.length;
  for (const [split, rows] of result.heldOut.entries()) {
    const verdicts = await trainWithout(problem, [...rows]);
    verdicts.forEach(({ label, decisions, isClear }, at) => {
      const row = rows[at];
      if (result.folds[row] !== split) return;
      if (isClear) expect(result.predictions[row], `row ${row}`).toBe(label);
      if (decisions.length < pairs) return;
      const ours = result.decisionValues.subarray(row * pairs, (row + 1) * pairs);
      expect(distance(ours, decisions), `row ${row}`).toBeLessThan(NEAR);
    });
  }
}

const everyday = (random: Random, classes = 2) => someProblem(random, random.integer(20, 70), classes);

const weighted = (random: Random, problem: Problem) => withOptions(problem, someWeights(random, problem.y));

const KINDS: Record<string, (random: Random) => Problem> = {
  "convex kernels": everyday,
  "the sigmoid": (random) => withOptions(someProblem(random, 40, random.integer(2, 3), "sigmoid"), { C: 1 }),
  "a precomputed kernel"(random) {
    const { X, y } = everyday(random, random.integer(2, 3));
    const options = { kernel: "precomputed", C: random.logUniform(0.01, 100) } as const;
    return { X: gram(someFormula(random, "rbf", X[0].length), X), y, options };
  },
  "many classes": (random) => everyday(random, random.integer(3, 5)),
  weights: (random) => weighted(random, everyday(random, random.integer(2, 3))),
  "balanced weights of uneven classes"(random) {
    const { X, y, options } = everyday(random, 4);
    return { X, y: y.map((label) => Number(label === 0)), options: { ...options, classWeight: "balanced" } };
  },
  "scaling and a named γ"(random) {
    const problem = weighted(random, someProblem(random, 40, random.integer(2, 3)));
    const scale = random.pick(["none", "standard", "minmax"] as const);
    return withOptions(problem, { scale, gamma: random.pick(["scale", "auto", 0.1] as const), C: 2 });
  },
  "a small C, where the bias is an interval": (random) =>
    withOptions(someProblem(random, 2 * random.integer(6, 12)), { C: random.logUniform(1e-3, 0.05) }),
  "repeated rows": (random) => ({
    ...gridPoints(random, 30, 2),
    options: { kernel: random.pick(["linear", "rbf"] as const), gamma: 0.5, C: random.logUniform(0.01, 100) },
  }),
  "a hard margin": (random) => ({
    ...clouds(random, 30, 3, 8),
    options: { kernel: random.pick(["linear", "rbf"] as const), gamma: 0.1, C: Infinity },
  }),
};

describe("each fold is what train gives", () => {
  test.each(Object.keys(KINDS))("with %s", (kind) =>
    forSeeds(20, (random) => expectSeparateFits(KINDS[kind](random), { folds: random.integer(2, 8) })),
  );

  test("to about tol where a fold may end in single precision, though a far cluster strains it", () =>
    forSeeds(16, async (random) => {
      const { X: near, y } = clouds(random, 600, 3);
      const X = near.map((row, n) => (n % 100 < 4 ? row.map((value) => value + 200) : row));
      const options = { gamma: random.logUniform(3e-5, 1e-3), C: random.logUniform(1, 300), folds: 3, tol: 3e-5 };
      const [rough, exact] = await Promise.all(
        [false, true].map((isExact) => crossValidate(X, y, { ...options, exact: isExact })),
      );
      expect(distance(rough.decisionValues, exact.decisionValues)).toBeLessThan(5 * options.tol);
    }));

  test("with sparse rows", () =>
    forSeeds(20, (random) => {
      const problem = KINDS["scaling and a named γ"](random);
      return expectSeparateFits(problem, {}, toSparse(problem.X));
    }));

  test("with folds that lack classes", () =>
    forSeeds(30, (random) => {
      const problem = withOptions(everyday(random, random.integer(2, 4)), {
        classWeight: random.pick([undefined, "balanced"] as const),
      });
      const lone = random.pick(problem.y);
      return expectSeparateFits(problem, {
        folds: problem.y.map((label) => (label === lone ? 0 : random.integer(0, 2))),
      });
    }));

  test("with hold-outs", () =>
    forSeeds(15, (random) =>
      expectSeparateFits(everyday(random, random.integer(2, 3)), { holdOuts: { count: 8, size: 0.2 } }),
    ));

  test("above 2,000 rows, to within what tol allows", () =>
    forSeeds(1, async (random) => {
      const problem = { ...clouds(random, 3300, 2, 3), options: { C: 1, gamma: 0.5 } };
      const { heldOut, decisionValues } = await crossValidate(problem.X, problem.y, { ...problem.options, folds: 3 });
      const rows = [...heldOut[2]];
      const theirs = (await trainWithout(problem, rows)).map(({ decisions }) => decisions[0]);
      expect(
        distance(
          rows.map((row) => decisionValues[row]),
          theirs,
        ),
      ).toBeLessThan(0.02);
    }));
});
