/** The choices that say how a file is read. They are the same for one that is open and for one that was refused. */
import { html, nothing } from "lit/html.js";
import type { Reading } from "../../figure/data/table.js";
import { dropdown, type Options } from "../../element/parts/inputs.js";
import type { Markup } from "../../element/parts/part.js";
import { FIELDS, type Settings, type SourceSettings } from "../../figure/settings/settings.js";
import { OF_TARGET, type Figure } from "../../figure/state/figure.js";
import type { Columns } from "./read/tasks.js";
import { WORDS } from "./words/index.js";

/** A file that choices are made for. */
export interface ChoiceContext {
  readonly figure: Figure;
  readonly settings: SourceSettings;
  readonly columns: Columns;
  /** Absent if it was refused. */
  readonly reading: Reading | undefined;
  readonly apply: (patch: Partial<Settings>) => void;
}

/** A longer list is slow to build, and no way to choose. */
const MAX_OPTIONS = 1000;
const ENCODINGS = [
  "Big5",
  "GB18030",
  "Shift_JIS",
  "EUC-KR",
  "Windows-1250",
  "Windows-1251",
  "Windows-1252",
  "UTF-8",
  "UTF-16LE",
];

const NO_CLASSES = { positive: undefined, negative: undefined, pair: undefined, classWeight: "none" };
/** The names of the columns may change, so whatever is known by them must go. */
const NO_NAMES = { ...NO_CLASSES, label: undefined, features: undefined, categorical: undefined, axes: undefined };

/** The column of labels. */
export function labelChoice({ figure, settings, columns, reading, apply }: ChoiceContext): Markup {
  if (columns.names.length < 2 || settings.task === "one-class") return nothing;
  const isRegression = settings.task === "regression";
  const offered = isRegression && reading ? reading.labelCandidates : columns.names;
  const words = WORDS[figure.language];
  const chosen = figure.data.isLoading ? settings.label : (columns.label ?? settings.label);
  const names = new Set([...(chosen === undefined ? [undefined] : []), ...offered.slice(0, MAX_OPTIONS), chosen]);
  const choose = (label: string | undefined): void => {
    const features = settings.features?.filter((name) => name !== label);
    apply({ ...NO_CLASSES, ...(isRegression && OF_TARGET), label, features: features?.length ? features : undefined });
  };
  const options = [...names].map((name) => [name, name ?? words.choose] as const);
  return dropdown(words.label, options, chosen, choose);
}

/** What becomes of a missing value. */
export function missingChoice({ figure, settings, apply }: ChoiceContext): Markup {
  const { missing, missings } = WORDS[figure.language];
  const options = Object.entries(missings) as unknown as Options<Settings["missing"]>;
  return dropdown(missing, options, settings.missing, (chosen) => apply({ missing: chosen }));
}

/** What the text of a table may leave open. */
export function formatChoices({ figure, settings, apply }: ChoiceContext, isOpen: boolean): Markup {
  const words = WORDS[figure.language];
  const choice = (name: "header" | "separator" | "decimal" | "encoding", titles: Record<string, string>): Markup => {
    const options: Options<string | undefined> = [[undefined, words.found], ...Object.entries(titles)];
    const choose = (value = ""): void =>
      apply({ ...(name !== "decimal" && NO_NAMES), [name]: value ? FIELDS[name].read(value) : undefined });
    return dropdown(words[name], options, settings[name], choose);
  };
  const encodings = Object.fromEntries(ENCODINGS.map((name) => [name.toLowerCase(), name]));
  return html`<details ?open=${isOpen}>
    <summary>${words.writing}</summary>
    <div class="pairs">
      ${choice("header", words.headers)} ${choice("separator", words.separators)}
      ${choice("decimal", { ".": "1,234.5", ",": "1.234,5" })} ${choice("encoding", encodings)}
    </div>
  </details>`;
}
