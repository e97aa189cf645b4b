/** Tells figures when their page goes to paper, and when it comes back. */

/** Called again if the paper has another layout than the screen, in a browser that tells of it. */
export type PrintListener = (isOnPaper: boolean) => void;

const listeners = new Set<PrintListener>();
let listening: AbortController | undefined;

/** All figures hear of it within one event, and so share the time for which it may hold the printer up. */
export function watchPrinting(listener: PrintListener): void {
  listeners.add(listener);
  if (listening) return;
  const { signal } = (listening = new AbortController());
  const tell = (isOnPaper: boolean): void => listeners.forEach((each) => each(isOnPaper));
  addEventListener("beforeprint", () => tell(true), { signal });
  addEventListener("afterprint", () => tell(false), { signal });
  if (typeof matchMedia === "undefined") return;
  matchMedia("print").addEventListener("change", ({ matches }) => tell(matches), { signal });
}

/** When the last listener goes, nothing is left on the page. */
export function stopWatchingPrinting(listener: PrintListener): void {
  listeners.delete(listener);
  if (listeners.size > 0) return;
  listening?.abort();
  listening = undefined;
}
