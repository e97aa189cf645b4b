import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { exact } from "../numbers.js";
import type { Playground } from "../state/playground.js";
import { fitOptions, KERNELS, withParameter, type Parameter, type Settings } from "../state/settings.js";
import { STRINGS } from "../strings.js";
import { parameterView } from "./parameter.js";

/** The choice of a kernel, its formula, and the numbers of the fit. */
export function kernelView(playground: Playground): TemplateResult {
  const { settings } = playground;
  const options = fitOptions(settings);
  const control = (parameter: Parameter): TemplateResult | typeof nothing => {
    const value = options[parameter];
    if (value === undefined) return nothing;
    return parameterView(parameter, value, (to) =>
      playground.configure(withParameter(playground.settings, parameter, to)),
    );
  };
  return html`
    <section class="kernel">
      <fieldset>
        <legend>${STRINGS.kernel.title}</legend>
        <div class="segments">
          ${KERNELS.map(
            (kernel) => html`
              <label>
                <input
                  type="radio"
                  name="kernel"
                  .checked=${kernel === settings.kernel}
                  @change=${() => playground.configure({ ...playground.settings, kernel })}
                />
                ${STRINGS.kernel.names[kernel]}
              </label>
            `,
          )}
        </div>
      </fieldset>
      <p class="formula"><i>K</i>(<b>x</b>, <b>z</b>) = ${formula(settings)}</p>
      <div class="parameters">${keyed(settings.kernel, (["C", "gamma", "degree", "coef0"] as const).map(control))}</div>
    </section>
  `;
}

function formula({ kernel, numbers: { poly, rbf, sigmoid } }: Settings): TemplateResult {
  const product = html`<b>x</b>·<b>z</b>`;
  const affine = ({ gamma, coef0 }: typeof sigmoid): TemplateResult =>
    html`(${number(gamma)} ${product} ${coef0 < 0 ? "−" : "+"} ${number(Math.abs(coef0))})`;
  switch (kernel) {
    case "linear":
      return product;
    case "poly":
      return html`${affine(poly)}<sup>${number(poly.degree)}</sup>`;
    case "rbf":
      return html`exp(−${number(rbf.gamma)} ‖<b>x</b> − <b>z</b>‖<sup>2</sup>)`;
    case "sigmoid":
      return html`tanh${affine(sigmoid)}`;
  }
}

function number(value: number): TemplateResult {
  return html`<span class="number">${exact(value)}</span>`;
}
