/**
 * The whole state of a figure, in one table. It drives the attributes, the properties, the links and the saved files, so
 * a change to a released name or default needs a new version of the attributes, with a step in `migrate`.
 */
import { KERNEL_NAMES, type KernelName } from "../../core/kernels.js";
import { COLUMN_SCALINGS } from "../../core/options.js";
import { TASKS } from "../../core/predictor.js";
import { readEdits, writeEdits, type Edits } from "../data/edits.js";
import { builtInChoice, DATASETS } from "../data/sets/index.js";
import { MAX_ROWS, type Source } from "../data/table.js";
import { WORDS } from "../text/words/index.js";
import {
  choice,
  CLASS_WEIGHT,
  EPSILON,
  FINITE,
  FLAG,
  GAMMA,
  list,
  NAMES,
  NU,
  POSITIVE,
  PENALTY,
  range,
  TEXT,
  whole,
  type Field,
} from "./fields.js";

/** A kernel that a figure can use. */
export type Kernel = Exclude<KernelName, "precomputed">;

const FIGURE_KERNELS = KERNEL_NAMES.filter((name) => name !== "precomputed");

const SOURCE: Field<Source | undefined> = { ...TEXT, write: (data) => (typeof data === "string" ? data : undefined) };
const WORD: Field<string | undefined> = { ...TEXT, read: (text) => text.trim().toLowerCase() };
const ID = whole(0, 1_000_000, undefined);
const EDITS: Field<Edits> = {
  initial: new Map(),
  read: readEdits,
  write: writeEdits,
  rule: (language) => WORDS[language].rules.edits,
};

/** What is loaded. Left out, `size` and `noise` are those that suit the built-in set. */
export const SOURCE_FIELDS = {
  task: choice(TASKS, "classification"),
  dataset: choice(DATASETS, "noisy"),
  size: whole(2, MAX_ROWS, undefined),
  noise: range(0, 1, undefined),
  seed: whole(0, 2 ** 32 - 1, 0),
  data: SOURCE,
  src: TEXT,
  testData: SOURCE,
  testSrc: TEXT,
  label: TEXT,
  features: NAMES,
  categorical: NAMES,
  missing: choice(["fill", "drop", "error"], "fill"),
  missingValues: NAMES,
  /** These four settle what a file leaves open. */
  header: choice(["true", "false"], undefined),
  separator: choice(["comma", "semicolon", "tab", "space", "bar"], undefined, { ",": "comma", ";": "semicolon" }),
  decimal: choice([".", ","], undefined),
  encoding: TEXT,
};

/** All that decides the rows. The figures of a group share these. */
export const DATA_FIELDS = {
  ...SOURCE_FIELDS,
  positive: TEXT,
  negative: TEXT,
  testSplit: range(0, 0.9, 0),
  edits: EDITS,
};

/** How they are fitted. Left out, `c`, `epsilon`, `gamma`, `degree`, `coef0` and `scale` suit the kernel and the data: see `fitOptions`. */
export const MODEL_FIELDS = {
  mode: choice(["svm", "pocket"], "svm"),
  kernel: choice(FIGURE_KERNELS, "rbf", { gaussian: "rbf", polynomial: "poly" }),
  c: PENALTY,
  epsilon: EPSILON,
  nu: NU,
  classWeight: CLASS_WEIGHT,
  gamma: GAMMA,
  degree: whole(1, 20, undefined),
  coef0: FINITE,
  scale: choice(COLUMN_SCALINGS, undefined),
};

/** What a pin may hold. */
const PIN_FIELDS = { ...MODEL_FIELDS, edits: EDITS };

/** The settings in which the pinned fit differs from the live one, as a query string: "c=1&gamma=2". */
const PIN: Field<string | undefined> = {
  ...TEXT,
  read: (text) => (readPin(text) ? text : undefined),
  rule: (language) => WORDS[language].rules.pin,
};

/** What is shown. */
const VIEW_FIELDS = {
  controls: list(WORD, ["c", "epsilon", "nu", "gamma", "degree", "coef0"]),
  readouts: list(WORD, []),
  panels: list(WORD, []),
  /** Panels that show one at a time. Names joined by "+" share a tab. */
  tabs: list(WORD, []),
  /** The first panel of the tab that is open. */
  tab: WORD,
  legend: choice(["full", "short", "none"], "full"),
  /** Whether the points are fixed. */
  readonly: FLAG,
  /** The two features to plot, of more than two. */
  axes: NAMES,
  /** The two classes whose margin is shown, of more than two. */
  pair: NAMES,
  pin: PIN,
  /** The id of the row that is explained while the reader points at none. */
  point: ID,
  /** The ids of rows to draw attention to. */
  highlight: list(ID, [], 200),
  /** The column by which the table of rows is sorted. */
  sort: choice(["row", "class", "alpha", "margin", "slack", "category", "suspect"], "row"),
  /** The step of the solver at which the panel `steps` is paused. */
  step: whole(0, 1e9, undefined),
  theme: choice(["auto", "light", "dark"], "auto"),
  group: TEXT,
};

