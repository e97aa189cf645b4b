/** The choices that say how a file is read. They are the same for one that is open and for one that was refused. */
import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import type { Reading } from "../../element/data/table.js";
import { dropdown, entry, type Options } from "../../element/parts/inputs.js";
import type { Markup } from "../../element/parts/part.js";
import { FIELDS, textOf, type Settings, type SourceSettings } from "../../element/settings/settings.js";
import type { Figure } from "../../element/state/figure.js";
import { openTable } from "./open.js";
import { WORDS } from "./words/index.js";
import { SHEETS } from "./workbook/index.js";

/** A file that choices are made for. */
export interface Subject {
  readonly figure: Figure;
  readonly settings: SourceSettings;
  readonly columns: readonly string[];
  /** Absent if it was refused. */
  readonly reading: Reading | undefined;
  readonly apply: (patch: Partial<Settings>) => void;
}

/** A longer list is slow to build, and no way to choose. */
const MOST_OPTIONS = 1000;
const MOST_TICKS = 200;
const ENCODINGS = ["Big5", "GB18030", "Shift_JIS", "EUC-KR", "Windows-1250", "Windows-1251", "Windows-1252", "UTF-8"];

const NO_CLASSES = { positive: undefined, negative: undefined, pair: undefined };
/** The names of the columns may change, so whatever is known by them must go. */
const NO_NAMES = { ...NO_CLASSES, label: undefined, features: undefined, categorical: undefined, axes: undefined };

/** The sheet of a workbook. */
export function sheetChoice({ figure, settings: { data } }: Subject): Markup {
  const sheets = data instanceof Blob ? SHEETS.get(data) : undefined;
  if (!sheets || sheets.size < 2) return nothing;
  const options = [...sheets].map(([name, file]) => [file, name] as const);
  return dropdown(WORDS[figure.language].sheet, options, data, (sheet) => openTable(figure, { data: sheet }));
}

/** The column of labels. */
export function labelChoice({ figure, settings, columns, reading, apply }: Subject): Markup {
  if (columns.length < 2) return nothing;
  const words = WORDS[figure.language];
  const chosen = figure.data.isLoading ? settings.label : (reading?.labelName ?? settings.label);
  const names = new Set([...(chosen === undefined ? [undefined] : []), ...columns.slice(0, MOST_OPTIONS), chosen]);
  const choose = (label: string | undefined): void => {
    const features = settings.features?.filter((name) => name !== label);
    apply({ ...NO_CLASSES, label, features: features?.length ? features : undefined });
  };
  const options = [...names].map((name) => [name, name ?? words.choose] as const);
  return dropdown(words.label, options, chosen, choose);
}

/** The columns to learn from. While `isCleared` none is ticked, and the rows stay as they are until one is. */
export function featureChoice(subject: Subject, isCleared: boolean, clear: (isCleared: boolean) => void): Markup {
  const { figure, settings, columns, reading, apply } = subject;
  const words = WORDS[figure.language];
  if (reading && (reading.schema.kind === "sparse" || columns.length > MOST_TICKS)) {
    const box = entry(figure, "features", words.features, textOf("features", settings.features) ?? "");
    return html`<div class="field"><span>${words.featuresByName}</span>${box}</div>`;
  }
  const label = reading?.labelName ?? settings.label;
  if (label === undefined || columns.length > MOST_TICKS) return nothing;

  const others = columns.filter((name) => name !== label);
  const types = new Map(reading?.schema.kind === "table" ? reading.schema.features.map((f) => [f.name, f.type]) : []);
  const known = reading && !figure.data.isLoading ? undefined : settings.features;
  const used = new Set(isCleared ? [] : (known ?? (reading ? types.keys() : others)));
  const asCategories = settings.categorical ?? [];
  const choose = (features: string[] | undefined): void => {
    clear(features?.length === 0);
    if (features?.length !== 0) apply({ label, features, axes: undefined });
  };
  const tick = (name: string): void => choose(others.filter((other) => used.has(other) !== (other === name)));
  const retype = (name: string): void => {
    const categorical = others.filter((other) => asCategories.includes(other) !== (other === name));
    apply({ label, categorical: categorical.length > 0 ? categorical : undefined, axes: undefined });
  };
  const kind = (name: string): Markup => {
    const isChosen = asCategories.includes(name);
    if (types.get(name) === "category" && !isChosen) return html`<span class="hint">${words.categories}</span>`;
    return html`<select class="hint" aria-label=${words.kindOf(name)} @change=${() => retype(name)}>
      <option .selected=${live(!isChosen)}>${reading ? words.numbers : words.found}</option>
      <option .selected=${live(isChosen)}>${words.categories}</option>
    </select>`;
  };
  const item = (name: string): Markup =>
    html`<li>
      <label><input type="checkbox" .checked=${live(used.has(name))} @change=${() => tick(name)} />${name}</label>
      ${used.has(name) ? kind(name) : nothing}
    </li>`;
  return html`<div class="features" role="group" aria-label=${words.features}>
    <div class="row">
      <span class="hint">${isCleared ? words.tickOne : words.features}</span>
      <button @click=${() => choose([])}>${words.none}</button>
      <button @click=${() => choose(undefined)}>${words.allUseful}</button>
    </div>
    <ul>
      ${others.map(item)}
    </ul>
  </div>`;
}

/** What becomes of a missing value. */
export function missingChoice({ figure, settings, apply }: Subject): Markup {
  const { missing, missings } = WORDS[figure.language];
  const options = Object.entries(missings) as unknown as Options<Settings["missing"]>;
  return dropdown(missing, options, settings.missing, (chosen) => apply({ missing: chosen }));
}

/** What the text of a table may leave open. */
export function writingChoices({ figure, settings, apply }: Subject, isOpen: boolean): Markup {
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
