import { loadTable } from "../../../web/element/data/load.js";
import type { Table } from "../../../web/element/data/table.js";
import { INITIAL, type Settings } from "../../../web/element/settings/settings.js";
import type { Figure } from "../../../web/element/state/figure.js";
import { running } from "../support.js";

export function load(settings: Partial<Settings>): Promise<Table> {
  return loadTable({ ...INITIAL, ...settings }, new AbortController().signal);
}

/** A figure that has loaded and fitted, and that stops with the test. */
export async function fitted(settings: Partial<Settings>): Promise<Figure> {
  const figure = running(settings);
  await figure.settled();
  if (!figure.fit) throw figure.data.failure ?? figure.fitter.failure;
  return figure;
}
