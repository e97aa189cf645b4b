import { deepStrictEqual } from "node:assert";
import { Worker } from "node:worker_threads";
import { crossValidate, gridSearch, leaveOneOut, train, type TrainOptions } from "softmargin";
import { afterEach, describe, expect, test, vi } from "vitest";
import { clouds, endless, PAIR, sparse } from "./support.js";

afterEach(() => vi.restoreAllMocks());

/** Gives the workers that have been sent work since this call. */
function watchWorkers(): () => Worker[] {
  const { mock } = vi.spyOn(Worker.prototype, "postMessage");
  const isWork = (at: number) => (mock.calls[at][0] as { type: string }).type === "open";
  return () => [...new Set(mock.contexts.filter((_, at) => isWork(at)))] as Worker[];
}

describe("any number of workers gives the same bits", () => {
  test.each<[string, Parameters<typeof clouds>[0], TrainOptions]>([
    ["two classes", { rows: 2500, cols: 5 }, {}],
    ["many classes", { rows: 600, classes: 20, radius: 6 }, { C: 10 }],
    ["more rows than are polished", { rows: 3000, cols: 12, classes: 5 }, {}],
    ["a small cache", { rows: 3000, cols: 12, classes: 5 }, { cacheSize: 0.5 }],
    ["probabilities", { rows: 400, classes: 5 }, { probability: true, seed: 7, scale: "standard" }],
    ["the linear kernel", { rows: 2400, cols: 8, classes: 4 }, { kernel: "linear", classWeight: "balanced" }],
    ["the sigmoid kernel", { rows: 300, classes: 4 }, { kernel: "sigmoid" }],
    ["a run that reaches maxIter", { rows: 2400, classes: 4 }, { maxIter: 100 }],
  ])("%s", async (_, shape, options) => {
    const { X, y } = clouds(shape);
    const here = await train(X, y, { ...options, workers: 0 });
    for (const workers of [1, 2, 3, "auto"] as const) {
      const there = await train(X, y, { ...options, workers });
      // Node's comparison is by bits, and far quicker than a matcher's on long arrays.
      deepStrictEqual(there.solutions, here.solutions);
      deepStrictEqual(there.toJSON(), here.toJSON());
    }
  });

  test("a warm start on sparse rows", async () => {
    const { X, y } = clouds({ rows: 2400, cols: 30, classes: 4 });
    const rows = sparse(X.map((row) => row.map((value) => (Math.abs(value) > 1.5 ? value : 0))));
    const options = { C: 2, warmStart: await train(rows, y) };
    const [here, there] = await Promise.all([0, 2].map((workers) => train(rows, y, { ...options, workers })));
    deepStrictEqual(there.solutions, here.solutions);
  });
});

test.each([
  [0, 4, 0],
  [1, 4, 1],
  [3, 4, 3],
  [3, 2, 1],
  ["auto", 2, 0],
] as const)("workers: %s on a small set of %i classes uses %i", async (workers, classes, used) => {
  const { X, y } = clouds({ classes });
  const busy = watchWorkers();
  await train(X, y, { workers });
  expect(busy()).toHaveLength(used);
});

test("by default a large fit leaves the calling thread", async () => {
  const { X, y } = clouds({ rows: 5000, radius: 4 });
  const busy = watchWorkers();
  await train(X, y);
  expect(busy()).toHaveLength(1);
});

test("50 calls at once each get their own answer", async () => {
  // Between 0 and d, the hard margin has w = 2/d.
  const distances = Array.from({ length: 50 }, (_, at) => at + 1);
  const options = { kernel: "linear", C: Infinity } as const;
  const calls = distances.map((d) => train([[0], [d], [-d]], [0, 1, 2], { ...options, workers: d % 3 }));
  const norms = (await Promise.all(calls)).map(({ solutions }) => solutions.map(({ normW }) => normW));
  expect(norms).toEqual(distances.map((d) => [2 / d, 2 / d, 1 / d].map((w): unknown => expect.closeTo(w, 12))));
});

