/** The waits by which long work lets its thread do other things. */
import { builtin } from "../engine/node.js";

/** Milliseconds for which work may hold up the printing of a page. */
const PRINT_PATIENCE = 5000;

let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

/**
 * Whether this code was set off by the news that the page is to be printed. The browser takes its picture as soon as
 * that event's microtasks end, so work that waited for a later task would be missing from the paper.
 */
export function isPrintDue(): boolean {
  const { event } = globalThis as { event?: Event & { media?: string } };
  const isOfPrinting = event?.type === "beforeprint" || event?.media === "print";
  return isOfPrinting && performance.now() - event.timeStamp < PRINT_PATIENCE;
}

/**
 * Calls back once the event loop has had a turn, so that input, timers and messages get in. In Node only
 * `setImmediate` does that promptly. In a browser a message does it, where `setTimeout` would be held back by 4 ms,
 * or by a second in a hidden tab.
 */
export function afterMacrotask(callback: () => void): void {
  const { setImmediate } = (builtin("timers") ?? globalThis) as { setImmediate?: (callback: () => void) => void };
  if (isPrintDue()) {
    queueMicrotask(callback);
  } else if (setImmediate) {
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

/** Resolves after a turn of the event loop, or after some milliseconds. */
export function rest(milliseconds = 0): Promise<void> {
  return new Promise((resume) => {
    if (milliseconds > 0 && !isPrintDue()) setTimeout(resume, milliseconds);
    else afterMacrotask(resume);
  });
}
