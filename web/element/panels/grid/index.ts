/** The panel `grid`: every pair of C and γ, judged three ways. */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import type { Picture } from "../../../plot/shapes.js";
import { segments } from "../../parts/inputs.js";
import type { Markup, Panel, Part } from "../../parts/part.js";
import type { Figure } from "../../state/figure.js";
import { fitOptions } from "../../state/fit.js";
import type { Job } from "../../state/jobs.js";
import { oncePer } from "../../state/remember.js";
import { count, percent } from "../../text/numbers.js";
import { Errand, type Attempt } from "../errand/index.js";
import { Board } from "./board.js";
import { choiceText, STATE_SIGNS } from "./labels.js";
import { optionsView } from "./options.js";
import { cellWidth, gridPicture } from "./picture.js";
import { planGrid, type GridPlan } from "./plan.js";
import { measuresOf, scoresOf, SIGNS, type Measure } from "./scores.js";
import { surveyGrid, type Survey } from "./survey.js";
import { cellsView, winsView } from "./tables.js";
import { drawThumbnails } from "./thumbnails.js";
import { WORDS } from "./words.js";

/** The C × γ grid. */
export const gridPanel: Panel = {
  title: { en: "C × γ grid", "zh-Hant": "C × γ 網格", "zh-Hans": "C × γ 网格" },
  create: (figure) => new GridPart(figure),
};

const errandOf = oncePer((figure: Figure) => new Errand(figure, { plan: planGrid, work: surveyGrid }));

/** A still picture is asked for only twice, so its thumbnails wait for all the cells. */
const drawWhenEnded: Job<[Attempt<GridPlan, Survey>, number], unknown> = async (control, attempt, width) => {
  await attempt.ending;
  return drawThumbnails(control, attempt.value?.cells ?? [], width);
};

class GridPart implements Part {
  readonly #errand: Errand<GridPlan, Survey>;
  readonly #board: Board;
  #isTableOpen = false;

  constructor(private readonly figure: Figure) {
    this.#errand = errandOf(figure);
    this.#board = new Board(figure);
  }

  view(): Markup {
    const { figure } = this;
    const attempt = this.#errand.follow();
    if (!attempt) return nothing;
    const { plan, status, value } = attempt;
    const { language, settings, pair, fit } = figure;
    const words = WORDS[language];
    const survey = value ?? { plan, cells: plan.choices, progress: 0, isCutShort: false };
    const measure = this.#measure(survey);
    const loaded = this.#loaded(plan);
    const measures = measuresOf(survey).map((by) => [by, `${SIGNS[by]} ${words.measures[by]}`] as const);
    // Progress is reported far more often than a cell is finished, and a pointer moves more often still.
    const inputs = [survey.cells, status, loaded, language];
    const table = guard([...inputs, pair, fit?.pairs.length], () => cellsView(survey, figure, loaded));
    const toggleTable = (event: Event): void => {
      this.#isTableOpen = (event.target as HTMLDetailsElement).open;
      figure.changed();
    };
    return html`<div class="grid">
      <details>
        <summary>${words.options}</summary>
        ${optionsView(figure, plan)}
      </details>
      ${this.#errand.view(attempt, this.#splitsText(plan))}
      ${segments(words.measure, measures, measure, (gridMeasure) => figure.set({ gridMeasure }))}
      ${this.#board.view(survey, standInFor(attempt), measure, loaded)}
      ${guard([...inputs, settings.gridMeasure], () => [
        this.#verdict(survey, measure, status === "ended"),
        winsView(survey, figure),
      ])}
      <details @toggle=${toggleTable}>
        <summary>${words.table}</summary>
        ${this.#isTableOpen ? table : nothing}
      </details>
    </div>`;
  }

  picture(width: number): Picture | undefined {
    const attempt = this.#errand.follow();
    if (!attempt) return undefined;
    this.figure.jobs.derive(drawWhenEnded, attempt, cellWidth(attempt.plan, width));
    return attempt.value && gridPicture(attempt.value, this.#measure(attempt.value), this.figure.language, width);
  }

  dispose(): void {
    this.#board.dispose();
  }

  #measure(survey: Survey): Measure {
    const { gridMeasure } = this.figure.settings;
    return measuresOf(survey).includes(gridMeasure) ? gridMeasure : "cv";
  }

  /** The place of the cell that the figure shows, or −1. */
  #loaded({ choices, dataset }: GridPlan): number {
    const { settings } = this.figure;
    const { C, gamma } = fitOptions(settings, dataset);
    return settings.mode === "svm" ? choices.findIndex((choice) => choice.c === C && choice.gamma === gamma) : -1;
  }

  #splitsText({ splits }: GridPlan): string {
    const words = WORDS[this.figure.language];
    if ("folds" in splits) return words.byFolds(splits.folds);
    const { count: times, size } = splits.holdOuts;
    return words.byHoldOuts(times, size < 1 ? percent(size) : words.rows(count(size)));
  }

  /** Names the winner, says what its measure is good for, and explains the signs of any troubled cells. */
  #verdict(survey: Survey, measure: Measure, isWhole: boolean): Markup {
    const words = WORDS[this.figure.language];
    const scores = scoresOf(survey, measure);
    const best = scores.find(({ won }) => won.includes(measure));
    const troubles = (["unconverged", "failed"] as const)
      .filter((trouble) => scores.some(({ state }) => state === trouble))
      .map((trouble) => `${STATE_SIGNS[trouble]} ${words.states[trouble]}`);
    const verdict = best && words.verdict(words.least[measure], isWhole, choiceText(best.cell), percent(best.value));
    return html`<p class="verdict">${verdict && `${SIGNS[measure]} ${verdict}`}</p>
      ${troubles.length > 0 ? html`<p class="notice warning">${troubles.join(" · ")}</p>` : nothing}
      <p class="hint">
        ${measure === this.figure.settings.gridMeasure ? words.notes[measure] : words.noTest} ${words.howTo}
      </p>`;
  }
}

/** The grid before an edit, if its cells are the same. It keeps the panel from flashing while the new one is made. */
function standInFor({ plan, earlier, status }: Attempt<GridPlan, Survey>): Survey | undefined {
  const isAlike = earlier && String(earlier.plan.choices.map(choiceText)) === String(plan.choices.map(choiceText));
  return status === "running" && isAlike ? earlier : undefined;
}
