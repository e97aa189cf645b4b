/** The calling thread's engine, for prediction and for fits that use no worker. */
import { engineBinary } from "./binary.js";
import { Engine } from "./engine.js";
import { BackgroundTimer } from "./timers.js";

/** How long a spent engine waits for another call, as from a slider. The pages of a fresh heap are slow to touch. */
export const SPENT_IDLE_MS = 250;

const release = /* @__PURE__ */ new BackgroundTimer();
let current: { deref(): Engine | undefined } | undefined;

/** The engine for new work. Work under way keeps the one that it began with. */
export function localEngine(): Engine {
  const held = current?.deref();
  if (held && !held.isBroken) return held;
  const engine = new Engine(engineBinary());
  current = { deref: () => engine };
  return engine;
}

/** Soon lets an engine that holds much memory be collected. Until it is, the next calls need not grow a heap again. */
export function releaseSpentEngine(): void {
  if (!current?.deref()?.isSpent) return;
  release.set(SPENT_IDLE_MS, () => {
    const engine = current?.deref();
    if (engine?.isSpent) current = new WeakRef(engine);
  });
}
