/** The panel `path`: the category of every row at every C, over the totals that C trades. */
import { html, nothing } from "lit/html.js";
import { clamped } from "../../../plot/scale.js";
import type { Picture } from "../../../plot/shapes.js";
import { totalsOf, type SweepSpec, type Totals } from "../../../figure/analysis/across-c/fits.js";
import {
  bandsOf,
  computePath,
  nextStep,
  pathSpec,
  type Band,
  type Path,
  type Step,
} from "../../../figure/analysis/across-c/path.js";
import { BackgroundTask, type Attempt } from "../../../figure/analysis/background-task.js";
import { memoizeLast, memoizePerObject } from "../../../figure/base/memoize.js";
import type { Figure } from "../../../figure/state/figure.js";
import { hasFeatureSpace, type FitSolution } from "../../../figure/state/fit.js";
import type { Language } from "../../../figure/text/language.js";
import { count, rounded } from "../../../figure/text/numbers.js";
import type { Markup, Panel, Part } from "../../parts/part.js";
import { rowName } from "../../parts/row-name.js";
import { cSlider, shownValue } from "../common/c-axis.js";
import { chartPicture, ChartView, type ChartSpec } from "../common/chart-view.js";
import { categoryName, pairName } from "../common/pair.js";
import { taskView } from "../task/index.js";
import { HEIGHT, pathChart, type Strip } from "./chart.js";
import { WORDS } from "./words.js";

/** The most changes of one step that are told one by one. */
const MAX_TOLD = 2;

/** Every C at once. */
export const pathPanel: Panel = {
  title: { en: "Every C", "zh-Hant": "所有的 C", "zh-Hans": "所有的 C" },
  tasks: ["classification", "regression"],
  create: (figure) => new PathPart(figure),
};

const taskOf = memoizePerObject((figure: Figure) => new BackgroundTask(figure, { spec: pathSpec, work: computePath }));

class PathPart implements Part {
  readonly #chart: ChartView;
  readonly #bandsOf = memoizeLast(bandsOf);
  readonly #chartSpecOf = memoizeLast(chartSpecOf);
  #bands: readonly Band[] = [];
  /** What the last key did. It is told for as long as the path, C and the row in focus stay as it left them. */
  #step: (Step & { readonly spec: SweepSpec; readonly focus: number | undefined }) | undefined;

