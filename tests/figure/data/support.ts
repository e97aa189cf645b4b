import { onTestFinished } from "vitest";
import { loadTable } from "../../../web/element/data/load.js";
import type { Table } from "../../../web/element/data/table.js";
import { INITIAL, type Settings } from "../../../web/element/settings/settings.js";
import { Figure } from "../../../web/element/state/figure.js";

export function load(settings: Partial<Settings>): Promise<Table> {
  return loadTable({ ...INITIAL, ...settings }, new AbortController().signal);
}

/** A figure that has loaded and fitted, and that stops with the test. */
export async function fitted(settings: Partial<Settings>): Promise<Figure> {
  const figure = new Figure();
  onTestFinished(() => figure.stop());
  figure.set(settings);
  figure.start();
  await figure.settled();
  if (!figure.fit) throw figure.data.failure ?? figure.fitter.failure;
  return figure;
}

/** 6 ants, 4 bees and 2 cats, of which 5 are wild. Only the weight tells ants from bees. */
export const ANIMALS = [
  "length,height,weight,wild,class",
  ...Array.from({ length: 12 }, (_, row) =>
    [
      ((row * 7) % 12) + 0.5,
      ((row * 5) % 12) / 2,
      row < 6 ? row / 10 : 10 + row / 10,
      row % 5 < 2 && row < 11 ? "yes" : "no",
      row < 6 ? "ant" : row < 10 ? "bee" : "cat",
    ].join(),
  ),
].join("\n");
