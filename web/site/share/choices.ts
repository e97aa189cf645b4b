/** What the author of a shared figure wants it to show, and the form in which that is chosen. */
import { live } from "lit/directives/live.js";
import { html, type TemplateResult } from "lit/html.js";
import type { CONTROLS } from "../../element/controls/index.js";
import { PANELS } from "../../element/panels/index.js";
import { dropdown } from "../../element/parts/inputs.js";
import { readAttributes, writeAttributes, type Attributes } from "../../element/settings/attributes.js";
import { INITIAL, only, type Settings } from "../../element/settings/settings.js";
import { LANGUAGES, type Language } from "../../element/text/language.js";
import { WORDS as FIGURE_WORDS } from "../../element/words/index.js";
import { LANGUAGE_NAMES, WORDS as PAGE_WORDS } from "../words.js";
import { WORDS } from "./words.js";

const CHOOSABLE = { controls: 0, readouts: 0, panels: 0, legend: 0, readonly: 0, theme: 0 };

/** Taken before the playground adds its own, which a figure elsewhere lacks. */
const FIGURE_PANELS = [...PANELS];

/** With no `lang`, the figure speaks the language of its page or its reader. */
export type Choices = Pick<Settings, keyof typeof CHOOSABLE> & { readonly lang: Language | undefined };

/** The choices that some attributes have made. */
export function choicesIn(attributes: Attributes): Choices {
  const given = only(CHOOSABLE, { ...INITIAL, ...readAttributes(attributes).settings });
  const panels = given.panels.filter((name) => FIGURE_PANELS.some(([known]) => known === name));
  return { ...given, panels, lang: undefined };
}

/** The attributes of a figure that has some state and shows what was chosen. */
export function presented({ tab: _tab, ...state }: Attributes, { lang, ...shown }: Choices): Attributes {
  const { data, "test-data": testData, ...short } = state as Partial<Attributes>;
  // The data goes last, where it does not hide the rest from one who reads the markup.
  const all = { ...short, ...writeAttributes(shown), lang, data, "test-data": testData };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/** The form. */
export function choicesView(choices: Choices, language: Language, choose: (choices: Choices) => void): TemplateResult {
  const words = WORDS[language];
  const group = (list: "controls" | "readouts" | "panels", labels: Record<string, string>): TemplateResult => {
    const toggle = (name: string): void => {
      const isOn = (other: string): boolean => choices[list].includes(other) !== (other === name);
      choose({ ...choices, [list]: Object.keys(labels).filter(isOn) });
    };
    return html`<fieldset>
      <legend>${words[list]}</legend>
      ${Object.entries(labels).map(([name, label]) => tick(label, choices[list].includes(name), () => toggle(name)))}
    </fieldset>`;
  };
  const list = <Name extends "legend" | "theme">(name: Name, labels: Record<Choices[Name], string>): TemplateResult =>
    dropdown<string>(words[name], Object.entries(labels), choices[name], (to) => choose({ ...choices, [name]: to }));
  const languages = [undefined, ...LANGUAGES].map(
    (tag) => [tag, tag ? LANGUAGE_NAMES[tag] : words.readersLanguage] as const,
  );
  return html`<div class="choices">
    ${group("controls", controlLabels(language))} ${group("readouts", readoutLabels(language))}
    ${group("panels", Object.fromEntries(FIGURE_PANELS.map(([name, { title }]) => [name, title[language]])))}
    <div class="lists">
      ${list("legend", words.legends)} ${list("theme", words.themes)}
      ${dropdown(PAGE_WORDS[language].language, languages, choices.lang, (lang) => choose({ ...choices, lang }))}
    </div>
    <div>${tick(words.readonly, choices.readonly, () => choose({ ...choices, readonly: !choices.readonly }))}</div>
  </div>`;
}

function tick(label: string, isOn: boolean, toggle: () => void): TemplateResult {
  return html`<label class="tick"><input type="checkbox" .checked=${live(isOn)} @change=${toggle} />${label}</label>`;
}

function controlLabels(language: Language): Record<Exclude<keyof typeof CONTROLS, "formula">, string> {
  const { controls, removal } = FIGURE_WORDS[language];
  const { dataset, size, noise, seed, kernel, degree, constant, scale, pin, reset } = controls;
  return {
    ...{ c: "C", gamma: "γ", degree, coef0: constant, kernel, scale, dataset, size, noise, seed },
    ...{ edit: WORDS[language].edit, pin, prune: removal.prune, "leave-out": removal.leaveOut, reset },
  };
}

function readoutLabels(language: Language): Record<string, string> {
  const { error, testError, support, margin, bias, loo, objective } = FIGURE_WORDS[language].readouts;
  const { status } = WORDS[language];
  return {
    status,
    error,
    "test-error": testError,
    support,
    loo,
    margin,
    bias,
    objective,
    norm: "‖w‖",
    "alpha-sum": "Σα",
  };
}
