/** An engine, a worker or an environment that fails, each in a process of its own. */
import { train } from "softmargin";
import { expect, test } from "vitest";
import { outputOf, PAIR, PRELUDE } from "./support.js";

test("a trap rejects every pending call, and the next call starts afresh", async () => {
  // The clock is read between the steps of a slice, so one that throws there stands for a trap in a step.
  const script = `${PRELUDE}
    const model = await pair();
    let isArmed = false;
    const now = performance.now.bind(performance);
    performance.now = () => {
      if (!isArmed) return now();
      isArmed = false;
      throw new WebAssembly.RuntimeError("unreachable");
    };
    const calls = [endless({ workers: 0 }), endless({ workers: 0, onProgress: () => (isArmed = true) })];
    const codes = (await Promise.allSettled(calls)).map(({ reason }) => reason.code);
    console.log(...codes, (await pair()).solution.bias, model.predict([[5]])[0]);`;
  expect(await outputOf(script)).toBe("ENGINE_FAILED ENGINE_FAILED -1 1");
});

/** Makes each worker run some code before its own. */
const inEachWorker = (code: string) => `
  import threads from "node:worker_threads";
  const { Worker } = threads;
  threads.Worker = class extends Worker {
    constructor(source, options) { super(${JSON.stringify(`{ ${code} }`)} + source, options); }
  };`;

test("a trap in a worker rejects its call, and the next call starts afresh", async () => {
  const trap = `
    let reads = 0;
    const now = performance.now.bind(performance);
    performance.now = () => { if (++reads === 100) throw new WebAssembly.RuntimeError("unreachable"); return now(); };`;
  const script = `${PRELUDE} ${inEachWorker(trap)}
    const { code, message } = await endless({ workers: 1 }).catch((reason) => reason);
    console.log(code, message, (await pair({ workers: 1 })).solution.bias);`;
  expect(await outputOf(script)).toMatch(/^ENGINE_FAILED .*starts afresh\. \(unreachable\) -1$/);
});

test("a worker that falls silent, as one that a browser has killed does, is given up", async () => {
  // The first worker stops for good when it is given work. The clock runs 100 times faster until it is given up.
  const stop = `
    const { parentPort, threadId } = require("node:worker_threads");
    const sleep = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    parentPort.on("message", ({ type }) => threadId === 1 && type === "open" && sleep());`;
  const script = `${PRELUDE} ${inEachWorker(stop)}
    import timers from "node:timers";
    let speed = 1;
    timers.setTimeout = (callback, delay) => setTimeout(callback, delay / speed);
    process.once("worker", (worker) => worker.once("message", () => (speed = 100)));
    const { code, message } = await pair({ workers: 1 }).catch((reason) => reason);
    speed = 1;
    console.log(code, message, (await pair({ workers: 1 })).solution.bias);`;
  expect(await outputOf(script)).toMatch(/^ENGINE_FAILED .*no answer for 60 seconds\) -1$/);
});

test("a worker that is killed as it starts rejects its call, and the next call gets a new one", async () => {
  const script = `${PRELUDE}
    let workers = 0;
    process.on("worker", (worker) => ++workers === 1 && worker.terminate());
    const { code } = await pair({ workers: 1 }).catch((reason) => reason);
    console.log(code, (await pair({ workers: 1 })).solution.bias, workers);`;
  expect(await outputOf(script)).toBe("ENGINE_FAILED -1 2");
});

test("the next call is not given to a killed worker whose end is not yet known", async () => {
  // The news of the second worker's end is held back until the next call has been made.
  const script = `${PRELUDE}
    const workers = [];
    process.on("worker", (worker) => workers.push(worker));
    await train(...noise(60, 2, 4), { workers: 2 });
    const [tell] = workers[1].listeners("exit");
    await workers[1].off("exit", tell).terminate();
    const killed = await endless({ workers: 1, onProgress: () => workers[0].terminate() }).catch((reason) => reason);
    const next = pair({ workers: 1 });
    setImmediate(tell, 1);
    console.log(killed.code, (await next).solution.bias, workers.length);`;
  expect(await outputOf(script)).toBe("ENGINE_FAILED -1 3");
});

