/** The choice of the columns to learn from, and of which of them hold categories. */
import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { entry } from "../../element/parts/inputs.js";
import type { Markup } from "../../element/parts/part.js";
import { textOf } from "../../figure/settings/settings.js";
import type { ChoiceContext } from "./choices.js";
import { WORDS } from "./words/index.js";

/** With more columns, the reader types their names. */
const MAX_TICKS = 200;

/** While `isCleared` no column is ticked. There can be no fit of none, so the rows stay as they are until one is. */
export function featureChoice(
  context: ChoiceContext,
  isCleared: boolean,
  setCleared: (isCleared: boolean) => void,
): Markup {
  const { figure, settings, columns, reading, apply } = context;
  const words = WORDS[figure.language];
  if (reading && (reading.schema.kind === "sparse" || columns.names.length > MAX_TICKS)) {
    const box = entry(figure, "features", words.features, textOf("features", settings.features) ?? "");
    return html`<div class="field"><span>${words.featuresByName}</span>${box}</div>`;
  }
  const hasLabel = settings.task !== "one-class";
  const label = hasLabel ? (columns.label ?? settings.label) : settings.label;
  if ((hasLabel && label === undefined) || columns.names.length > MAX_TICKS) return nothing;

  const candidates = columns.names.filter((name) => !hasLabel || name !== label);
  const ticked = isCleared ? [] : featuresInUse(context);
  const choose = (features: string[] | undefined): void => {
    setCleared(features?.length === 0);
    if (features?.length !== 0) apply({ label, features, axes: undefined });
  };
  const retype = (name: string): void => {
    const categorical = toggled(name, settings.categorical ?? [], candidates);
    apply({ label, categorical: categorical.length > 0 ? categorical : undefined, axes: undefined });
  };
  const item = (name: string): Markup => {
    const isTicked = ticked.includes(name);
    const toggle = (): void => choose(toggled(name, ticked, candidates));
    return html`<li>
      <label><input type="checkbox" .checked=${live(isTicked)} @change=${toggle} />${name}</label>
      ${isTicked ? typeChoice(context, name, () => retype(name)) : nothing}
    </li>`;
  };
  return html`<div class="features" role="group" aria-label=${words.features}>
    <div class="row">
      <span class="hint">${isCleared ? words.tickOne : words.features}</span>
      <button @click=${() => choose([])}>${words.none}</button>
      <button @click=${() => choose(undefined)}>${words.allUseful}</button>
    </div>
    <ul>
      ${candidates.map(item)}
    </ul>
  </div>`;
}

/** Those that were read, or would be but for a refusal; or those that were asked for, while the file is being read. */
function featuresInUse({ figure, settings, columns }: ChoiceContext): readonly string[] {
  return (figure.data.isLoading ? settings.features : undefined) ?? columns.features ?? settings.features ?? [];
}

/** Numbers may be read as categories, but text has no choice. */
function typeChoice({ figure, settings, reading }: ChoiceContext, name: string, onChange: () => void): Markup {
  const words = WORDS[figure.language];
  const features = reading?.schema.kind === "table" ? reading.schema.features : [];
  const isAsked = settings.categorical?.includes(name) ?? false;
  const isText = !isAsked && features.some((feature) => feature.name === name && feature.type === "category");
  if (isText) return html`<span class="hint">${words.categories}</span>`;
  return html`<select class="hint" aria-label=${words.kindOf(name)} @change=${onChange}>
    <option .selected=${live(!isAsked)}>${reading ? words.numbers : words.found}</option>
    <option .selected=${live(isAsked)}>${words.categories}</option>
  </select>`;
}

/** A choice of columns with one more or one less, in the order of the file. */
function toggled(name: string, chosen: readonly string[], columns: readonly string[]): string[] {
  return columns.filter((column) => (column === name ? !chosen.includes(column) : chosen.includes(column)));
}
