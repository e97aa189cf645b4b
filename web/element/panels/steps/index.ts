import { html, nothing } from "lit/html.js";
import { objectivesChart, type ObjectiveHistory } from "../../../plot/charts/objectives.js";
import type { Picture } from "../../../plot/shapes.js";
import type { Markup, Panel, Part } from "../../parts/part.js";
import { rowName } from "../../parts/row-name.js";
import type { Figure } from "../../../figure/state/figure.js";
import { memoizeLast } from "../../../figure/base/memoize.js";
import type { Language } from "../../../figure/text/language.js";
import { count, rounded } from "../../../figure/text/numbers.js";
import { errorMessage } from "../../../figure/text/errors.js";
import { chartPicture, ChartView, type ChartSpec } from "../common/chart-view.js";
import { whyNoSolution } from "../common/pair-panel.js";
import { fullHistory } from "../../../figure/analysis/steps/history.js";
import type { Iterate } from "../../../figure/analysis/steps/iterates.js";
import { Player } from "../../../figure/analysis/steps/player.js";
import { playerButtons } from "./buttons.js";
import { WORDS } from "./words.js";

/** Steps through the solver, or plays it, with the primal and the dual closing in. */
export const stepsPanel: Panel = {
  title: { en: "Solver", "zh-Hant": "求解過程", "zh-Hans": "求解过程" },
  tasks: ["classification"],
  create: (figure) => new StepsPart(figure),
};

class StepsPart implements Part {
  readonly #player: Player;
  readonly #chart: ChartView;

  constructor(private readonly figure: Figure) {
    this.#player = new Player(figure, () => matchMedia("(prefers-reduced-motion: reduce)").matches);
    this.#chart = new ChartView(figure, { onChoose: (step) => this.#player.seek(step) });
  }

  view(): Markup {
    const { language, fit, solution } = this.figure;
    const { now, isMoving, failure, skippedTo } = this.#player;
    const words = WORDS[language];
    const chartSpec = this.#chartSpec();
    if (!solution) return html`<p class="hint">${whyNoSolution(this.figure)}</p>`;
    const { iterations, primal, dual, gap } = solution.report;
    const numbers = [
      [words.step, fit?.isWarm ? "–" : count(iterations)],
      [words.primal, rounded(primal)],
      [words.dual, rounded(dual)],
      // Below this the difference of the two is only their rounding.
      [words.gap, rounded(gap > 1e-12 * Math.abs(dual) ? gap : 0, 3)],
    ];
    const idle = skippedTo === this.figure.fit ? words.skipped : words.invitation;
    const sentence = failure ? errorMessage(failure, language) : now ? describeStep(now, language) : idle;
    return html`<p class="hint chart-caption">${words.caption}</p>
      ${playerButtons(this.#player, language)} ${chartSpec ? this.#chart.view(chartSpec) : nothing}
      <dl class="objectives">
        ${numbers.map(
          ([name, value]) =>
            html`<div>
              <dt>${name}</dt>
              <dd>${value}</dd>
            </div>`,
        )}
      </dl>
      <p class="step-description" aria-live=${isMoving ? "off" : "polite"}>${sentence}</p>`;
  }

  startWork(): void {
    this.#player.follow();
  }

  picture(width: number): Picture | undefined {
    const chartSpec = this.#chartSpec();
    return chartSpec && chartPicture(chartSpec, width);
  }

  dispose(): void {
    this.#player.leave();
    this.#chart.dispose();
  }

  #chartSpec(): ChartSpec | undefined {
    const { fitter, jobs, pair, language } = this.figure;
    const optimum = fitter.fit?.solutions.at(pair)?.report.dual;
    if (!fitter.fit || optimum === undefined) return undefined;
    const { now } = this.#player;
    const { value, isStale } = jobs.request(fullHistory, fitter.fit, pair);
    // The history of the fit before keeps the chart from blinking during a drag, but no step is drawn on it.
    const whole = now && isStale ? undefined : value;
    return this.#chartSpecOf(whole, now, whole?.at(-1)?.dual ?? optimum, language);
  }

  readonly #chartSpecOf = memoizeLast(
    (whole: ObjectiveHistory | undefined, now: Iterate | undefined, optimum: number, language: Language): ChartSpec => {
      const history = whole ?? this.#player.run?.recorder.history ?? [];
      return {
        description: WORDS[language].description(count(history.at(-1)?.step ?? 0)),
        draw: (width, height) => objectivesChart(history, optimum, now, WORDS[language], width, height),
      };
    },
  );
}

/** What a step did. */
function describeStep(
  { step, previousStep, moves, fit, solution, primal, isLast }: Iterate,
  language: Language,
): string {
  const words = WORDS[language];
  if (isLast) {
    const { status, exact } = solution.report;
    const polishing = step > previousStep + 1 ? words.polishing(count(previousStep + 1), count(step)) : "";
    return polishing + (status !== "optimal" ? words.stalled : exact ? words.converged : words.withinTolerance);
  }
  const text = (alpha: number): string => (alpha === fit.options.C ? "C" : rounded(alpha, 3));
  const changes = moves.map(({ id, from, to }) => words.move(rowName(fit.dataset, id, language), text(from), text(to)));
  const done = step === 0 ? words.first : changes.join("") || words.many(count(fit.changedRows?.length ?? 0));
  return primal === Infinity ? done + words.unmet : done;
}
