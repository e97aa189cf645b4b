/** The numbers behind a grid: a row for each cell, and the histogram of the hold-outs' winners. */
import { html, nothing } from "lit/html.js";
import type { Markup } from "../../parts/part.js";
import type { Classified } from "../../../figure/data/dataset.js";
import type { Figure } from "../../../figure/state/figure.js";
import { fitOptions, hasFeatureSpace } from "../../../figure/state/fit.js";
import { count, percent, rounded } from "../../../figure/text/numbers.js";
import { pairNote } from "../common/pair.js";
import { measureNames, STATE_SIGNS, valueText } from "./labels.js";
import { errorText, scoresOf, SIGNS, winsBy, type Measure, type Score } from "../../../figure/analysis/grid/scores.js";
import type { Summary, GridResult } from "../../../figure/analysis/grid/compute.js";
import { WORDS } from "./words.js";

/** In the column of a measure, the cell that wins by it has its sign. */
type Column = readonly [heading: string, text: (score: Score) => string, measure?: Measure];

/** For γ and for C, where there is a choice of them, how many hold-outs each value won. */
export function winsView(grid: GridResult, { language }: Figure): Markup[] {
  const histograms = (["gamma", "c"] as const).flatMap((name) => {
    const wins = winsBy(grid, name);
    if (wins.size < 2) return [];
    const symbol = name === "c" ? "C" : "γ";
    const most = Math.max(...wins.values());
    return html`<table class="wins">
      <caption>
        ${WORDS[language].winsOf(symbol)}
      </caption>
      ${[...wins].map(
        ([value, won]) =>
          html`<tr>
            <th scope="row">${symbol} = ${rounded(value)}</th>
            <td><span .style=${`width:${(85 * won) / most}%`}></span>${won}</td>
          </tr>`,
      )}
    </table>`;
  });
  return histograms.length > 0 ? [...histograms, html`<p class="hint">${WORDS[language].ties}</p>`] : [];
}

/** Every number of every cell. */
export function cellsView(grid: GridResult, figure: Figure, loaded: number): Markup {
  const { dataset, model, gammas, splits } = grid.spec;
  const { pair, language } = figure;
  const { test } = dataset;
  const words = WORDS[language];
  const { measures } = measureNames(grid, language);
  const ofFit =
    (text: (summary: Summary) => string): Column[1] =>
    ({ cell: { summary, failure } }) =>
      summary
        ? (summary.isFinal ? "" : STATE_SIGNS.unconverged) + text(summary)
        : STATE_SIGNS[failure ? "failed" : "pending"];
  const ofPair = (name: "normW" | "alphaSum"): Column[1] =>
    ofFit(({ pairs }) => rounded((pairs.at(pair) ?? pairs[0])[name]));
  const share = (part: number, whole: number): string => `${count(part)} (${percent(part / whole)})`;
  const errorOn = ({ X }: Classified, error = 0): string =>
    dataset.targets ? errorText(grid, error) : share(Math.round(error * X.rows), X.rows);
  const offered: (Column | false)[] = [
    ["C", ({ cell }) => rounded(cell.c)],
    gammas.length > 0 && ["γ", ({ cell }) => rounded(cell.gamma ?? 0)],
    hasFeatureSpace(fitOptions(model, dataset)) && ["‖w‖", ofPair("normW")],
    ["Σα", ofPair("alphaSum")],
    ["#SV", ofFit(({ support }) => share(support, dataset.X.rows)), "sv"],
    [measures.train, ofFit(({ error }) => errorOn(dataset, error))],
    !!test?.X.rows && [measures.test, ofFit(({ testError }) => errorOn(test, testError)), "test"],
    [measures.cv, valueText, "cv"],
    "holdOuts" in splits && [words.wins, ({ cell }) => String(cell.validation?.wins ?? STATE_SIGNS.pending)],
  ];
  const entry = (score: Score, [, text, measure]: Column): string =>
    (measure && score.won.includes(measure) ? `${SIGNS[measure]} ` : "") + text(score);
  const columns = offered.filter((column) => column !== false);
  const note = pairNote(figure, "‖w‖, Σα");
  return html`<div class="cells" tabindex="0" role="group" aria-label=${words.table}>
      <table>
        <thead>
          <tr>
            ${columns.map(([heading]) => html`<th scope="col">${heading}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${scoresOf(grid, "cv").map(
            (score, index) =>
              html`<tr aria-current=${index === loaded}>
                ${columns.map((column) => html`<td>${entry(score, column)}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${note ? html`<p class="hint">${note}</p>` : nothing}`;
}
