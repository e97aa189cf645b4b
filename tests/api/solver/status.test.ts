import { SvmError, train } from "softmargin";
import { describe, expect, test } from "vitest";
import { failureOf, trainOptimal, trainTruthful } from "../support/certified.js";
import { CONVEX_KERNELS, someProblem, withOptions } from "../support/everyday.js";
import { clouds, distance, LAYOUTS, mapValues, toSparse } from "../support/problem.js";
import { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";

describe("a fit that is stopped", () => {
  test.each([...CONVEX_KERNELS, "sigmoid"] as const)("by maxIter reports truly where the %s kernel got to", (kernel) =>
    forSeeds(4, async (random) => {
      const problem = { ...clouds(random, 200, 3), options: { kernel, gamma: 0.3, C: random.logUniform(1, 1e4) } };
      const { iterations } = (await trainOptimal(problem)).solution.report;
      for (const share of [0.01, 0.1, 0.5, 0.9, 0.99]) {
        const maxIter = Math.ceil(share * iterations);
        const { solution, warnings } = await trainTruthful(withOptions(problem, { maxIter }));
        const isShort = solution.report.kktViolation > 1e-3;
        if (share < 0.5) expect(isShort).toBe(true);
        if (isShort) expect(solution.report).toMatchObject({ status: "limit", iterations: maxIter });
        if (isShort) expect(warnings.join()).toMatch(/maxIter/);
      }
    }),
  );

  test("by maxIter above 2,000 rows reports on every row, shrunk or not", async () => {
    const problem = { ...clouds(new Random(1), 2500, 4, 1.5), options: { gamma: 0.5, C: 1000, maxIter: 4000 } };
    expect((await trainTruthful(problem)).solution.report.status).toBe("limit");
  });

  test("by timeLimit reports truly, and can be carried on", async () => {
    const problem = { ...clouds(new Random(1), 1500, 5), options: { gamma: 0.5, C: 100 } };
    const stopped = await trainTruthful(withOptions(problem, { timeLimit: 1 }));
    expect(stopped.solution.report.status).toBe("limit");
    expect(stopped.warnings.join()).toMatch(/timeLimit/);
    await trainOptimal(withOptions(problem, { warmStart: stopped }));
  });

  test("short of the hard margin has an infinite primal", async () => {
    const problem = { ...clouds(new Random(1), 100), options: { gamma: 5, C: Infinity, maxIter: 3 } };
    expect((await trainTruthful(problem)).solution.report).toMatchObject({ status: "limit", primal: Infinity });
  });
});

describe("where rounding hides the answer", () => {
  test("a tol below it stalls, with the answer as good as ever", () =>
    forSeeds(8, async (random) => {
      const problem = { ...clouds(random, 80), options: { gamma: 1, C: 100 } };
      const { solution, warnings } = await trainTruthful(withOptions(problem, { tol: 1e-18 }));
      expect(solution.report.status).toBe("stalled");
      expect(warnings.join()).toMatch(/stalled.*KKT violation of.*raise tol/);
      expect(distance(solution.margin, (await trainOptimal(problem)).solution.margin)).toBeLessThan(1e-6);
    }));

  test("an enormous C ends by itself, with a true report", () =>
    forSeeds(20, async (random) => {
      const problem = withOptions(someProblem(random, random.integer(10, 100)), { C: 10 ** random.integer(12, 30) });
      expect((await trainTruthful(problem)).solution.report.status).not.toBe("limit");
    }));

  test.each([1e7, 1e9, 1e10])("a timestamp that spreads over %d beside unit features ends by itself", (spread) =>
    forSeeds(20, async (random) => {
      const sample = mapValues(clouds(random, 300, 3), (x, column) => (column ? x : 1.7e9 + spread * x));
      const { solution, warnings } = await trainTruthful({
        ...sample,
        options: { kernel: "linear", maxIter: 100_000 },
      });
      expect(solution.report.status).not.toBe("limit");
      expect(warnings.join()).toMatch(/scale/);
    }),
  );

  test("a high power of one feature ends by itself", () =>
    forSeeds(300, async (random) => {
      const options = { kernel: "poly", degree: random.integer(8, 15), gamma: 1, C: 100, maxIter: 100_000 } as const;
      const { solution } = await trainTruthful({ ...clouds(random, random.integer(5, 30), 1), options });
      expect(solution.report.status).not.toBe("limit");
    }));

  test("unscaled features in a polynomial end by themselves, with a true report", () =>
    forSeeds(10, async (random) => {
      const sample = mapValues(clouds(random, 60), (x) => 5000 + 1000 * x);
      const { solution } = await trainTruthful({ ...sample, options: { kernel: "poly", gamma: 1, coef0: 1 } });
      expect(solution.report.status).not.toBe("limit");
    }));
});

test("a hard margin under an indefinite kernel ends by itself: at a KKT point, or refused", () =>
  forSeeds(20, async (random) => {
    const problem = withOptions(someProblem(random, random.integer(2, 40), 2, "sigmoid"), { C: Infinity });
    const outcome = await trainTruthful(problem).catch((error) =>
      error instanceof SvmError ? error : Promise.reject(error),
    );
    if (outcome instanceof SvmError) expect(outcome.message).toMatch(/finite C/);
    else expect(outcome.solution.report.status).not.toBe("limit");
  }));

describe("a kernel that overflows", () => {
  const sample = clouds(new Random(1), 30);
  const overflowing = [
    ["a high power", 1e6, { kernel: "poly", gamma: 1, degree: 40 }],
    ["an inner product", 1e160, { kernel: "linear" }],
  ] as const;

  test.each(overflowing)("in %s is an error that suggests scaling, which helps", async (_, unit, options) => {
    const { X, y } = mapValues(sample, (x) => x * unit);
    for (const layout of Object.values(LAYOUTS)) {
      const error = await failureOf(() => train(layout(X), y, options));
      expect(error.code).toBe("KERNEL_OVERFLOW");
      expect(error.message).toMatch(/scale/);
    }
    const scaled = await train(X, y, { ...options, scale: "minmax" });
    expect(scaled.decisionFunction(X).every(Number.isFinite)).toBe(true);
  });
});

describe("warnings", () => {
  const sample = clouds(new Random(1), 200, 2, 2);

  test("are absent from a sound fit", async () => {
    for (const kernel of ["linear", "rbf"] as const) {
      expect((await train(sample.X, sample.y, { kernel })).warnings).toEqual([]);
    }
  });

  test("name a column that drowns the others, until it is scaled", async () => {
    const { X, y } = mapValues(sample, (x, column) => (column ? 1e4 * x : x));
    for (const rows of [X, toSparse(X)]) expect((await train(rows, y)).warnings.join()).toMatch(/column 1 .*scale:/);
    expect((await train(X, y, { scale: "standard" })).warnings).toEqual([]);
  });

  test("tell of w ≈ 0, when a rare class is lost in the other", async () => {
    const y = sample.y.map((_, row) => (row < 10 ? 1 : -1));
    expect((await train(sample.X, y, { kernel: "linear" })).warnings.join()).toMatch(/w is nearly 0.*larger C/);
  });

  test.each([
    [{ gamma: 1e5 }, /Nearly every row.*Lower gamma/],
    [{ C: 0.005 }, /Nearly every row.*larger C/],
  ])("tell that nearly every row is a support vector at %o", async (options, advice) => {
    expect((await train(sample.X, sample.y, options)).warnings.join()).toMatch(advice);
  });
});
