/** The calling thread's engine, for prediction and for fits that use no worker. */
import { engineBinary } from "./binary.js";
import { Engine } from "./engine.js";

let current: { deref(): Engine | undefined } | undefined;

/** The engine for new work. Work under way keeps the one that it began with. */
export function localEngine(): Engine {
  const held = current?.deref();
  if (held && !held.isBroken) return held;
  const engine = new Engine(engineBinary());
  current = { deref: () => engine };
  return engine;
}

/** Lets an engine that holds much memory be collected. Until it is, the next calls need not grow a heap again. */
export function releaseSpentEngine(): void {
  const engine = current?.deref();
  if (engine?.isSpent) current = new WeakRef(engine);
}
