import type { Solution } from "softmargin";
import { describe, expect, test } from "vitest";
import { trainOptimal } from "../support/certified.js";
import { CONVEX_KERNELS, gridPoints, someFormula, someProblem, withOptions } from "../support/everyday.js";
import { clouds, distance, pickRows, tabulate, type Problem } from "../support/problem.js";
import { forSeeds } from "../support/seeds.js";

async function expectExact(problem: Problem): Promise<void> {
  const [usual, tight] = [await trainOptimal(problem), await trainOptimal(withOptions(problem, { tol: 1e-9 }))];
  usual.solutions.forEach(({ category, margin }, pair) => {
    expect(category).toEqual(tight.solutions[pair].category);
    expect(margin.filter((value, n) => category[n] === "free" && !(Math.abs(value - 1) < 1e-6))).toHaveLength(0);
  });
}

/** The free multipliers that are within rounding of 0 or C. */
function residues({ alpha, category }: Solution, C: number): number[] {
  const rounding = 1e-12 * Math.max(...alpha);
  return [...alpha].filter((value, n) => category[n] === "free" && Math.min(value, C - value) < rounding);
}

describe.each(CONVEX_KERNELS)("with the %s kernel and the default tol", (kernel) => {
  test("small fits are exact", () =>
    forSeeds(20, (random) => expectExact(someProblem(random, random.integer(6, 200), random.integer(2, 3), kernel))));

  test("fits at C = 0.01, where a loose tol moves many rows, are exact", () =>
    forSeeds(15, (random) => expectExact(withOptions(someProblem(random, 60, 2, kernel), { C: 0.01 }))));

  test("a fit of 2,000 rows is exact", () =>
    forSeeds(1, (random) =>
      expectExact({ ...clouds(random, 2000, 3, 1.5), options: { ...someFormula(random, kernel, 3), C: 10 } }),
    ));

  test("a fit gives the same bits again, also where α is not unique", () =>
    forSeeds(10, async (random) => {
      const problem = { ...gridPoints(random, 60, 2), options: someFormula(random, kernel, 2) };
      expect((await trainOptimal(problem)).solution).toEqual((await trainOptimal(problem)).solution);
    }));
});

// On a small grid the multipliers are fractions with small denominators, so one within 1e-12 of a bound is at it.
test("points on a grid get no free α that is only a residue of rounding", () =>
  forSeeds(300, async (random) => {
    const C = random.pick([1 / 64, 0.1, 0.25, 0.5, 1, 2, 10, 1024]);
    const options = { kernel: random.pick(["linear", "poly"] as const), degree: 2, gamma: 1, coef0: 1, C };
    const { solution } = await trainOptimal({ ...gridPoints(random, random.integer(3, 30), 2), options });
    expect(residues(solution, C)).toEqual([]);
  }));

test.each([6, 8, 10, 12])("a free α may be as little as 1e-%i from its bound", async (degree) => {
  // The feature is x^degree, and row 1 lies between the others. So w = 0, and they share C by the lever rule.
  const options = { kernel: "poly", degree, gamma: 1, C: 1 } as const;
  const { solution } = await trainOptimal({ X: [[0], [0.3], [3]], y: [-1, 1, -1], options });
  expect(solution.category).toEqual(["free", "bounded", "free"]);
  expect(solution.alpha[2] * 10 ** degree).toBeCloseTo(1, 6);
});

describe("small multipliers survive", () => {
  test.each([1e6, 1e8, 1e10])("beside those of a spot with both labels, at C = %d", (C) =>
    forSeeds(200, (random) => {
      const { X, y } = gridPoints(random, random.integer(3, 12), 2);
      const spot = random.pick(X);
      return trainOptimal({ X: [...X, spot, spot], y: [...y, -1, 1], options: { kernel: "linear", C } });
    }),
  );

  test("beside two such spots, under a polynomial", () => {
    const options = { kernel: "poly", gamma: 0.3021810505367096, degree: 4, C: 1e10 } as const;
    return trainOptimal({ X: [[0], [1], [-1], [0], [-2], [0]], y: [-1, 1, -1, 1, -1, 1], options });
  });

  test("on a row whose kernel values dwarf those of the others", () => {
    const X = [[-2.1928755870401524], [0.6122767511834217], [-0.39789492500916396], [-0.2876276475885453]];
    return trainOptimal({ X, y: [-1, 1, -1, 1], options: { kernel: "poly", gamma: 1, degree: 15, C: 10 } });
  });
});

test("removing the non-SVs leaves w where it was", () =>
  forSeeds(15, async (random) => {
    const problem = someProblem(random, random.integer(10, 120), 2, "linear");
    const { solution, support } = await trainOptimal(problem);
    const reduced = await trainOptimal({ ...problem, ...pickRows(problem, support) });
    expect(distance(reduced.solution.w!, solution.w!)).toBeLessThan(1e-6);
  }));

describe("with no free SV", () => {
  test("the bias is the midpoint of its interval", async () => {
    // Both rows are bounded, so w = 0.2, and y·f ≤ 1 asks that −1 ≤ b and 0.4 + b ≤ 1.
    const { solution } = await trainOptimal({ X: [[0], [2]], y: [-1, 1], options: { kernel: "linear", C: 0.1 } });
    expect(solution.category).toEqual(["bounded", "bounded"]);
    expect(distance([...solution.biasInterval, solution.bias], [-1, 0.6, -0.2])).toBeLessThan(1e-14);
  });

  test("a non-SV narrows the interval", async () => {
    // The third row asks that 0.2 × 6 + b ≥ 1.
    const options = { kernel: "linear", C: 0.1 } as const;
    const { solution } = await trainOptimal({ X: [[0], [2], [6]], y: [-1, 1, 1], options });
    expect(solution.category).toEqual(["bounded", "bounded", "non-sv"]);
    expect(distance([...solution.biasInterval, solution.bias], [-0.2, 0.6, 0.2])).toBeLessThan(1e-14);
  });

  test.each(CONVEX_KERNELS)("the interval of the %s kernel is where the loss is least", (kernel) =>
    forSeeds(10, async (random) => {
      const sample = clouds(random, 2 * random.integer(1, 40));
      const { solution } = await trainOptimal({ ...sample, options: { ...someFormula(random, kernel, 2), C: 1e-5 } });
      const loss = (bias: number) =>
        solution.margin.reduce(
          (sum, value, n) => sum + Math.max(0, 1 - value - sample.y[n] * (bias - solution.bias)),
          0,
        );
      const [low, high] = solution.biasInterval;
      const excess = (bias: number) => loss(bias) - loss(solution.bias);
      expect(solution.counts.free).toBe(0);
      for (const bias of tabulate(5, (step) => low + ((high - low) * step) / 4))
        expect(excess(bias)).toBeCloseTo(0, 10);
      for (const bias of [low - 1e-8, high + 1e-8]) expect(excess(bias)).toBeGreaterThan(0.9e-8);
    }),
  );
});
