import { html, nothing, type TemplateResult } from "lit";
import { exact, typed } from "../numbers.js";
import type { Parameter } from "../state/settings.js";
import { STRINGS } from "../strings.js";

interface Rule {
  readonly allows: (value: number) => boolean;
  readonly advice: string;
  /** The powers of ten at the ends of its slider, if it has one. A typed value may lie beyond them. */
  readonly decades?: readonly [low: number, high: number];
}

const TEXT = STRINGS.parameters;
const HIGHEST_DEGREE = 20;
const POSITIVE: Rule = { allows: (value) => value > 0 && value < Infinity, advice: TEXT.rules.positive };
const RULES: Record<Parameter, Rule> = {
  C: { ...POSITIVE, decades: [-3, 5] },
  gamma: { ...POSITIVE, decades: [-3, 3] },
  degree: {
    allows: (value) => Number.isInteger(value) && value >= 1 && value <= HIGHEST_DEGREE,
    advice: TEXT.rules.degree(HIGHEST_DEGREE),
  },
  coef0: { allows: Number.isFinite, advice: TEXT.rules.finite },
};

/** A box to type a number into, with a logarithmic slider for C and γ. */
export function parameterView(parameter: Parameter, value: number, onSet: (value: number) => void): TemplateResult {
  const { allows, advice, decades } = RULES[parameter];
  const { name, hint } = TEXT[parameter];
  // What is refused goes back to the number in force, so that the box never disagrees with the plot.
  const onType = ({ target }: { target: HTMLInputElement }): void => {
    const wanted = typed(target.value);
    target.value = exact(allows(wanted) ? wanted : value);
    target.toggleAttribute("data-refused", !allows(wanted));
    if (allows(wanted)) onSet(wanted);
  };
  const onSlide = ({ target }: { target: HTMLInputElement }): void => {
    target.parentElement?.querySelector("[data-refused]")?.removeAttribute("data-refused");
    onSet(Number((10 ** target.valueAsNumber).toPrecision(2)));
  };
  return html`
    <div class="parameter ${decades ? "wide" : ""}">
      <label for=${parameter}>${name}</label>
      <span class="hint">${hint}</span>
      <input
        id=${parameter}
        type="text"
        autocomplete="off"
        spellcheck="false"
        .value=${exact(value)}
        @change=${onType}
      />
      <p class="advice" role="alert">${advice}</p>
      ${
        decades
          ? html`<input
              type="range"
              aria-label=${TEXT.slider(name)}
              aria-valuetext=${exact(value)}
              min=${decades[0]}
              max=${decades[1]}
              step="0.05"
              .value=${String(Math.log10(value))}
              @input=${onSlide}
            />`
          : nothing
      }
    </div>
  `;
}
