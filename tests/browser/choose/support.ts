import type { Locator } from "playwright-core";
import type { FigureOnPage } from "../support/figure.js";

/** Thirty points of two classes that overlap along a wave. */
export const X = Array.from({ length: 30 }, (_, at) => [
  (at % 6) / 2 - 1.25,
  Math.floor(at / 6) / 2 - 1 + (at % 4) / 16,
]);
export const y = X.map(([across, up], at) => (up > Math.sin(2 * across) / 2 !== (at % 11 === 3) ? 1 : -1));

/** Rows as the text of a data file. */
export function csvOf(rows: readonly number[][], labels: readonly number[]): string {
  return [[...rows[0].map((_, at) => `f${at}`), "label"], ...rows.map((row, at) => [...row, labels[at]])].join("\n");
}

/** A fraction as the figure writes it. */
export function asPercent(fraction: number): string {
  return `${Number((100 * fraction).toPrecision(3))}%`;
}

/** The button of a cell of the grid. */
export function cellOf(figure: FigureOnPage, c: number | string, gamma?: number): Locator {
  const name = `C = ${c}${gamma ? `, γ = ${gamma}` : ""};`;
  return figure.panel("grid").locator(`button.cell[aria-label^="${name}"]`);
}

/** Each status that a panel's work has from now on, without repeats. */
export async function watchStatuses(figure: FigureOnPage, panel = figure.element): Promise<() => Promise<string[]>> {
  const seen = await panel.locator(".task").evaluateHandle((errand: HTMLElement) => {
    const statuses = [errand.dataset["status"]!];
    new MutationObserver(() => statuses.push(errand.dataset["status"]!)).observe(errand, { attributes: true });
    return statuses;
  });
  return () => seen.jsonValue();
}
