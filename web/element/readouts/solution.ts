/** The readouts of the solution on show. */
import { html } from "lit/html.js";
import { range, sum } from "../../core/lists.js";
import { memoizePerObject } from "../../figure/base/memoize.js";
import type { Figure } from "../../figure/state/figure.js";
import { hasFeatureSpace } from "../../figure/state/fit.js";
import { count, rounded } from "../../figure/text/numbers.js";
import { WORDS } from "../../figure/text/words/index.js";
import type { Line } from "./line.js";

/** A list of more weights than the first starts closed, and one of more than the second has only the largest. */
const [FEW_WEIGHTS, MAX_WEIGHTS] = [6, 100];

/** The columns of the weights that are listed. */
const listedColumns = memoizePerObject((w: Float64Array) => {
  const columns = range(w.length);
  if (w.length <= MAX_WEIGHTS) return columns;
  return columns
    .filter((column) => w[column])
    .sort((a, b) => Math.abs(w[b]) - Math.abs(w[a]))
    .slice(0, MAX_WEIGHTS);
});

/** The primal objective, with a bar that shows how it is shared between ½‖w‖² and CΣξ. */
export function objective({ fit, solution, language }: Figure): Line | undefined {
  if (!fit?.options.C || !solution || !hasFeatureSpace(fit.options)) return undefined;
  const { C, classWeight } = fit.options;
  const weighted = solution.slack.map((each, at) => each * fit.ceilings[fit.dataset.classOf[solution.rows[at]]]);
  const slack = sum(solution.slack);
  const [complexity, penalty] = [solution.normW ** 2 / 2, C === Infinity ? 0 : sum(weighted)];
  const share = complexity / (complexity + penalty || 1);
  const price =
    C === Infinity
      ? `Σξ = ${rounded(slack, 3)}`
      : `${classWeight ? "ΣCₙξ" : `CΣξ = ${rounded(C, 3)} × ${rounded(slack, 3)}`} = ${rounded(penalty, 3)}`;
  const note = html`<span class="balance"><span .style=${`width: ${100 * share}%`}></span></span>
    <span class="terms"><span>½‖w‖² = ${rounded(complexity, 3)}</span> <span>${price}</span></span>`;
  return { name: WORDS[language].readouts.objective, value: rounded(complexity + penalty), note };
}

/** w of the linear kernel, and b with it. Like b and ‖w‖, it is in the units of the scaled features. */
export function weights({ fit, solution, language }: Figure): Line | undefined {
  const w = solution?.w;
  if (!fit || !w) return undefined;
  const { controls, readouts } = WORDS[language];
  const { scale } = fit.options;
  const rest = `b = ${rounded(solution.bias)}${scale === "none" ? "" : `, ${controls.scaled[scale]}`}`;
  if (w.length <= 2) return { name: "w", value: `(${[...w].map((each) => rounded(each)).join(", ")})`, note: rest };
  const columns = listedColumns(w);
  const value = html`<details ?open=${w.length <= FEW_WEIGHTS}>
    <summary>${readouts.listed(count(columns.length), count(w.length))}</summary>
    ${columns.map((at) => html`<p class="hint">${fit.dataset.featureNames[at]}: ${rounded(w[at])}</p>`)}
  </details>`;
  return { name: "w", value, note: rest };
}

/** ‖w‖. */
export function norm({ fit, solution, language }: Figure): Line | undefined {
  if (!fit || !solution) return undefined;
  return { name: "‖w‖", value: hasFeatureSpace(fit.options) ? rounded(solution.normW) : WORDS[language].readouts.noW };
}

/** 2/‖w‖, which is a length on the plot only for the linear kernel on the features as they are. */
export function marginWidth({ fit, solution, language }: Figure): Line | undefined {
  if (fit?.dataset.task !== "classification" || !solution || !hasFeatureSpace(fit.options)) return undefined;
  const { margin, inFeatureSpace } = WORDS[language].readouts;
  const isOnPlot = fit.options.kernel === "linear" && fit.options.scale === "none";
  return { name: margin, value: rounded(2 / solution.normW), note: isOnPlot ? "" : inFeatureSpace };
}

/** b, and where it came from. */
export function bias({ fit, solution, language }: Figure): Line | undefined {
  if (!solution) return undefined;
  const words = WORDS[language].readouts;
  const { free } = solution.counts;
  const [low, high] = solution.biasInterval.map((end) => rounded(end));
  const origin = free > 0 ? words.fromFree(count(free)) : words.fromInterval(low, high);
  return { name: words.bias, value: rounded(solution.bias), note: fit?.isFinal ? origin : "" };
}

/** Σα. */
export function alphaSum({ solution }: Figure): Line | undefined {
  return solution && { name: "Σα", value: rounded(sum(solution.alpha)) };
}
