/** The model as a formula, for the page and for a picture. */
import { html, nothing, type TemplateResult } from "lit/html.js";
import { listedClasses } from "../../plot/marks/points.js";
import type { Markup } from "../parts/part.js";
import type { Kernel } from "../../figure/settings/settings.js";
import type { Figure } from "../../figure/state/figure.js";
import { rounded } from "../../figure/text/numbers.js";
import { WORDS } from "../../figure/text/words/index.js";

/** The numbers that the chosen kernel uses. */
export interface KernelNumbers {
  /** `undefined` until a fit has worked it out by `rule`. */
  readonly gamma?: number | undefined;
  readonly rule?: string;
  readonly degree?: number;
  readonly coef0?: number;
}

/** How the terms of a formula are set. */
interface Notation<Term> {
  readonly vector: (name: string) => Term;
  readonly number: (text: string) => Term;
  readonly raised: (term: Term | string) => Term;
}

/** Of more classes than this, only the card of a point tells its Cₙ. */
const MAX_CEILINGS = 4;

const MARKUP: Notation<TemplateResult> = {
  vector: (name) => html`<b>${name}</b>`,
  number: (text) => html`<span class="number">${text}</span>`,
  raised: (term) => html`<sup>${term}</sup>`,
};

const PLAIN: Notation<string> = {
  vector: String,
  number: String,
  raised: (digits) => digits.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]),
};

/** The kernel's numbers as they are set now, which the fit may not have caught up with. */
export function kernelNumbers({ settings, options, fitter }: Figure): KernelNumbers {
  if (!options || settings.mode === "pocket") return {};
  const { gamma, ...numbers } = options;
  if (typeof gamma !== "string") return gamma === undefined ? numbers : { ...numbers, gamma };
  return {
    ...numbers,
    rule: gamma,
    gamma: fitter.fit?.options.gamma === gamma ? fitter.fit.model?.options.gamma : undefined,
  };
}

/** The kernel with its numbers, and those of C, ε and ν that no control shows. */
export function formulaView(figure: Figure): Markup {
  const { scale, settings } = figure;
  const { mode, controls } = settings;
  const { pocket, scaled } = WORDS[figure.language].controls;
  if (!figure.dataset) return nothing;
  if (mode === "pocket") return html`<p class="formula">${pocket}</p>`;
  const unshown = taskNumbers(figure).filter(([name]) => !controls.includes(name));
  return html`<p class="formula">
    ${unshown.map(([, symbol, value]) => html`<span><i>${symbol}</i> = ${MARKUP.number(value)}</span>`)}
    <span><i>K</i>(<b>x</b>, <b>z</b>) = ${kernelTerms(figure, MARKUP)}</span>
    ${scale === "none" ? nothing : html`<span class="hint">${scaled[scale]}</span>`}
  </p>`;
}

/** The same in one line of text, which always has those numbers. */
export function formulaText(figure: Figure): string {
  const { scale, settings } = figure;
  const { pocket, scaled } = WORDS[figure.language].controls;
  if (settings.mode === "pocket") return pocket;
  const numbers = taskNumbers(figure).map(([, symbol, value]) => `${symbol} = ${value}`);
  const kernel = `K(x, z) = ${kernelTerms(figure, PLAIN).join("")}`;
  return [...numbers, kernel, ...(scale === "none" ? [] : [scaled[scale]])].join(", ");
}

/** The numbers of the task, with their controls. Class weights give each class its own Cₙ, which no control shows. */
function taskNumbers(figure: Figure): (readonly [control: string, symbol: string, value: string])[] {
  const { options, fit } = figure;
  const numbers = [
    ["c", "C", options?.C],
    ["epsilon", "ε", options?.epsilon],
    ["nu", "ν", options?.nu],
  ] as const;
  const ceilings = fit?.options.classWeight && fit.ceilings.length <= MAX_CEILINGS ? fit.ceilings : [];
  const listed = listedClasses(ceilings.length).map((at) => `${rounded(ceilings[at], 3)} (${figure.className(at)})`);
  return [
    ...numbers.flatMap(([control, symbol, value]) =>
      value === undefined ? [] : [[control, symbol, rounded(value)] as const],
    ),
    ...(listed.length > 0 ? [["", "Cₙ", listed.join(", ")] as const] : []),
  ];
}

function kernelTerms<Term>(figure: Figure, { vector, number, raised }: Notation<Term>): (Term | string)[] {
  const { gamma, degree = 0, coef0 = 0 } = kernelNumbers(figure);
  const [x, z, factor] = [vector("x"), vector("z"), number(gamma === undefined ? "γ" : rounded(gamma))];
  const affine = ["(", factor, " ", x, "·", z, coef0 < 0 ? " − " : " + ", number(rounded(Math.abs(coef0))), ")"];
  const { kernel } = figure.settings;
  const formulas: Partial<Record<Kernel, (Term | string)[]>> = {
    linear: [x, "·", z],
    poly: [...affine, raised(number(String(degree)))],
    rbf: ["exp(−", factor, " ‖", x, " − ", z, "‖", raised("2"), ")"],
    sigmoid: ["tanh", ...affine],
    exponential: ["exp(−", factor, " ‖", x, " − ", z, "‖)"],
  };
  return formulas[kernel] ?? [kernel, "(", x, ", ", z, ")"];
}
