import type { Figure } from "../element/state/figure.js";

/** Resolves once something is so of a figure. Unlike `settled`, it does not wait for a long search. */
export async function until(figure: Figure, isSo: () => boolean): Promise<void> {
  while (!isSo()) {
    await new Promise<void>((resume) => {
      const unsubscribe = figure.subscribe(() => (unsubscribe(), resume()));
    });
  }
}
