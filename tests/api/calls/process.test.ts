/** What only a process of its own can show: side effects, its end, its memory, and an environment that fails. */
import { describe, expect, test } from "vitest";
import { outputOf } from "./support.js";

/** Declares `pair`, which fits a problem whose bias is −1, and `noise`, which makes rows with nothing to learn. */
const PRELUDE = `
  import { train } from "softmargin";
  const pair = (options) => train([[0], [2]], [0, 1], { kernel: "linear", ...options });
  function noise(rows, cols, classes) {
    const data = new Float64Array(rows * cols);
    for (let at = 0, bits = 1; at < data.length; at++) data[at] = (bits = Math.imul(bits, 747796405) + 1 | 0) / 2 ** 31;
    return [{ data, rows, cols }, Array.from({ length: rows }, (_, row) => row % classes)];
  }
  const endless = (options) => train(...noise(20000, 6, 2), { C: 1e6, gamma: 1, ...options });
`;

test("importing starts nothing, and using leaves no global or process handler", async () => {
  const script = `
    import { createHook } from "node:async_hooks";
    const state = () => [Reflect.ownKeys(globalThis), process.eventNames()].flat().map(String);
    const started = [];
    createHook({ init: (_, type) => /WORKER|Timeout|Immediate|MESSAGEPORT/.test(type) && started.push(type) }).enable();
    const { WebAssembly } = globalThis;
    globalThis.WebAssembly = new Proxy(WebAssembly, { get: (real, name) => (started.push(name), real[name]) });
    const before = state();
    const { train } = await import("softmargin");
    const onImport = [...started];
    for (const workers of [0, 1]) (await train([[0], [2]], [0, 1], { workers })).predict([[1]]);
    const added = state().filter((name) => !before.includes(name));
    console.log(JSON.stringify({ onImport, added, sawWorker: started.includes("WORKER") }));`;
  expect(JSON.parse(await outputOf(script))).toEqual({ onImport: [], added: [], sawWorker: true });
});

describe.each([0, 2])("with %i workers, a script ends by itself", (workers) => {
  // An idle worker ends after a while anyway, so the script also checks that nothing is left to wait for.
  test.each([
    ["a fit", "train(...noise(30, 2, 3), { workers })", "3"],
    ["an error", 'train(...noise(30, 1, 3), { workers, kernel: "linear", C: Infinity })', "SvmError"],
    ["an abort", "endless({ workers, signal: AbortSignal.timeout(200) })", "TimeoutError"],
    ["a callback that throws", "endless({ workers, onProgress: () => null.x })", "TypeError"],
  ])("after %s", async (_, call, outcome) => {
    const script = `${PRELUDE} const workers = ${workers};
      ${call}.then((model) => model.classes.length, (error) => error.name).then((outcome) => {
        console.log(String(outcome));
        const held = () => process.getActiveResourcesInfo().filter((name) => /Timeout|Immediate|Port/.test(name));
        setImmediate(() => setImmediate(() => console.log(held().length)));
      });`;
    expect(await outputOf(script)).toBe(`${outcome}\n0`);
  });
});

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
  ["delete globalThis.WebAssembly", /has no WebAssembly/],
  ["delete process.getBuiltinModule; delete globalThis.DecompressionStream", /DecompressionStream is missing/],
  ["WebAssembly.Module = function () { throw new Error('refused'); }", /'wasm-unsafe-eval'/],
  ["WebAssembly.Module = function () { throw new Error('invalid'); }; WebAssembly.validate = () => false", /no SIMD/],
])("after %s, the error names the cause", async (damage, message) => {
  const script = `${PRELUDE} ${damage}; await pair().catch(({ code, message }) => console.log(code, message));`;
  expect(await outputOf(script)).toMatch(new RegExp(`^ENGINE_UNAVAILABLE .*${message.source}`));
});

test("a Node without getBuiltinModule unpacks the engine and starts workers", async () => {
  const script = `${PRELUDE} delete process.getBuiltinModule;
    const models = await Promise.all([0, 1].map((workers) => pair({ workers })));
    console.log(...models.map((model) => model.solution.bias));`;
  expect(await outputOf(script)).toBe("-1 -1");
});

test("an abort while the engine is unpacked is not missed", async () => {
  const script = `${PRELUDE}
    const controller = new AbortController();
    const call = pair({ signal: controller.signal });
    controller.abort("enough");
    console.log(await call.catch((reason) => reason));`;
  expect(await outputOf(script)).toBe("enough");
});

test("cacheSize is the total over all workers", async () => {
  // Each of the three pairs could fill a cache of 60 MB by itself.
  const peakMegabytes = async (cacheSize: number) => {
    const script = `${PRELUDE}
      await train(...noise(7500, 24, 3), { workers: 3, gamma: 0.3, cacheSize: ${cacheSize}, maxIter: 5000 });
      console.log(process.resourceUsage().maxRSS / 1000);`;
    return Number(await outputOf(script));
  };
  const growth = (await peakMegabytes(60)) - (await peakMegabytes(1));
  expect(growth).toBeGreaterThan(20);
  expect(growth).toBeLessThan(90);
});

test("the heap of a large fit is given back, by the calling thread and by a worker", async () => {
  const script = `${PRELUDE}
    import { setTimeout } from "node:timers/promises";
    import { Worker } from "node:worker_threads";
    const heaps = [];
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, args) {
        const instance = new Instance(...args);
        heaps.push(new WeakRef(Object.values(instance.exports).find((part) => part instanceof WebAssembly.Memory)));
        return instance;
      },
    });
    let worker;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) { postMessage.call((worker = this), message); };

    const models = [];
    for (const workers of [1, 0]) models.push(await train(...noise(200, 40000, 2), { workers, maxIter: 1 }));
    do { await setTimeout(50); gc(); } while (heaps[0].deref() || worker.threadId >= 0);
    console.log(heaps.length, models[1].predict(noise(1, 40000, 2)[0]).length, heaps.length);`;
  expect(await outputOf(script, ["--expose-gc"])).toBe("1 1 2");
});
