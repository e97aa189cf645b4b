import { builtin } from "../engine/node.js";

let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

/**
 * Calls back once the event loop has had a turn, so that input, timers and messages get in. In Node only
 * `setImmediate` does that promptly. In a browser a message does it, where `setTimeout` would be held back by 4 ms,
 * or by a second in a hidden tab.
 */
export function afterMacrotask(callback: () => void): void {
  const { setImmediate } = (builtin("timers") ?? globalThis) as { setImmediate?: (callback: () => void) => void };
  if (setImmediate) {
    setImmediate(callback);
  } else if (typeof MessageChannel === "function") {
    channel ??= new MessageChannel();
    channel.port1.onmessage ??= () => waiting.shift()?.();
    waiting.push(callback);
    channel.port2.postMessage(0);
  } else {
    setTimeout(callback);
  }
}
