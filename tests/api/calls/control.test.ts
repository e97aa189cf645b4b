/** Cancelling a call, limiting it and watching it. Nothing here is timed: an `endless` fit that went on would hang. */
import { getEventListeners } from "node:events";
import { type Progress, train } from "softmargin";
import { describe, expect, test, vi } from "vitest";
import { clouds, endless, PAIR } from "./support.js";

const hard = endless();
const reason = new Error("no longer wanted");

describe.each([0, 2])("with %i workers", (workers) => {
  const trainHard = (options: object) => train(hard.X, hard.y, { ...hard.options, workers, ...options });
  const expectNextCallToWork = async () => {
    expect((await train(PAIR.X, PAIR.y, { kernel: "linear", workers })).solution.bias).toBe(-1);
  };

  test("a signal that is already aborted rejects with its reason", async () => {
    await expect(trainHard({ signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    await expect(trainHard({ signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
  });

  test("so does one that is aborted straight after the call", async () => {
    const controller = new AbortController();
    const pending = trainHard({ signal: controller.signal });
    controller.abort(reason);
    await expect(pending).rejects.toBe(reason);
    await expectNextCallToWork();
  });

  test("an abort in mid-fit rejects within the same turn of the event loop, and progress stops", async () => {
    const controller = new AbortController();
    const onProgress = vi.fn();
    const pending = trainHard({ signal: controller.signal, onProgress }).catch((error: unknown) => error);
    await vi.waitUntil(() => onProgress.mock.calls.length > 1, { timeout: 60_000 });
    controller.abort(reason);
    onProgress.mockClear();
    expect(await Promise.race([pending, new Promise((resolve) => setImmediate(resolve))])).toBe(reason);
    await expectNextCallToWork();
    expect(onProgress).not.toHaveBeenCalled();
  });

  test("a finished call leaves no listener on its signal", async () => {
    const { signal } = new AbortController();
    await train(PAIR.X, PAIR.y, { signal, workers });
    expect(getEventListeners(signal, "abort")).toEqual([]);
  });

  test("progress never falls, and ends with the totals", async () => {
    const { X, y } = clouds({ rows: 3000, classes: 6 });
    const seen: Progress[] = [];
    const { solutions } = await train(X, y, { C: 100, workers, onProgress: (progress) => seen.push(progress) });
    for (const key of ["done", "iterations", "elapsed"] as const) {
      const values = seen.map((progress) => progress[key]);
      expect(values).toEqual([...values].sort((a, b) => a - b));
    }
    const iterations = solutions.reduce((sum, { report }) => sum + report.iterations, 0);
    expect(seen.at(-1)).toMatchObject({ done: 15, total: 15, iterations });
    expect(seen.filter(({ done }) => done === 15)).toHaveLength(1);
  });

  test("an onProgress that throws rejects the call, in mid-fit and at the end", async () => {
    const onProgress = () => {
      throw reason;
    };
    await expect(trainHard({ onProgress })).rejects.toBe(reason);
    await expect(train(PAIR.X, PAIR.y, { workers, onProgress })).rejects.toBe(reason);
    await expectNextCallToWork();
  });

  test("timeLimit gives a usable model with the status limit", async () => {
    const model = await trainHard({ timeLimit: 100 });
    expect(model.solution.report.status).toBe("limit");
    expect(model.warnings).toEqual([expect.stringContaining("timeLimit")]);
    expect(model.predict(hard.X.slice(0, 3))).toHaveLength(3);
  });

  test("timeLimit holds for the whole call, with many classes and probabilities", async () => {
    const { X, y } = clouds({ classes: 5 });
    const model = await train(X, y, { timeLimit: 1e-6, probability: true, workers });
    expect(model.solutions.map(({ report }) => report.status)).toEqual(new Array(10).fill("limit"));
    expect(model.predictProba([X[0]])[0].reduce((a, b) => a + b)).toBeCloseTo(1, 12);
  });

  test("maxIter holds for each class pair", async () => {
    const { X, y } = clouds({ classes: 3 });
    const { solutions } = await train(X, y, { maxIter: 5, workers });
    expect(solutions).toMatchObject(new Array(3).fill({ report: { status: "limit", iterations: 5 } }));
  });

  test("small fits get through while long ones run everywhere", async () => {
    const controller = new AbortController();
    const long = Array.from({ length: 2 }, () => trainHard({ signal: controller.signal }));
    for (let round = 0; round < 3; round++) await expectNextCallToWork();
    controller.abort(reason);
    expect(await Promise.allSettled(long)).toEqual(new Array(2).fill({ status: "rejected", reason }));
  });
});

test("on the calling thread, timers fire between the slices of a fit", async () => {
  const controller = new AbortController();
  let iterations = 0;
  const onProgress = (progress: Progress) => (iterations = progress.iterations);
  const pending = train(hard.X, hard.y, { ...hard.options, workers: 0, signal: controller.signal, onProgress });
  const seenByTimer = new Set<number>();
  await vi.waitUntil(() => seenByTimer.add(iterations).size > 3, { interval: 1, timeout: 60_000 });
  controller.abort(reason);
  await expect(pending).rejects.toBe(reason);
});

test("a small fit ends within the task that asked for it, but a loop of them lets timers in", async () => {
  const fit = () => train([[0], [1]], [0, 1], { workers: 0 });
  await fit();
  await new Promise((resume) => setTimeout(resume, 5));
  const nextTask = vi.fn();
  setImmediate(nextTask);
  await fit();
  expect(nextTask).not.toHaveBeenCalled();
  await fit();
  expect(nextTask).toHaveBeenCalled();
});
