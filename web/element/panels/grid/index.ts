/** The panel `grid`: every pair of C and γ, judged three ways. */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { segments } from "../../parts/inputs.js";
import type { Markup, Panel, Part } from "../../parts/part.js";
import type { Figure } from "../../../figure/state/figure.js";
import { fitOptions } from "../../../figure/state/fit.js";
import { memoizePerObject } from "../../../figure/base/memoize.js";
import { count, percent } from "../../../figure/text/numbers.js";
import { BackgroundTask, type Attempt } from "../../../figure/analysis/background-task.js";
import { CellButtons } from "./cell-buttons.js";
import { choiceText, measureNames, STATE_SIGNS } from "./labels.js";
import { optionsView } from "./options.js";
import { gridSpec, type GridSpec } from "../../../figure/analysis/grid/spec.js";
import { measuresOf, scoresOf, SIGNS, type Measure } from "../../../figure/analysis/grid/scores.js";
import { computeGrid, type GridResult } from "../../../figure/analysis/grid/compute.js";
import { cellsView, winsView } from "./tables.js";
import { taskView } from "../task/index.js";
import { WORDS } from "./words.js";

/** The C × γ grid. */
export const gridPanel: Panel = {
  title: { en: "C × γ grid", "zh-Hant": "C × γ 網格", "zh-Hans": "C × γ 网格" },
  tasks: ["classification", "regression"],
  create: (figure) => new GridPart(figure),
};

const taskOf = memoizePerObject((figure: Figure) => new BackgroundTask(figure, { spec: gridSpec, work: computeGrid }));

class GridPart implements Part {
  readonly #task: BackgroundTask<GridSpec, GridResult>;
  readonly #cells: CellButtons;
  #isTableOpen = false;

  constructor(private readonly figure: Figure) {
    this.#task = taskOf(figure);
    this.#cells = new CellButtons(figure);
  }

  view(): Markup {
    const { figure } = this;
    const attempt = this.#task.follow();
    if (!attempt) return nothing;
    const { spec, status, value } = attempt;
    const { language, settings, pair, fit } = figure;
    const words = WORDS[language];
    const grid = value ?? { spec, cells: spec.choices, progress: 0, isCutShort: false };
    const measure = this.#measure(grid);
    const loaded = this.#loaded(spec);
    const names = measureNames(grid, language).measures;
    const measures = measuresOf(grid).map((by) => [by, `${SIGNS[by]} ${names[by]}`] as const);
    // Progress is reported far more often than a cell is finished, and a pointer moves more often still.
    const inputs = [grid.cells, status, loaded, language];
    const table = guard([...inputs, pair, fit?.pairs.length], () => cellsView(grid, figure, loaded));
    const toggleTable = (event: Event): void => {
      this.#isTableOpen = (event.target as HTMLDetailsElement).open;
      figure.changed();
    };
    return html`<div class="grid">
      <details>
        <summary>${words.options}</summary>
        ${optionsView(figure, spec)}
      </details>
      ${taskView(this.#task, attempt, this.#splitsText(spec), language)}
      ${segments(words.measure, measures, measure, (gridMeasure) => figure.set({ gridMeasure }))}
      ${this.#cells.view(grid, placeholderFor(attempt), measure, loaded)}
      ${guard([...inputs, settings.gridMeasure], () => [
        this.#conclusion(grid, measure, status === "ended"),
        winsView(grid, figure),
      ])}
      <details @toggle=${toggleTable}>
        <summary>${words.table}</summary>
        ${this.#isTableOpen ? table : nothing}
      </details>
    </div>`;
  }

  dispose(): void {
    this.#cells.dispose();
  }

  #measure(grid: GridResult): Measure {
    const { gridMeasure } = this.figure.settings;
    return measuresOf(grid).includes(gridMeasure) ? gridMeasure : "cv";
  }

  /** The index of the cell that the figure shows, or −1. */
  #loaded({ choices, dataset }: GridSpec): number {
    const { settings } = this.figure;
    const { C, gamma } = fitOptions(settings, dataset);
    return settings.mode === "svm" ? choices.findIndex((choice) => choice.c === C && choice.gamma === gamma) : -1;
  }

  #splitsText({ splits }: GridSpec): string {
    const words = WORDS[this.figure.language];
    if ("folds" in splits) return words.byFolds(splits.folds);
    const { count: times, size } = splits.holdOuts;
    return words.byHoldOuts(times, size < 1 ? percent(size) : words.rows(count(size)));
  }

  /** Names the winner, says what its measure is good for, and explains the signs of any troubled cells. */
  #conclusion(grid: GridResult, measure: Measure, isWhole: boolean): Markup {
    const words = WORDS[this.figure.language];
    const scores = scoresOf(grid, measure);
    const best = scores.find(({ won }) => won.includes(measure));
    const problems = (["unconverged", "failed"] as const)
      .filter((problem) => scores.some(({ state }) => state === problem))
      .map((problem) => `${STATE_SIGNS[problem]} ${words.states[problem]}`);
    const conclusion =
      best &&
      words.conclusion(
        measureNames(grid, this.figure.language).least[measure],
        isWhole,
        choiceText(best.cell),
        best.text,
      );
    return html`<p class="conclusion">${conclusion && `${SIGNS[measure]} ${conclusion}`}</p>
      ${problems.length > 0 ? html`<p class="notice warning">${problems.join(" · ")}</p>` : nothing}
      <p class="hint">
        ${measure !== "test" && this.figure.settings.gridMeasure === "test" ? words.noTest : words.notes[measure]}
        ${words.howTo}
      </p>`;
  }
}

/** The grid before an edit, if its cells are the same. It keeps the panel from flashing while the new one is made. */
function placeholderFor({ spec, earlier, status }: Attempt<GridSpec, GridResult>): GridResult | undefined {
  const isAlike = earlier && String(earlier.spec.choices.map(choiceText)) === String(spec.choices.map(choiceText));
  return status === "running" && isAlike ? earlier : undefined;
}
