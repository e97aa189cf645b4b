/**
 * The resident memory of a process that uses the library for long, or for one large job, on Node's default heap. Under a
 * stream of calls V8 grows each thread's young generation up to a limit of tens of MB. A leak has no limit, so growth in
 * use is taken over the second of two equal runs.
 */
import { describe, expect, test } from "vitest";
import { outputOf, PRELUDE } from "../api/calls/support.js";

const MOST_GROWTH_MB = 40;

/** `rest` waits until no worker is left, and gives the memory then. */
const WATCH = `${PRELUDE}
  import { setTimeout as sleep } from "node:timers/promises";
  let [started, alive] = [0, 0];
  process.on("worker", (worker) => (started++, alive++, worker.once("exit", () => alive--)));
  const megabytes = () => process.memoryUsage.rss() / 1e6;
  async function rest() {
    for (let waited = 0; alive > 0; waited++) {
      if (waited === 30) throw new Error(alive + " workers were left behind");
      await sleep(1000);
    }
    for (let round = 0; round < 8; round++) gc(), await sleep(1000); // V8 shrinks only after some idle seconds.
    return megabytes();
  }`;

async function measure(script: string): Promise<Record<string, number>> {
  const output = await outputOf(WATCH + script, ["--expose-gc"], 1_500_000);
  console.log(output);
  return JSON.parse(output);
}

const manyFits = (workers: number | string) => `
  const workers = ${JSON.stringify(workers)};
  const kernels = ["linear", "poly", "rbf", "sigmoid"];
  let [predicted, cancelled] = [0, 0];
  async function fit(round) {
    const [X, y] = noise(20 + (round % 41), 1 + (round % 5), 2 + (round % 3));
    const options = { workers, kernel: kernels[round % 4], probability: round % 7 === 0 };
    const model = await train(X, y, options);
    if (model.predict(X).length === y.length) predicted++;
  }
  // In turn: before the engine has the rows, about then, and in mid-fit.
  const large = noise(3000, 6, 3);
  async function cancel(round) {
    const controller = new AbortController();
    const abort = () => controller.abort("enough");
    const call = train(...large, { workers, C: 1e6, gamma: 1, signal: controller.signal, onProgress: abort });
    if (round % 3 === 0) abort();
    if (round % 3 === 1) setImmediate(abort);
    if ((await call.catch((reason) => reason)) === "enough") cancelled++;
  }

  async function run() {
    [predicted, cancelled] = [0, 0];
    for (let round = 0; round < 10_000; round++) {
      await fit(round);
      if (round % 10 === 0) await cancel(round / 10);
    }
    gc();
  }

  await fit(0), await cancel(2);
  const before = await rest();
  await run();
  const beforeInUse = megabytes();
  await run();
  const growthInUse = megabytes() - beforeInUse;
  console.log(JSON.stringify({ growth: (await rest()) - before, growthInUse, predicted, cancelled, started }));`;

/** Rows as arrays, and all the cancellations in a row, when there is little other garbage to bring on a collection. */
const fitsThenCancellations = (workers: number | string) => `
  const workers = ${JSON.stringify(workers)};
  const asArrays = ([{ data, cols }, y]) => [y.map((_, row) => [...data.subarray(row * cols, (row + 1) * cols)]), y];
  const [small, large] = [noise(100, 2, 2), noise(2000, 10, 2)].map(asArrays);
  async function run(fits, cancellations) {
    let [predicted, cancelled] = [0, 0];
    for (let round = 0; round < fits; round++) {
      if ((await train(...small, { workers })).predict(small[0]).length === 100) predicted++;
    }
    for (let round = 0; round < cancellations; round++) {
      const controller = new AbortController();
      setTimeout(() => controller.abort("enough"), round % 5);
      const call = train(...large, { workers, C: 1e6, gamma: 0.1, signal: controller.signal });
      if ((await call.catch((reason) => reason)) === "enough") cancelled++;
    }
    gc();
    return { predicted, cancelled };
  }

  await run(10_000, 1000);
  const before = megabytes();
  const counts = await run(10_000, 1000);
  console.log(JSON.stringify({ growthInUse: megabytes() - before, ...counts }));`;

describe.each([0, 1, 2, "auto"])("with workers: %s", (workers) => {
  test("10,000 fits and predictions, and 1,000 cancelled fits, add little and leave no worker", async () => {
    const { growth, growthInUse, predicted, cancelled, started } = await measure(manyFits(workers));
    expect({ predicted, cancelled }).toEqual({ predicted: 10_000, cancelled: 1000 });
    expect(started > 0).toBe(workers !== 0);
    expect(growth).toBeLessThan(MOST_GROWTH_MB);
    // A leak inside a worker would end with it, so this is taken straight after the last fit.
    expect(growthInUse).toBeLessThan(MOST_GROWTH_MB);
  });

  test("nor do they add much when the cancellations come last", async () => {
    const { growthInUse, predicted, cancelled } = await measure(fitsThenCancellations(workers));
    expect({ predicted, cancelled }).toEqual({ predicted: 10_000, cancelled: 1000 });
    expect(growthInUse).toBeLessThan(MOST_GROWTH_MB);
  });

  test.each(["finished", "cancelled"])("the memory of a large job that is %s is given back", async (ending) => {
    const { peak, growth } = await measure(`
      const workers = ${JSON.stringify(workers)};
      const large = noise(15000, 20, 2);
      await pair({ workers });
      const before = await rest();
      const controller = new AbortController();
      const onProgress = () => ${ending === "cancelled"} && megabytes() > before + 300 && controller.abort();
      // A Gaussian of this shape would cache nothing.
      const options = { workers, kernel: "exponential", gamma: 1, cacheSize: 400, maxIter: 6000, onProgress };
      const model = await train(...large, { ...options, signal: controller.signal }).catch((reason) => {
        if (!controller.signal.aborted) throw reason;
      });
      if (Boolean(model) === ${ending === "cancelled"}) throw new Error("The job was not ${ending}");
      const peak = process.resourceUsage().maxRSS / 1000 - before;
      console.log(JSON.stringify({ peak, growth: (await rest()) - before, support: model?.support.length }));`);
    expect(peak).toBeGreaterThan(250);
    expect(growth).toBeLessThan(MOST_GROWTH_MB);
  });
});
