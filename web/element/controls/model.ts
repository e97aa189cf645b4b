/** The controls of the model: its kernel, and the numbers of the fit. */
import { html, nothing } from "lit/html.js";
import { COLUMN_SCALINGS } from "../../core/options.js";
import { classSizes, originOf } from "../../figure/data/dataset.js";
import { memoizePerObject } from "../../figure/base/memoize.js";
import { dropdown, segments } from "../parts/inputs.js";
import type { Markup, Part } from "../parts/part.js";
import type { Kernel, ModelSettings } from "../../figure/settings/settings.js";
import type { Figure } from "../../figure/state/figure.js";
import { unitOf } from "../../figure/state/fit.js";
import { assessmentOf } from "../../figure/state/predictions.js";
import { percent } from "../../figure/text/numbers.js";
import { kernelTitle, WORDS } from "../../figure/text/words/index.js";
import { kernelNumbers } from "./formula.js";
import { linear, logarithmic, slider, type Track } from "./slider.js";

/** No more than these fit side by side, so another kernel is listed only once the attribute has named it. */
const USUAL_KERNELS = ["linear", "poly", "rbf", "sigmoid"] as const;
/** Balancing hardly changes a fit unless one class has this many times the rows of another. */
const UNEVEN = 1.5;
const sizesOf = memoizePerObject(classSizes);
const FINITE_C_TRACK = logarithmic(-3, 5);

/** The last notch is the hard margin. */
const C_TRACK: Track = {
  ...FINITE_C_TRACK,
  max: FINITE_C_TRACK.max + FINITE_C_TRACK.step,
  positionOf: (C) => (C === Infinity ? C : Math.min(FINITE_C_TRACK.max, Math.log10(C))),
  valueAt: (position) =>
    position > FINITE_C_TRACK.max + FINITE_C_TRACK.step / 2 ? Infinity : FINITE_C_TRACK.valueAt(position),
};

/** The choice of a kernel. Each keeps its own numbers, because a good γ for one is a poor one for another. */
export function kernelControl(figure: Figure): Part {
  const numbersOf = new Map<Kernel, Pick<ModelSettings, "gamma" | "degree" | "coef0">>();
  const choose = (chosen: Kernel): void => {
    const { kernel, gamma, degree, coef0 } = figure.settings;
    numbersOf.set(kernel, { gamma, degree, coef0 });
    figure.set({ kernel: chosen, gamma: undefined, degree: undefined, coef0: undefined, ...numbersOf.get(chosen) });
  };
  return {
    view() {
      const { kernel } = WORDS[figure.language].controls;
      if (figure.settings.mode === "pocket") return nothing;
      const listed = new Set([...USUAL_KERNELS, ...numbersOf.keys(), figure.settings.kernel]);
      const options = [...listed].map((name) => [name, kernelTitle(name, figure.language)] as const);
      return segments(kernel, options, figure.settings.kernel, choose);
    },
  };
}

/** C, up to the hard margin. That of a regression is finite, and in the units of y. */
export function penaltyView(figure: Figure): Markup {
  const { settings, dataset, options, task } = figure;
  const { price, tubePrice, hardMargin } = WORDS[figure.language].controls;
  if (settings.mode === "pocket" || task === "one-class") return nothing;
  const value = options?.C ?? settings.c ?? 1;
  const power = dataset ? Math.round(Math.log10(unitOf(dataset))) : 0;
  const [hint, track] =
    task === "regression"
      ? [tubePrice, logarithmic(power - 3, power + 4)]
      : [value === Infinity ? hardMargin : price, C_TRACK];
  return slider(figure, { name: "c", label: "C", hint, value, track });
}

/** ε of a regression, up to where the tube holds most points. */
export function epsilonView(figure: Figure): Markup {
  const { dataset, options, language } = figure;
  if (!dataset?.targets) return nothing;
  const unit = unitOf(dataset);
  const track = linear(0, 2 * unit, Number(`1e${Math.round(Math.log10(unit / 50))}`));
  const hint = WORDS[language].controls.tube;
  return slider(figure, { name: "epsilon", label: "ε", hint, value: options?.epsilon, track });
}

/** ν of a one-class SVM, between the two fractions that it bounds. */
export function nuView(figure: Figure): Markup {
  const { fit, jobs, settings, language } = figure;
  if (figure.task !== "one-class") return nothing;
  const { nu, nuBounds } = WORDS[language].controls;
  const { fit: counted, mistakes = 0 } = (fit && assessmentOf(jobs, fit).value) ?? {};
  const share = (rows = 0): string => (counted ? percent(rows / counted.dataset.X.rows) : "…");
  return html`${slider(figure, { name: "nu", label: "ν", hint: nu, value: settings.nu, track: linear(0.01, 1, 0.01) })}
    <p class="hint bounds of-fit">${nuBounds(share(mistakes), share(counted?.model?.support.length))}</p>`;
}

/** Whether each class counts as much as any other. It is absent where they already do. */
export function classWeightView(figure: Figure): Markup {
  const { dataset, settings, language } = figure;
  const { classWeight, mode } = settings;
  if (dataset?.task !== "classification" || mode === "pocket") return nothing;
  const sizes = sizesOf(originOf(dataset));
  if (classWeight === "none" && Math.max(...sizes) < UNEVEN * Math.min(...sizes)) return nothing;
  const words = WORDS[language].controls;
  // Weights by name are listed as they were written.
  const options = Object.entries({
    ...words.classWeights,
    ...(classWeight.includes(":") && { [classWeight]: classWeight }),
  });
  return html`<div class="inline">
    ${dropdown(words.classWeight, options, classWeight, (chosen) => figure.set({ classWeight: chosen }))}
  </div>`;
}

/** γ, unless the kernel has none. */
export function gammaView(figure: Figure): Markup {
  const numbers = kernelNumbers(figure);
  if (!("gamma" in numbers)) return nothing;
  const hint = numbers.rule ? `gamma: ${numbers.rule}` : "gamma";
  const lowest = figure.dataset?.table.isSynthetic ? -3 : -7;
  return slider(figure, { name: "gamma", label: "γ", hint, value: numbers.gamma, track: logarithmic(lowest, 4) });
}

/** The degree of the polynomial kernel. */
export function degreeView(figure: Figure): Markup {
  const { degree } = kernelNumbers(figure);
  const label = WORDS[figure.language].controls.degree;
  return degree === undefined ? nothing : slider(figure, { name: "degree", label, value: degree });
}

/** The constant term of the polynomial and sigmoid kernels. */
export function constantView(figure: Figure): Markup {
  const { coef0 } = kernelNumbers(figure);
  const label = WORDS[figure.language].controls.constant;
  return coef0 === undefined ? nothing : slider(figure, { name: "coef0", label, value: coef0 });
}

/** How the features are scaled. */
export function scaleView(figure: Figure): Markup {
  const { scale, scales } = WORDS[figure.language].controls;
  const options = COLUMN_SCALINGS.map((name) => [name, scales[name]] as const);
  return dropdown(scale, options, figure.scale, (chosen) => figure.set({ scale: chosen }));
}
