import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Markup } from "../parts/part.js";
import type { Figure } from "../state/figure.js";
import { fitOptions } from "../state/fit.js";
import { rounded } from "../text/numbers.js";
import { WORDS } from "../words/index.js";

/** The numbers that the chosen kernel uses. */
export interface KernelNumbers {
  /** `undefined` until a fit has worked it out by `rule`. */
  readonly gamma?: number | undefined;
  readonly rule?: string;
  readonly degree?: number;
  readonly coef0?: number;
}

/** The kernel's numbers as they are set now, which the fit may not have caught up with. */
export function kernelNumbers({ settings, dataset, fitter }: Figure): KernelNumbers {
  if (!dataset || settings.mode === "pocket") return {};
  const { gamma, ...numbers } = fitOptions(settings, dataset);
  if (typeof gamma !== "string") return gamma === undefined ? numbers : { ...numbers, gamma };
  return {
    ...numbers,
    rule: gamma,
    gamma: fitter.fit?.options.gamma === gamma ? fitter.fit.model?.options.gamma : undefined,
  };
}

/** The kernel with its numbers, and C too if no control shows that. */
export function formulaView(figure: Figure): Markup {
  const { mode, scale, c, controls } = figure.settings;
  const { pocket, scaled } = WORDS[figure.language].controls;
  if (!figure.dataset) return nothing;
  if (mode === "pocket") return html`<p class="formula">${pocket}</p>`;
  return html`<p class="formula">
    ${controls.includes("c") ? nothing : html`<span><i>C</i> = ${number(c)}</span>`}
    <span><i>K</i>(<b>x</b>, <b>z</b>) = ${expression(figure)}</span>
    ${scale === "none" ? nothing : html`<span class="hint">${scaled}</span>`}
  </p>`;
}

function expression(figure: Figure): TemplateResult {
  const { gamma, degree, coef0 = 0 } = kernelNumbers(figure);
  const product = html`<b>x</b>·<b>z</b>`;
  const affine = html`(${number(gamma)} ${product} ${coef0 < 0 ? "−" : "+"} ${number(Math.abs(coef0))})`;
  switch (figure.settings.kernel) {
    case "linear":
      return product;
    case "poly":
      return html`${affine}<sup>${number(degree)}</sup>`;
    case "rbf":
      return html`exp(−${number(gamma)} ‖<b>x</b> − <b>z</b>‖<sup>2</sup>)`;
    case "sigmoid":
      return html`tanh${affine}`;
  }
}

function number(value: number | undefined): TemplateResult {
  return html`<span class="number">${value === undefined ? "γ" : rounded(value)}</span>`;
}
