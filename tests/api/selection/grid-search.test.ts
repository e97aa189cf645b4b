import { type GridCell, gridSearch, type GridSearchOptions, train } from "softmargin";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { gram, someProblem, someWeights, withOptions } from "../support/everyday.js";
import { clouds, manyClouds, mapValues, sumOver } from "../support/problem.js";
import { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";
import { EXACT, onLine, trainWithout, weightedRows } from "./support.js";

const { X, y } = clouds(new Random(1), 60);
const apart = clouds(new Random(2), 30, 2, 12);
const search = (options: GridSearchOptions) => gridSearch(X, y, options);
const leastOf = (values: number[]) => Math.min(...values);

test("each cell has the errors and the support vectors of separate fits", () =>
  forSeeds(25, async (random) => {
    const made = someProblem(random, random.integer(20, 40), random.integer(2, 4));
    const scale = random.pick(["none", "none", "standard"] as const);
    const problem = withOptions(made, { ...EXACT, ...(random.chance(0.5) && someWeights(random, made.y)), scale });
    const grid = {
      C: [5, 0.01, 100, 0.3],
      gamma: [0.05, "scale"],
      kernel: random.pick([["rbf", "linear"], ["poly"], ["sigmoid"]] as const),
    } as const;
    const maxSupportFraction = random.pick([undefined, 1]);
    const { cells, heldOut } = await gridSearch(problem.X, problem.y, {
      ...problem.options,
      grid,
      folds: 3,
      maxSupportFraction,
    });
    const counted = weightedRows(problem);
    for (const cell of cells) {
      const ofCell = withOptions(problem, cell.options);
      for (const [split, held] of heldOut.entries()) {
        const verdicts = (await trainWithout(ofCell, [...held]))
          .map((verdict, at) => ({ ...verdict, row: held[at] }))
          .filter(({ row }) => counted.includes(row));
        const wrong = verdicts.filter(({ label, row }) => label !== problem.y[row]).length;
        const unclear = verdicts.filter(({ isClear }) => !isClear).length;
        expect(Math.abs(cell.foldErrors[split] * verdicts.length - wrong)).toBeLessThan(unclear + 1e-9);
      }
    }
  }));

test("supportFraction is that of the fit of all rows", () =>
  forSeeds(6, async (random) => {
    const sample = manyClouds(random, 45, 3, random.integer(2, 4));
    const options = { ...EXACT, sampleWeight: sample.y.map((_, row) => Number(row < 40)) };
    const { cells } = await gridSearch(sample.X, sample.y, { ...options, grid: { C: [0.1, 3, 100], gamma: [0.1, 1] } });
    for (const cell of cells) {
      const { support } = await train(sample.X, sample.y, { ...options, ...cell.options });
      expect(cell.supportFraction).toBe(support.length / 40);
    }
  }));

test("cells follow the grid's keys, the last changing fastest, and each is announced once", async () => {
  const announced: GridCell[] = [];
  let calls = 0;
  const onCell = (cell: GridCell, index: number) => ((announced[index] = cell), calls++);
  const { cells } = await search({
    grid: { gamma: Float64Array.of(1, 0.1), degree: undefined, C: [10, 1, 10] },
    onCell,
  });
  expect(cells.map((cell) => cell.options)).toStrictEqual(
    [1, 0.1].flatMap((gamma) => [10, 1, 10].map((C) => ({ gamma, C }))),
  );
  expect([announced, calls]).toEqual([cells, 6]);
  expect(cells[2]).toEqual(cells[0]);
});

test("cells that differ only in what their kernel ignores share their fits", async () => {
  let total = 0;
  const grid = { kernel: ["linear", "rbf"], gamma: [0.1, 1, 10], degree: [2, 3] } as const;
  await search({ grid, folds: 3, onProgress: (progress) => (total = progress.total) });
  expect(total).toBe((1 + 3) * (3 + 1) + 1);
});

describe("the winner", () => {
  test.each(["error", "balancedError", "supportFraction"] as const)(
    "has the least %s, and is trained on all rows",
    async (criterion) => {
      const rare = y.map((label, row) => (label > 0 && row % 3 === 0 ? "rare" : "usual"));
      const options = { scale: "standard", probability: true, seed: 3, classWeight: { rare: 2 } } as const;
      const { cells, best, model } = await gridSearch(X, rare, { ...options, criterion });
      expect(cells).toContain(best);
      expect(best[criterion]).toBeCloseTo(leastOf(cells.map((cell) => cell[criterion])), 12);
      expect(model.toJSON()).toEqual((await train(X, rare, { ...options, ...best.options })).toJSON());
    },
  );

  test("of a tie is the simplest, whatever the order of the grid", async () => {
    const grid = { kernel: ["rbf", "poly", "linear"], degree: [3, 1], gamma: [0.02, 0.01], C: [100, 10] } as const;
    const { cells, best } = await gridSearch(apart.X, apart.y, { grid });
    expect(cells.every((cell) => cell.error === 0)).toBe(true);
    expect(best.options).toEqual({ kernel: "linear", degree: 1, gamma: 0.01, C: 10 });
  });

  test("is not a cell that did not converge, unless none did", async () => {
    const options = { grid: { C: [1e-4, 1e4] }, gamma: 5, criterion: "supportFraction" } as const;
    // These steps are just enough for the easy cell.
    let maxIter = 1;
    while ((await search({ ...options, grid: { C: [1e-4] }, maxIter })).best.status !== "optimal") maxIter++;
    const { cells, best, warnings } = await search({ ...options, maxIter });
    expect(cells.map((cell) => cell.status)).toEqual(["optimal", "limit"]);
    expect(best).toBe(cells[0]);
    expect(warnings[0]).toMatch(/did not converge/);
    expect((await search({ ...options, maxIter: 1 })).best.status).toBe("limit");
  });

  test("is not a cell that failed", async () => {
    const { cells, best } = await search({ kernel: "linear", grid: { C: [Infinity, 1] } });
    expect(cells[0]).toMatchObject({ status: "failed", failure: "NOT_SEPARABLE", error: NaN });
    expect(best).toBe(cells[1]);
    const overflow = await search({ kernel: "poly", gamma: 10, grid: { degree: [1000, 1] } });
    expect(overflow.cells.map((cell) => cell.failure)).toEqual(["KERNEL_OVERFLOW", undefined]);
  });
});

test("cells with too many support vectors are skipped, and the others are unchanged", async () => {
  const options = { ...EXACT, grid: { C: [0.01, 1, 100], gamma: [0.1, 100] } };
  const [all, some] = [await search(options), await search({ ...options, maxSupportFraction: 0.8 })];
  const unscored = {
    status: "skipped",
    score: NaN,
    trainingError: NaN,
    f1: undefined,
    error: NaN,
    balancedError: NaN,
    foldErrors: [],
  };
  expect(some.cells).toEqual(all.cells.map((cell) => (cell.supportFraction > 0.8 ? { ...cell, ...unscored } : cell)));
  expect(new Set(some.cells.map((cell) => cell.status))).toEqual(new Set(["skipped", "optimal"]));
});

/** Replaces the clock by one that moves on by so many milliseconds whenever it is read. */
function tickBy(step: number): void {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += step));
  onTestFinished(() => clock.mockRestore());
}