/** The C × γ grid. */
const GRID_FIELDS = {
  gridC: list(PENALTY, undefined, 15),
  gridGamma: list(POSITIVE, undefined, 15),
  gridMeasure: choice(["cv", "sv", "test", "train"], "cv"),
  folds: whole(2, 100, 5),
  /** With this many random hold-outs, there are no folds. */
  holdOuts: whole(1, 1000, undefined),
  holdOutSize: POSITIVE,
};

/** Every setting, by the name of its property. That of its attribute has hyphens in place of capitals. */
export const FIELDS = { ...DATA_FIELDS, ...MODEL_FIELDS, ...VIEW_FIELDS, ...GRID_FIELDS };

type ValuesOf<Fields extends Record<string, Field<unknown>>> = {
  readonly [Name in keyof Fields]: Fields[Name]["initial"];
};

/** The state of a figure. It never changes: a change makes a new one, in which the untouched values are the same. */
export type Settings = ValuesOf<typeof FIELDS>;
/** The part of `Settings` that `loadTable` reads. */
export type SourceSettings = ValuesOf<typeof SOURCE_FIELDS>;
/** The part of `Settings` that decides the rows. */
export type DataSettings = ValuesOf<typeof DATA_FIELDS>;
/** The part of `Settings` that decides how they are fitted. */
export type ModelSettings = ValuesOf<typeof MODEL_FIELDS>;
/** The name of a setting. */
export type SettingName = keyof Settings;

/** The names of some fields. */
export function namesOf<Fields extends object>(fields: Fields): (keyof Fields)[] {
  return Object.keys(fields) as (keyof Fields)[];
}

/** The state of a figure that has no attributes. */
export const INITIAL = Object.fromEntries(namesOf(FIELDS).map((name) => [name, FIELDS[name].initial])) as Settings;

/** Those of some settings that belong to some fields. */
export function only<Given extends object, Fields extends object>(
  fields: Fields,
  settings: Given,
): Pick<Given, keyof Given & keyof Fields> {
  const entries = Object.entries(settings).filter(([name]) => name in fields);
  return Object.fromEntries(entries) as Pick<Given, keyof Given & keyof Fields>;
}

/** The text of a setting's value, unless it has none. */
export function textOf(name: SettingName, value: unknown): string | undefined {
  return value == null ? undefined : (FIELDS[name] as Field<unknown>).write(value);
}

/** What tells one file, address or built-in set from another, however its columns and classes are chosen. */
export function sourceOf(settings: SourceSettings): unknown {
  const { data, src, size, noise, seed } = settings;
  return data ?? (src || [builtInChoice(settings).dataset, size, noise, seed].join());
}

/** Those of `patch` that differ from `settings`. Two lists are the same if they are written the same. */
export function changesIn<Given extends Partial<Settings>>(patch: Given, settings: Partial<Settings>): Given {
  const differs = ([name, value]: [string, unknown]): boolean => {
    const present = settings[name as SettingName];
    const isList = Array.isArray(value) && Array.isArray(present);
    return isList ? JSON.stringify(value.map(String)) !== JSON.stringify(present.map(String)) : value !== present;
  };
  return Object.fromEntries(Object.entries(patch).filter(differs)) as Given;
}

/** The settings of a pin, or nothing if one of them is bad. An empty value stands for the default. */
export function readPin(pin: string): Partial<Settings> | undefined {
  const settings: Record<string, unknown> = {};
  for (const [name, text] of new URLSearchParams(pin)) {
    if (!Object.hasOwn(PIN_FIELDS, name)) return undefined;
    const field = PIN_FIELDS[name as keyof typeof PIN_FIELDS];
    settings[name] = text ? field.read(text) : field.initial;
    if (text && settings[name] === undefined) return undefined;
  }
  return settings;
}

/** A pin that holds the fit of these settings, whatever they change to. */
export function writePin(settings: Settings): string {
  return String(new URLSearchParams(namesOf(PIN_FIELDS).map((name) => [name, textOf(name, settings[name]) ?? ""])));
}
