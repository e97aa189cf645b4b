/** The playground's figure as attributes, and which of them tell of its data. */
import { attributeOf, writeAttributes, type Attributes } from "../figure/settings/attributes.js";
import { DATA_FIELDS, namesOf, type Settings } from "../figure/settings/settings.js";

/** How the playground shows a figure, whatever a link says. */
export const PRESENTATION = {
  controls: [
    "task",
    "dataset",
    "kernel",
    "c",
    "epsilon",
    "nu",
    "gamma",
    "degree",
    "coef0",
    "class-weight",
    "edit",
    "pin",
    "prune",
  ],
  readouts: ["status", "w", "error", "test-error", "support"],
  panels: [],
  tabs: [
    "data",
    "numbers+bias",
    "path",
    "alpha+margins+loss",
    "steps+multipliers",
    "grid+bound",
    "confusion+roc+residuals+rows+downloads",
  ],
  legend: "full",
  readonly: false,
  theme: "auto",
  group: undefined,
} satisfies Partial<Settings>;

/** The attributes that hold data, or name its columns, classes or rows. */
const OF_DATA = [...namesOf(DATA_FIELDS).map(attributeOf), "class-weight", "axes", "pair", "pin", "point", "highlight"];

/** The attributes of some settings, less those that are the playground's own. */
export function stateOf(settings: Settings): Attributes {
  return writeAttributes(Object.fromEntries(Object.entries(settings).filter(([name]) => !(name in PRESENTATION))));
}

/** The same figure, on the example's points. */
export function withoutData(attributes: Attributes): Attributes {
  return Object.fromEntries(Object.entries(attributes).filter(([name]) => !OF_DATA.includes(name)));
}

/** What `withoutData` leaves out. */
export function dataAttributes(attributes: Attributes): Attributes {
  return Object.fromEntries(Object.entries(attributes).filter(([name]) => OF_DATA.includes(name)));
}

/** Whether the settings hold data themselves, and do not just name a built-in set or an address. */
export function hasOwnData({ data, testData }: Settings): boolean {
  return data !== undefined || testData !== undefined;
}