test("where a worker fails as it starts, the calling thread does the work", async () => {
  const script = `${PRELUDE} ${inEachWorker("throw new Error('broken');")}
    console.log((await pair({ workers: 1 })).solution.bias);`;
  expect(await outputOf(script)).toBe("-1");
});

test("where a worker never starts, the calling thread does the work", async () => {
  const script = `${PRELUDE} ${inEachWorker("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);")}
    import timers from "node:timers";
    let ticks = 0;
    timers.setTimeout = (callback, delay) => (ticks++, setTimeout(callback, delay / 100));
    console.log((await pair({ workers: 1 })).solution.bias, ticks);`;
  expect(await outputOf(script)).toBe("-1 10");
});

test.each([0, 1])("with %i workers, a heap that is full is OUT_OF_MEMORY, and the next call works", async (workers) => {
  const script = `${PRELUDE}
    const error = await train(...noise(5000, 1000, 2), { workers: ${workers} }).catch((reason) => reason);
    console.log(error.code, (await pair({ workers: ${workers} })).solution.bias);`;
  expect(await outputOf(script, ["--wasm-max-mem-pages=512"])).toBe("OUT_OF_MEMORY -1");
});

test.each([
  ["throws", "constructor() { throw new Error('refused'); }"],
  ["fails later", "constructor() { setTimeout(() => this.onerror({ preventDefault() {} })); }"],
])("where a worker %s, the calling thread does the work", async (_, constructor) => {
  const script = `${PRELUDE}
    let attempts = 0;
    Object.defineProperty(globalThis, "navigator", { value: { hardwareConcurrency: 2 } });
    class Refused { ${constructor} postMessage() {} terminate() {} }
    globalThis.Worker = new Proxy(Refused, { construct: () => (attempts++, new Refused()) });
    const same = async (workers) => JSON.stringify(await train(...noise(60, 2, 4), { workers }));
    console.log((await same(2)) === (await same(0)), (await pair({ workers: 1 })).solution.bias, attempts);`;
  expect(await outputOf(script)).toBe("true -1 2");
});

test.each([
  ["WebAssembly.Module = function () { throw new Error('refused'); }", /'wasm-unsafe-eval'/],
  ["WebAssembly.Module = function () { throw new Error('invalid'); }; WebAssembly.validate = () => false", /no SIMD/],
])("after %s, the error names the cause", async (damage, message) => {
  const script = `${PRELUDE} ${damage}; await pair().catch(({ code, message }) => console.log(code, message));`;
  expect(await outputOf(script)).toMatch(new RegExp(`^ENGINE_UNAVAILABLE .*${message.source}`));
});

test.for([
  ["--no-expose-wasm", "has no WebAssembly"],
  ["--no-enable-sse4-1", "has no SIMD"],
])("under %s, every function says that the environment %s", async ([flag, cause], { skip }) => {
  skip(flag.includes("sse") && process.arch !== "x64", "only x86 has SSE to switch off");
  skip(flag.includes("wasm") && parseInt(process.versions.node) > 22, "this Node has no such flag");
  const saved = JSON.stringify(await train(PAIR.X, PAIR.y));
  const script = `
    import * as svm from "softmargin";
    const [X, y] = [[[0], [1], [2], [3]], [0, 0, 1, 1]];
    const outcomes = await Promise.allSettled([
      svm.train(X, y, { workers: 1 }),
      svm.trainSteps(X, y).next(),
      svm.crossValidate(X, y, { folds: 2 }),
      svm.gridSearch(X, y, { folds: 2, grid: { C: [1] } }),
      svm.leaveOneOut(X, y),
      svm.loadModel(${saved}),
    ]);
    console.log(JSON.stringify(outcomes.map(({ reason }) => reason.code + " " + reason.message)));`;
  const refusal: unknown = expect.stringMatching(`^ENGINE_UNAVAILABLE .*${cause}`);
  expect(JSON.parse(await outputOf(script, [flag]))).toEqual(new Array(6).fill(refusal));
});