test("50 calls of all kinds at once, among cancelled ones, give what each gives alone", async () => {
  const kinds = [
    async (X: number[][], y: number[], options: object) => (await train(X, y, options)).solutions,
    async (X: number[][], y: number[], options: object) =>
      (await gridSearch(X, y, { ...options, grid: { C: [1, 10], gamma: [0.1, 1] } })).cells,
    crossValidate,
    leaveOneOut,
  ];
  const call = (seed: number, options: object): Promise<unknown> => {
    const { X, y } = clouds({ seed, classes: 2 + (seed % 2) });
    return kinds[seed % kinds.length](X, y, options);
  };
  const seeds = Array.from({ length: 50 }, (_, at) => at + 1);
  const alone = [];
  for (const seed of seeds) alone.push(await call(seed, { workers: 0 }));

  const calls = seeds.map((seed) => {
    const controller = new AbortController();
    const options = { workers: seed % 3, signal: controller.signal, onProgress: () => controller.abort() };
    return [call(seed, options).catch(() => undefined), call(seed, { workers: seed % 3 })];
  });
  expect((await Promise.all(calls.flat())).filter((_, at) => at % 2 === 1)).toEqual(alone);
});

test.each([0, 2, "auto"] as const)("no small fit waits for a long search with workers: %s", async (workers) => {
  const { X, y, options } = endless();
  const [controller, onProgress] = [new AbortController(), vi.fn()];
  const grid = { C: [1e5, 1e6], gamma: [0.5, 1] };
  const { signal } = controller;
  const search = gridSearch(X, y, { cacheSize: options.cacheSize, grid, workers, signal, onProgress });
  await vi.waitUntil(() => onProgress.mock.calls.length > 0, { timeout: 60_000 });
  for (const small of [0, 1, "auto"] as const) {
    expect((await train(PAIR.X, PAIR.y, { kernel: "linear", workers: small })).solution.bias).toBe(-1);
  }
  controller.abort("still running");
  await expect(search).rejects.toBe("still running");
});

test("a search keeps the grid and the folds that it was called with", async () => {
  const { X, y } = clouds();
  const options = () => ({ grid: { C: [1, 10] }, folds: y.map((_, row) => row % 3), workers: 1 });
  const spoilt = options();
  const pending = gridSearch(X, y, spoilt);
  for (const list of [spoilt.grid.C, spoilt.folds]) list.fill(NaN);
  expect((await pending).cells).toEqual((await gridSearch(X, y, options())).cells);
});

test("a search that loses one of its workers rejects, and the next call works", async () => {
  const { X, y, options } = endless();
  const [busy, onProgress] = [watchWorkers(), vi.fn()];
  const grid = { C: [options.C], gamma: [0.5, 1] };
  const search = gridSearch(X, y, { grid, workers: 2, onProgress }).catch((error: unknown) => error);
  await vi.waitUntil(() => busy().length === 2 && onProgress.mock.calls.length > 0, { timeout: 60_000 });
  await busy()[0].terminate();
  expect(await search).toMatchObject({ code: "ENGINE_FAILED", message: expect.stringContaining("a worker ended") });
  expect((await train(PAIR.X, PAIR.y, { kernel: "linear", workers: 2 })).solution.bias).toBe(-1);
});

test("workers that die reject all their calls, and the next call starts afresh", async () => {
  const { X, y, options } = endless();
  const busy = watchWorkers();
  const callbacks = [vi.fn(), vi.fn(), vi.fn()];
  const calls = Promise.allSettled(callbacks.map((onProgress) => train(X, y, { ...options, workers: 1, onProgress })));
  await vi.waitUntil(() => callbacks.every(({ mock }) => mock.calls.length > 0), { timeout: 60_000 });
  await Promise.all(busy().map((worker) => worker.terminate()));
  expect(await calls).toMatchObject(new Array(3).fill({ reason: { code: "ENGINE_FAILED" } }));
  expect((await train(PAIR.X, PAIR.y, { kernel: "linear", workers: 1 })).solution.bias).toBe(-1);
});

test("a worker that dies while idle is replaced", async () => {
  const busy = watchWorkers();
  await train(PAIR.X, PAIR.y, { workers: 1 });
  await busy()[0].terminate();
  expect((await train(PAIR.X, PAIR.y, { kernel: "linear", workers: 1 })).solution.bias).toBe(-1);
});
