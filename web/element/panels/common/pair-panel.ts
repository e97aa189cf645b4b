import { html, nothing } from "lit/html.js";
import type { Panel } from "../../parts/part.js";
import type { Figure } from "../../../figure/state/figure.js";
import { sortedIndexOf, type Fit } from "../../../figure/state/fit.js";
import type { Assessment } from "../../../figure/state/predictions.js";
import type { Jobs } from "../../../figure/base/jobs.js";
import { memoizeLast } from "../../../figure/base/memoize.js";
import { WORDS as COMMON } from "../../../figure/text/words/index.js";
import { chartPicture, ChartView, type ChartSpec } from "./chart-view.js";
import { pairName, shownPair, type ShownPair } from "./pair.js";
import { WORDS } from "./words.js";

/** A chart of a pair's rows, with the sentence that says what to see in it. */
export interface CaptionedChart extends ChartSpec {
  readonly caption: string;
}

/** A chart of more rows than this takes a good part of a frame. */
const HEAVY_ROWS = 10_000;

/** What makes a panel of one chart. */
export interface PairPanel extends Omit<Panel, "create"> {
  /** The predictions that the chart needs, if any. It may request jobs. */
  readonly assessments?: (jobs: Jobs, fit: Fit) => (Assessment | undefined)[];
  /** Gives nothing if it needs α and there is none. */
  readonly chart: (
    pair: ShownPair,
    figure: Figure,
    ...assessments: (Assessment | undefined)[]
  ) => CaptionedChart | undefined;
}

/** A panel with one chart of the pair on show, linked to the plot. */
export function pairPanel({ assessments, chart: chartFor, ...panel }: PairPanel): Panel {
  return {
    ...panel,
    create(figure) {
      const captionedChartOf = memoizeLast(
        (pair: ShownPair | undefined, _language: string, ...known: (Assessment | undefined)[]) => {
          const captioned = pair && chartFor(pair, figure, ...known);
          return captioned && { ...captioned, isHeavy: pair.ids.length > HEAVY_ROWS };
        },
      );
      let pair: ShownPair | undefined;
      const chart = new ChartView(figure, {
        onPoint: (item) => figure.data.pointAt(item === undefined ? item : pair?.ids[item]),
      });
      /** `isStale` says whether some predictions are still those of an earlier fit. */
      const update = (): [captioned: CaptionedChart | undefined, focus: number | undefined, isStale: boolean] => {
        pair = shownPair(figure);
        const item = sortedIndexOf(pair?.ids ?? [], figure.focus ?? -1);
        const known = (pair && assessments?.(figure.jobs, pair.fit)) ?? [];
        const isStale = known.some((assessment) => assessment && assessment.fit !== pair?.fit);
        return [captionedChartOf(pair, figure.language, ...known), item < 0 ? undefined : item, isStale];
      };
      return {
        view() {
          const [captioned, focus, isStale] = update();
          if (!pair || !captioned) return html`<p class="hint">${whyNoSolution(figure)}</p>`;
          const isUnconverged = pair.solution && pair.solution.report.status !== "optimal";
          return html`${isUnconverged ? html`<p class="chart-badge warning">${WORDS[figure.language].unconverged}</p>` : nothing}
            <p class="hint chart-caption">${pairName(figure)}${captioned.caption}</p>
            <div class=${isStale ? "stale" : ""}>${chart.view(captioned, focus)}</div>`;
        },
        picture(width) {
          const [captioned, focus] = update();
          return captioned && chartPicture(captioned, width, focus);
        },
        dispose: () => chart.dispose(),
      };
    },
  };
}

/** Why there is no solution to show. */
export function whyNoSolution(figure: Figure): string {
  const words = WORDS[figure.language];
  if (figure.phase === "failed") return words.noFit;
  return figure.phase === "training" ? COMMON[figure.language].readouts.training : words.pocket;
}
