/** In Node, timers come from its module: a test runner may fake the global ones, or clear them with its window. */
import { builtin } from "./node.js";

/** A timer for tidying up, which keeps no process from ending. */
export class BackgroundTimer {
  #handle: ReturnType<typeof setTimeout> | undefined;

  /** Calls back after the delay, in place of whatever was set before. */
  set(delay: number, callback: () => void): void {
    this.clear();
    this.#handle = (builtin("timers") ?? globalThis).setTimeout(callback, delay);
    (this.#handle as { unref?: () => void }).unref?.();
  }

  clear(): void {
    (builtin("timers") ?? globalThis).clearTimeout(this.#handle);
  }
}