  constructor(private readonly figure: Figure) {
    this.#chart = new ChartView(figure, {
      onChoose: (c) => figure.set({ mode: "svm", c }),
      onPoint: (item) => figure.data.pointAt(item === undefined ? item : this.#bands.at(item)?.id),
    });
  }

  view(): Markup {
    const { figure } = this;
    const task = taskOf(figure);
    const attempt = task.follow();
    if (!attempt) return nothing;
    const { spec, value } = attempt;
    const { chartSpec, c, item } = this.#shown(attempt);
    const words = WORDS[figure.language];
    const sentence = this.#sentence(spec, c, item);
    const texts = {
      description: chartSpec.description,
      reading: `C = ${rounded(c)}. ${sentence}`,
      conclusion: sentence,
      unconverged: words.unconverged,
      hint: words.hint,
    };
    const step = (direction: number): void => {
      const next = (value && nextStep(value, this.#pairOf(value), c, direction)) ?? { c, changes: [] };
      figure.data.pointAt(next.changes.at(0)?.id);
      this.#step = { ...next, spec, focus: figure.focus };
      figure.set({ mode: "svm", c: next.c });
    };
    const pointAt = (to: number): void => {
      this.#step = undefined;
      figure.data.pointAt(this.#bands.at(clamped(to, 0, this.#bands.length - 1))?.id);
    };
    const keys = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      ArrowUp: () => pointAt((item ?? 0) - 1),
      ArrowDown: () => pointAt((item ?? -1) + 1),
    };
    return html`<div class="across-c path" @focusout=${() => figure.data.pointAt(undefined)}>
      ${taskView(task, attempt, pairName(figure) + words.summary, figure.language)}
      ${cSlider(figure, attempt, this.#chart.view(chartSpec, item), texts, keys)}
    </div>`;
  }

  picture(width: number): Picture | undefined {
    const attempt = taskOf(this.figure).follow();
    if (!attempt?.value) return undefined;
    const { chartSpec, item } = this.#shown(attempt);
    return chartPicture(chartSpec, width, item);
  }

  dispose(): void {
    this.#chart.dispose();
  }

  /** The path that stands in during an edit may have fewer pairs than the fit. */
  #pairOf({ fits }: Path): number {
    return this.figure.pair < (fits.at(0)?.pairs.length ?? 0) ? this.figure.pair : 0;
  }

  #shown(attempt: Attempt<SweepSpec, Path>): { chartSpec: ChartSpec; c: number; item: number | undefined } {
    const { fitter, options, focus, language } = this.figure;
    const path = shownValue(attempt);
    const pair = path ? this.#pairOf(path) : 0;
    if (path) this.#bands = this.#bandsOf(path, pair);
    else if (this.#bands.length > 0) this.#bands = [];
    const c = options?.C ?? 1;
    const solution = fitter.fit?.isFinal ? fitter.fit.solutions.at(pair) : undefined;
    const item = this.#bands.findIndex(({ id }) => id === focus);
    const chartSpec = this.#chartSpecOf(attempt.spec, path, pair, this.#bands, c, solution, language);
    return { chartSpec, c, item: item < 0 ? undefined : item };
  }

  /** What the last key did, or else the band in focus. */
  #sentence(spec: SweepSpec, c: number, item: number | undefined): string {
    const { language, focus } = this.figure;
    const words = WORDS[language];
    const nameOf = (id: number): string => rowName(spec.dataset, id, language);
    const step = this.#step;
    if (step?.spec === spec && step.c === c && step.focus === focus) {
      const edge = words.edges[spec.dataset.task === "regression" ? "tube" : "margin"];
      const told = step.changes.slice(0, MAX_TOLD).map(({ id, from, to }) => {
        const verb = to === "free" ? "reaches" : from === "free" ? "leaves" : "crosses";
        return words[verb](nameOf(id), edge, categoryName(to, language));
      });
      const untold = step.changes.length - MAX_TOLD;
      return told.join("") + (untold > 0 ? words.more(count(untold)) : "") || words.noMore;
    }
    if (item === undefined) return "";
    const { id, stretches } = this.#bands[item];
    const history = stretches.map(
      ({ category, from }, at) => categoryName(category, language) + (at > 0 ? ` (C = ${rounded(from, 2)})` : ""),
    );
    return `${nameOf(id)}: ${history.join(" → ")}`;
  }
}

function chartSpecOf(
  { cs, options, dataset }: SweepSpec,
  path: Path | undefined,
  pair: number,
  bands: readonly Band[],
  c: number,
  solution: FitSolution | undefined,
  language: Language,
): ChartSpec {
  const words = WORDS[language];
  const fits = path?.fits ?? [];
  const strip = (name: string, read: (totals: Totals) => number, isLog = false): Strip => ({
    name,
    isLog,
    values: fits.map(({ pairs }) => read(pairs[pair].totals)),
    now: solution && read(totalsOf(solution)),
  });
  // Where w is 0 but for rounding, the margin has no width to draw.
  const ofW =
    dataset.task === "regression"
      ? strip("‖w‖", ([normW]) => normW)
      : strip(words.width, ([normW]) => (normW < 1e-7 ? Infinity : 2 / normW), true);
  const strips = [
    ...(hasFeatureSpace(options) ? [ofW] : []),
    strip("Σξ", ([, slack]) => (slack < 1e-9 ? 0 : slack)),
    strip("#SV", ([, , support]) => support),
  ];
  const fitted = fits.map((fit) => fit.c);
  const trends = (fits.length > 0 ? [{ name: "C", values: fitted }, ...strips] : []).map(
    ({ name, values }) => `${name}: ${rounded(values[0], 3)} → ${rounded(values[values.length - 1], 3)}`,
  );
  return {
    description: `${words.description(count(bands.length || dataset.X.rows))} ${trends.join("; ")}`,
    height: HEIGHT,
    draw: (width) => pathChart({ cs, fitted, bands, strips }, c, language, width),
  };
}
