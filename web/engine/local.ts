/** The calling thread's engine, for prediction and for fits that use no worker. */
import { engineBinary } from "./binary.js";
import { Engine } from "./engine.js";

let current: Engine | undefined;

/** The engine for new work. Work under way keeps the one that it began with, which is collected when it ends. */
export function localEngine(): Engine {
  releaseSpentEngine();
  return (current ??= new Engine(engineBinary()));
}

/** Lets go of the engine if it has trapped or holds much memory. */
export function releaseSpentEngine(): void {
  if (current?.isSpent) current = undefined;
}
