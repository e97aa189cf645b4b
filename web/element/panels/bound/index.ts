/** The panel `bound`: exact leave-one-out error under #SV / N, across C. */
import { html, nothing } from "lit/html.js";
import type { Picture } from "../../../plot/shapes.js";
import type { Markup, Panel, Part } from "../../parts/part.js";
import type { Figure } from "../../../figure/state/figure.js";
import { hasFeatureSpace } from "../../../figure/state/fit.js";
import { memoizePerObject, memoizeLast } from "../../../figure/base/memoize.js";
import type { Language } from "../../../figure/text/language.js";
import { percent, rounded } from "../../../figure/text/numbers.js";
import { chartPicture, ChartView, type ChartSpec } from "../common/chart-view.js";
import { BackgroundTask } from "../../../figure/analysis/background-task.js";
import { boundChart, nearestCIndex } from "./chart.js";
import { boundSpec, computeBound, type Bound } from "../../../figure/analysis/across-c/bound.js";
import { C_VALUES } from "../../../figure/analysis/across-c/fits.js";
import { cSlider, shownValue } from "../common/c-axis.js";
import { taskView } from "../task/index.js";
import { WORDS } from "./words.js";

/** Leave-one-out error and its bound. */
export const boundPanel: Panel = {
  title: { en: "Leave-one-out", "zh-Hant": "留一法", "zh-Hans": "留一法" },
  tasks: ["classification"],
  create: (figure) => new BoundPart(figure),
};

const taskOf = memoizePerObject(
  (figure: Figure) => new BackgroundTask(figure, { spec: boundSpec, work: computeBound }),
);

class BoundPart implements Part {
  readonly #chart: ChartView;
  #pointed: number | undefined;

  constructor(private readonly figure: Figure) {
    this.#chart = new ChartView(figure, {
      onChoose: (c) => figure.set({ mode: "svm", c }),
      onPoint: (index) => {
        if (index === this.#pointed) return;
        this.#pointed = index;
        figure.changed();
      },
    });
  }

  view(): Markup {
    const { figure } = this;
    const task = taskOf(figure);
    const attempt = task.follow();
    if (!attempt) return nothing;
    const { spec, value } = attempt;
    const { language } = figure;
    const { c = 1 } = figure.settings;
    const words = WORDS[language];
    const first = value?.points.at(0);
    const isOutvoted = first?.isFinal && first.error === 1;
    const reading = (at: number): string => {
      const point = value?.points[C_VALUES.indexOf(at)];
      if (!point) return `C = ${rounded(at)}`;
      const error = percent(point.error);
      return `C = ${rounded(at)}: ${point.isFinal ? words.reading(error, percent(point.bound)) : `${words.error} ≤ ${error}`}`;
    };
    const texts = {
      description: words.description,
      reading: reading(c),
      conclusion: reading(C_VALUES[this.#pointed ?? nearestCIndex(c)]),
      unconverged: words.unconverged,
      hint: `${hasFeatureSpace(spec.options) ? words.note : words.indefinite} ${isOutvoted ? words.outvoted : ""}`,
    };
    const [lower, higher] = [C_VALUES.findLast((other) => other < c), C_VALUES.find((other) => other > c)].map(
      (next) => () => figure.set({ mode: "svm", c: next ?? c }),
    );
    const keys = { ArrowLeft: lower, ArrowDown: lower, ArrowRight: higher, ArrowUp: higher };
    const chart = this.#chart.view(this.#chartSpec(shownValue(attempt), c, language), this.#pointed);
    return html`<div class="across-c bound">
      ${taskView(task, attempt, words.summary(C_VALUES.length), language)}
      ${cSlider(figure, attempt, chart, texts, keys)}
    </div>`;
  }

  picture(width: number): Picture | undefined {
    const { settings, language } = this.figure;
    const value = taskOf(this.figure).follow()?.value;
    return value && chartPicture(this.#chartSpec(value, settings.c ?? 1, language), width);
  }

  dispose(): void {
    this.#chart.dispose();
  }

  readonly #chartSpec = memoizeLast((found: Bound | undefined, c: number, language: Language): ChartSpec => ({
    description: WORDS[language].description,
    draw: (width, height) => boundChart(found?.points ?? [], c, language, width, height),
  }));
}
