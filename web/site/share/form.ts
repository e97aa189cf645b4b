import { live } from "lit/directives/live.js";
import { html, type TemplateResult } from "lit/html.js";
import type { CONTROLS } from "../../element/controls/index.js";
import { dropdown } from "../../element/parts/inputs.js";
import { LANGUAGES, type Language } from "../../figure/text/language.js";
import { WORDS as FIGURE_WORDS } from "../../figure/text/words/index.js";
import { LANGUAGE_NAMES, WORDS as PAGE_WORDS } from "../words.js";
import { FIGURE_PANELS, type Choices } from "./choices.js";
import { WORDS } from "./words.js";

/** The form in which the choices are made. */
export function choicesForm(choices: Choices, language: Language, choose: (choices: Choices) => void): TemplateResult {
  const words = WORDS[language];
  const group = (list: "controls" | "readouts" | "panels", labels: Record<string, string>): TemplateResult => {
    // The names keep the order of the form, whichever was ticked first.
    const set = (name: string, isOn: boolean): void => {
      const names = Object.keys(labels).filter((each) => (each === name ? isOn : choices[list].includes(each)));
      choose({ ...choices, [list]: names });
    };
    return html`<fieldset>
      <legend>${words[list]}</legend>
      ${Object.entries(labels).map(([name, label]) => tick(label, choices[list].includes(name), (isOn) => set(name, isOn)))}
    </fieldset>`;
  };
  const menu = <Name extends "legend" | "theme">(name: Name, labels: Record<Choices[Name], string>): TemplateResult =>
    dropdown<string>(words[name], Object.entries(labels), choices[name], (to) => choose({ ...choices, [name]: to }));
  const languages = [undefined, ...LANGUAGES].map(
    (tag) => [tag, tag ? LANGUAGE_NAMES[tag] : words.readersLanguage] as const,
  );
  return html`<div class="choices">
    ${group("controls", controlLabels(language))} ${group("readouts", readoutLabels(language))}
    ${group("panels", panelLabels(language))}
    <div class="lists">
      ${menu("legend", words.legends)} ${menu("theme", words.themes)}
      ${dropdown(PAGE_WORDS[language].language, languages, choices.lang, (lang) => choose({ ...choices, lang }))}
    </div>
    <div>${tick(words.readonly, choices.readonly, (readonly) => choose({ ...choices, readonly }))}</div>
  </div>`;
}

/** A checkbox with its label. */
export function tick(label: string, isOn: boolean, set: (isOn: boolean) => void): TemplateResult {
  const onChange = ({ target }: { target: HTMLInputElement }): void => set(target.checked);
  return html`<label class="tick"><input type="checkbox" .checked=${live(isOn)} @change=${onChange} />${label}</label>`;
}

function controlLabels(language: Language): Record<Exclude<keyof typeof CONTROLS, "formula">, string> {
  const { controls, removal } = FIGURE_WORDS[language];
  const { task, classWeight, dataset, size, noise, seed, kernel, degree, constant, scale, pin, reset } = controls;
  return {
    ...{ c: "C", epsilon: "ε", nu: "ν", gamma: "γ", degree, coef0: constant, kernel, "class-weight": classWeight },
    ...{ scale, task, dataset, size, noise, seed },
    ...{ edit: WORDS[language].edit, pin, prune: removal.prune, "leave-out": removal.leaveOut, reset },
  };
}

function panelLabels(language: Language): Record<string, string> {
  return Object.fromEntries([...FIGURE_PANELS].map(([name, { title }]) => [name, title[language]]));
}

function readoutLabels(language: Language): Record<string, string> {
  const { errors, testErrors, support, margin, bias, loo, objective } = FIGURE_WORDS[language].readouts;
  const { status } = WORDS[language];
  return {
    status,
    error: errors.classification,
    "test-error": testErrors.classification,
    support,
    loo,
    margin,
    bias,
    objective,
    w: "w",
    norm: "‖w‖",
    "alpha-sum": "Σα",
  };
}
