/** The numbers behind a grid: a row for each cell, and the histogram of the hold-outs' winners. */
import { html, nothing } from "lit/html.js";
import type { Markup } from "../../parts/part.js";
import type { Figure } from "../../state/figure.js";
import { fitOptions, hasW } from "../../state/fit.js";
import { count, percent, rounded } from "../../text/numbers.js";
import { STATE_SIGNS, valueText } from "./labels.js";
import { measuresOf, scoresOf, SIGNS, winsBy, type Measure, type Score } from "./scores.js";
import type { Summary, Survey } from "./survey.js";
import { WORDS } from "./words.js";

type Column = readonly [heading: string, text: (score: Score) => string];

/** For γ and for C, where there is a choice of them, how many hold-outs each value won. */
export function winsView(survey: Survey, { language }: Figure): Markup[] {
  const histograms = (["gamma", "c"] as const).flatMap((name) => {
    const wins = winsBy(survey, name);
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
export function cellsView(survey: Survey, figure: Figure, loaded: number): Markup {
  const { dataset, model, gammas, splits } = survey.plan;
  const { fit, pair, language } = figure;
  const words = WORDS[language];
  const ofFit =
    (text: (summary: Summary) => string): Column[1] =>
    ({ cell: { summary, failure } }) =>
      summary
        ? (summary.isFinal ? "" : STATE_SIGNS.unconverged) + text(summary)
        : STATE_SIGNS[failure ? "failed" : "pending"];
  const ofPair = (name: "normW" | "alphaSum"): Column[1] =>
    ofFit(({ pairs }) => rounded((pairs.at(pair) ?? pairs[0])[name]));
  const share = (part = 0, whole = dataset.X.rows): string => `${count(part)} (${percent(part / whole)})`;
  const signed = (measure: Measure, text: Column[1]): Column[1] => {
    return (score) => (score.won.includes(measure) ? `${SIGNS[measure]} ` : "") + text(score);
  };
  const offered: (Column | false)[] = [
    ["C", ({ cell }) => rounded(cell.c)],
    gammas.length > 0 && ["γ", ({ cell }) => rounded(cell.gamma ?? 0)],
    hasW(fitOptions(model, dataset)) && ["‖w‖", ofPair("normW")],
    ["Σα", ofPair("alphaSum")],
    [
      "#SV",
      signed(
        "sv",
        ofFit(({ support }) => share(support)),
      ),
    ],
    [words.trainingError, ofFit(({ mistakes }) => share(mistakes))],
    measuresOf(survey).includes("test") && [
      words.measures.test,
      signed(
        "test",
        ofFit(({ testMistakes }) => share(testMistakes, dataset.test?.X.rows)),
      ),
    ],
    [words.measures.cv, signed("cv", valueText)],
    "holdOuts" in splits && [words.wins, ({ cell }) => String(cell.validation?.wins ?? STATE_SIGNS.pending)],
  ];
  const columns = offered.filter((column) => column !== false);
  const shown = fit && fit.pairs.length > 1 && fit.pairs[pair];
  const note = shown && words.ofPair(figure.className(shown.negative), figure.className(shown.positive));
  return html`<div class="cells" tabindex="0" role="group" aria-label=${words.table}>
      <table>
        <thead>
          <tr>
            ${columns.map(([heading]) => html`<th scope="col">${heading}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${scoresOf(survey, "cv").map(
            (score, place) =>
              html`<tr aria-current=${place === loaded}>
                ${columns.map(([, text]) => html`<td>${text(score)}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${note ? html`<p class="hint">${note}</p>` : nothing}`;
}