test.each([{}, { maxSupportFraction: 0.9 }])(
  "with no time for any score, the simplest cell wins, at %o",
  async (more) => {
    tickBy(100);
    const onProgress = vi.fn();
    const { cells, best, model } = await search({
      ...more,
      grid: { C: [10, 1] },
      timeLimit: 1,
      workers: 0,
      onProgress,
    });
    expect(cells.map((cell) => [cell.status, cell.score])).toEqual([
      ["limit", NaN],
      ["limit", NaN],
    ]);
    expect([best, model.options.C, model.solution.report.status]).toEqual([cells[1], 1, "limit"]);
    expect(onProgress).toHaveBeenLastCalledWith(expect.objectContaining({ done: 13, total: 13 }));
  },
);

test("a search does not wait for fits that would end long after its time limit", async () => {
  const many = manyClouds(new Random(3), 6000, 4, 12);
  tickBy(2);
  const { cells } = await gridSearch(many.X, many.y, { timeLimit: 3000, workers: 0 });
  expect(performance.now()).toBeLessThan(3300);
  expect(cells.at(-1).status).toBe("limit");
});

test("once time is up and a cell has scores, the others go without", async () => {
  tickBy(1e-3);
  const { cells, best } = await search({ grid: { gamma: [0.1, 1, 10] }, timeLimit: 1e-6, workers: 0 });
  expect(cells.map((cell) => [cell.status, cell.foldErrors.length])).toEqual([
    ["limit", 5],
    ["limit", 0],
    ["limit", 0],
  ]);
  expect(best).toBe(cells[0]);
});

test("the check of #SV / N ends at the time limit too, once a cell has passed it", async () => {
  tickBy(1e-3);
  const grid = { gamma: [0.1, 1, 10] };
  const { cells } = await search({ grid, maxSupportFraction: 0.9, timeLimit: 1e-6, workers: 0 });
  expect(cells.map((cell) => [cell.status, cell.foldErrors.length, cell.supportFraction])).toEqual([
    ["limit", 5, 0],
    ["limit", 0, NaN],
    ["limit", 0, NaN],
  ]);
});

test("each hold-out is won by the simplest of the cells with its least error", async () => {
  const { cells } = await search({ grid: { gamma: [0.01, 1, 100] }, holdOuts: { count: 20, size: 10 } });
  const errorsOn = (split: number) => cells.map((cell) => cell.foldErrors[split]);
  const winsOf = (place: number) =>
    sumOver(20, (split) => Number(errorsOn(split).indexOf(leastOf(errorsOn(split))) === place));
  expect(cells.map((cell) => cell.wins)).toEqual([0, 1, 2].map(winsOf));
  expect((await search({ grid: {} })).cells).toEqual([expect.not.objectContaining({ wins: expect.anything() })]);
});

describe("the default grid", () => {
  test("follows the size of the values", async () => {
    const [small, large] = [await search({}), await gridSearch(mapValues({ X, y }, (x) => 1024 * x).X, y)];
    expect(small.cells).toHaveLength(30);
    expect(large.cells.map((cell) => cell.error)).toEqual(small.cells.map((cell) => cell.error));
    expect(large.model.options.gamma).toBe(small.model.options.gamma / 1024 ** 2);
  });

  test("leaves alone what is given or ignored", async () => {
    const keysWith = async (options: GridSearchOptions, rows = X) =>
      Object.keys((await gridSearch(rows, y, options)).best.options);
    expect(await keysWith({ C: 3 })).toEqual(["gamma"]);
    expect(await keysWith({ gamma: 3 })).toEqual(["C"]);
    expect(
      await keysWith({ kernel: "precomputed" }, gram({ kernel: "rbf", gamma: 1, degree: 1, coef0: 0 }, X)),
    ).toEqual(["C"]);
  });

  test("copes with constant rows", async () => {
    expect((await gridSearch(onLine(2, 2, 2, 2), [0, 1, 0, 1], { folds: 2 })).best.error).toBe(0.5);
  });
});
