/** The confusion matrices of the training rows and of the test rows. */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { sum } from "../../../core/lists.js";
import type { Classified } from "../../../figure/data/dataset.js";
import type { Markup, Panel } from "../../parts/part.js";
import type { JobState } from "../../../figure/base/jobs.js";
import type { Figure } from "../../../figure/state/figure.js";
import { assessmentOf, type Assessment } from "../../../figure/state/predictions.js";
import { count, percent } from "../../../figure/text/numbers.js";
import { WORDS as COMMON } from "../common/words.js";
import { WORDS } from "./words.js";

/** A larger matrix would be slow to build, and no one could read it. */
const MAX_CLASSES = 40;

/** The panel `confusion`. */
export const confusionPanel: Panel = {
  title: { en: "Results", "zh-Hant": "結果", "zh-Hans": "结果" },
  tasks: ["classification"],
  create: (figure) => ({
    view() {
      const { fit, jobs } = figure;
      if (!fit) return nothing;
      const { test } = fit.dataset;
      return html`<div class="confusion of-fit">
        ${section(figure, "training", assessmentOf(jobs, fit))}
        ${test?.X.rows ? section(figure, "test", assessmentOf(jobs, fit, test)) : nothing}
      </div>`;
    },
  }),
};

/** How many rows of each class went to each class. A last row counts those of classes that the fit does not know. */
function confusionOf({ classOf }: Classified, predicted: Int32Array, classes: number): number[][] {
  const counts = Array.from({ length: classes + 1 }, () => new Array<number>(classes).fill(0));
  classOf.forEach((classIndex, row) => counts[classIndex < 0 ? classes : classIndex][predicted[row]]++);
  return counts[classes].some(Boolean) ? counts : counts.slice(0, -1);
}

function section(figure: Figure, kind: "training" | "test", { value, isStale }: JobState<Assessment>): Markup {
  if (!value) return nothing;
  const words = WORDS[figure.language];
  const name = COMMON[figure.language][kind];
  const { mistakes, predicted } = value;
  const caption = words.wrong(name, count(mistakes), count(predicted.length), percent(mistakes / predicted.length));
  return html`<div role="group" aria-label=${name} class=${isStale ? "stale" : nothing}>
    <p>${caption}</p>
    ${guard([value, figure.language], () => matrix(figure, kind, value))}
  </div>`;
}

function matrix(figure: Figure, kind: "training" | "test", { fit: { dataset }, predicted }: Assessment): Markup {
  const words = WORDS[figure.language];
  if (dataset.classes.length > MAX_CLASSES) return html`<p class="hint">${words.tooMany(MAX_CLASSES)}</p>`;
  const names = dataset.classes.map((_, classIndex) => figure.className(classIndex, dataset));
  const heading = (scope: string, name = words.other): Markup => html`<th scope=${scope} title=${name}>${name}</th>`;
  const line = (counts: number[], actual: number): Markup => {
    const total = sum(counts);
    // A square root, so that a few mistakes among many rows still show.
    const shade = (cell: number): string => `--share:${Math.round(30 * Math.sqrt(cell / (total || 1)))}%`;
    return html`<tr>
      ${heading("row", names.at(actual))}
      ${counts.map((cell, classIndex) => html`<td ?data-right=${classIndex === actual} .style=${shade(cell)}>${count(cell)}</td>`)}
    </tr>`;
  };
  return html`<div tabindex=${names.length > 4 ? 0 : nothing}>
    <table>
      <tr>
        <td class="hint">${words.axes}</td>
        ${names.map((name) => heading("col", name))}
      </tr>
      ${confusionOf((kind === "test" && dataset.test) || dataset, predicted, names.length).map(line)}
    </table>
  </div>`;
}
