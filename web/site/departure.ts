/** The playground's figure as attributes that can travel, in a link or otherwise. */
import { portable } from "../element/data/as-text.js";
import { sizeOf, type Table } from "../element/data/table.js";
import { writeAttributes, type Attributes } from "../element/settings/attributes.js";
import { only, type Settings } from "../element/settings/settings.js";
import type { Figure } from "../element/state/figure.js";
import { MOST_UNPACKED, shortHash } from "./link.js";

/** How the playground shows a figure, whatever a link says. */
export const PRESENTATION = {
  controls: ["dataset", "kernel", "c", "gamma", "degree", "coef0", "edit", "pin", "prune"],
  readouts: ["status", "error", "test-error", "support"],
  panels: [],
  tabs: ["data", "numbers+bias", "alpha+margins+loss", "steps+multipliers", "grid+bound", "confusion+rows+downloads"],
  legend: "full",
  readonly: false,
  theme: "auto",
  group: undefined,
} satisfies Partial<Settings>;

/** The settings that `portable` changes, as keys for `only`. */
const AS_TEXT = { data: 0, testData: 0, src: 0, testSrc: 0, encoding: 0 };

/** The data of each table as text, if that fits in a link. Finding out is slow, so it is not done after every drag. */
const smallTexts = new WeakMap<Table, Promise<Partial<Settings> | undefined>>();

/** The attributes of some settings, less those that are the playground's own. */
export function stateOf(settings: Settings): Attributes {
  return writeAttributes(Object.fromEntries(Object.entries(settings).filter(([name]) => !(name in PRESENTATION))));
}

/** The state of a figure with all its data inside, however large. */
export async function wholeState(figure: Figure): Promise<Attributes> {
  return stateOf({ ...figure.settings, ...(await portable(figure)) });
}

/**
 * The hash of a figure, with some attributes changed; or nothing, if its data does not fit. Small data travels inside,
 * and large data by its address if it has one.
 */
export async function hashOf(figure: Figure, amend: (state: Attributes) => Attributes): Promise<string | undefined> {
  const { settings, dataset } = figure;
  if (dataset && !smallTexts.has(dataset.table)) smallTexts.set(dataset.table, smallText(figure, dataset.table));
  const texts = dataset && (await smallTexts.get(dataset.table));
  // A file or an array that does not fit has no address to travel by.
  if (!texts && [settings.data, settings.testData].some((source) => typeof source === "object")) return undefined;
  return shortHash(amend(stateOf({ ...settings, ...texts })));
}

async function smallText(figure: Figure, { sources }: Table): Promise<Partial<Settings> | undefined> {
  if (sizeOf(sources?.data) + sizeOf(sources?.testData) > MOST_UNPACKED) return undefined;
  const texts = only(AS_TEXT, await portable(figure));
  return (await shortHash(writeAttributes(texts))) === undefined ? undefined : texts;
}
