/** The table of rows: what the solution says of each, a page at a time. */
import { html, nothing } from "lit/html.js";
import { pointGlyph } from "../../../plot/marks/points.js";
import { clamped } from "../../../plot/scale.js";
import { icon } from "../../parts/icon.js";
import type { Markup, Panel, Part } from "../../parts/part.js";
import { isFromFile, rowNumber } from "../../parts/row-name.js";
import type { Figure } from "../../../figure/state/figure.js";
import { MARGIN_NAMES, rowValues, type Fit } from "../../../figure/state/fit.js";
import { assessmentOf } from "../../../figure/state/predictions.js";
import { memoizeLast } from "../../../figure/base/memoize.js";
import { count, rounded } from "../../../figure/text/numbers.js";
import { errorMessage } from "../../../figure/text/errors.js";
import { WORDS as COMMON } from "../../../figure/text/words/index.js";
import { pairNote, shownPair } from "../common/pair.js";
import { orderRows, ranksOf, startsHigh, type Column } from "./order.js";
import { MAX_ROWS_UNASKED, RANKS, rankSoon } from "../../../figure/analysis/suspects.js";
import { WORDS } from "./words.js";

/** A column of the table. The predicted class is not one to sort by. */
type Shown = Column | "predicted";

const PAGE = 10;
const PAIR_COLUMNS: readonly Column[] = ["alpha", "margin", "slack", "category"];

/** The panel `rows`. */
export const rowsPanel: Panel = {
  title: { en: "Rows", "zh-Hant": "資料列", "zh-Hans": "数据行" },
  create: (figure) => new RowsPart(figure),
};

class RowsPart implements Part {
  #page = 0;
  /** The column that was clicked a second time. */
  #reversed: Column | undefined;
  #hasSorted = false;
  readonly #order = memoizeLast(orderRows);
  readonly #ranksOf = memoizeLast(ranksOf);

  constructor(private readonly figure: Figure) {}

  view(): Markup {
    const { fit, solution, language } = this.figure;
    if (!fit) return nothing;
    const sort = this.#sortOf(fit);
    const words = WORDS[language];
    const { ranks, note } = this.#suspects(fit);
    const isDescending = startsHigh(sort) !== (this.#reversed === sort);
    const order = this.#order(fit.dataset, solution, ranks, sort, isDescending);
    const rows = order.length;
    const last = Math.ceil(rows / PAGE) - 1;
    const page = Math.min(this.#page, last);
    const columns = columnsOf(fit);
    const needsPredictions = columns.includes("predicted") || fit.dataset.task === "one-class";
    const assessment = needsPredictions ? assessmentOf(this.figure.jobs, fit).value : undefined;
    const predicted = assessment?.fit.dataset === fit.dataset ? assessment.predicted : undefined;
    const heading = (column: Shown): Markup =>
      column === "predicted"
        ? html`<th scope="col" class="name">${words.predicted}</th>`
        : this.#heading(fit, column, isDescending);
    const turn = (label: string, sign: string, to: number): Markup => {
      const go = (): void => {
        this.#page = clamped(to, 0, last);
        this.figure.changed();
      };
      return html`<button aria-label=${label} aria-disabled=${to < 0 || to > last} @click=${go}>${sign}</button>`;
    };
    const pager = html`<div class="row rows-pager">
      ${turn(words.previous, "‹", page - 1)}
      <span>${words.range(count(page * PAGE + 1), count(Math.min(rows, (page + 1) * PAGE)), count(rows))}</span>
      ${turn(words.next, "›", page + 1)}
    </div>`;
    return html`
      <div class="rows-table of-fit" @pointerleave=${() => this.figure.data.pointAt(undefined)}>
        <table>
          <thead>
            <tr>
              ${columns.map(heading)}
            </tr>
          </thead>
          <tbody>
            ${Array.from(order.subarray(page * PAGE, (page + 1) * PAGE), (row) => this.#line(fit, row, ranks, predicted))}
          </tbody>
        </table>
      </div>
      ${last > 0 ? pager : nothing}
      <p class="hint">
        ${pairNote(this.figure, "α, y·f, ξ")} ${fit.isFinal ? note : COMMON[language].readouts.unconverged}
      </p>
    `;
  }

  /** The rows of a one-class SVM start with the most unusual. */
  #sortOf({ dataset }: Fit): Column {
    const { sort } = this.figure.settings;
    return dataset.task === "one-class" && (sort === "class" || (sort === "row" && !this.#hasSorted))
      ? "suspect"
      : sort;
  }

  /** While new ranks are on their way, those of the same rows stay, so that the table does not jump under a slider. */
  #suspects(fit: Fit): { ranks?: Int32Array | undefined; note?: string } {
    const { jobs, settings, language } = this.figure;
    const { askForRanks, notes } = WORDS[language];
    const suspects = notes[fit.dataset.task];
    if (!fit.model || !fit.isFinal) return {};
    const unlabelled = fit.dataset.task === "one-class" && shownPair(this.figure);
    if (unlabelled) return { ranks: this.#ranksOf(unlabelled.margin), note: suspects };
    if (RANKS.has(fit)) return { ranks: RANKS.get(fit), note: suspects };
    if (fit.dataset.X.rows > MAX_ROWS_UNASKED && settings.sort !== "suspect") return { note: askForRanks };
    const { value, failure } = jobs.request(rankSoon, fit);
    if (failure) return { note: errorMessage(failure, language) };
    return { ranks: value?.length === fit.dataset.X.rows ? value : undefined, note: suspects };
  }

  #heading(fit: Fit, column: Column, isDescending: boolean): Markup {
    const { columns, line, rank } = WORDS[this.figure.language];
    const { task } = fit.dataset;
    const names = {
      ...columns,
      margin: MARGIN_NAMES[task],
      ...(isFromFile(fit.dataset) && { row: line }),
      ...(task === "regression" && { class: "y" }),
      ...(task === "one-class" && { suspect: rank }),
    };
    const isChosen = this.#sortOf(fit) === column;
    const sort = (): void => {
      this.#hasSorted = true;
      this.#reversed = isChosen && this.#reversed !== column ? column : undefined;
      this.#page = 0;
      this.figure.set({ sort: column });
    };
    return html`<th
      scope="col"
      class=${(column === "class" && task !== "regression") || column === "category" ? "name" : nothing}
      aria-sort=${isChosen ? (isDescending ? "descending" : "ascending") : nothing}
    >
      <button @click=${sort}>${names[column]}</button>
    </th>`;
  }

  #line(fit: Fit, row: number, ranks: Int32Array | undefined, predicted: Int32Array | undefined): Markup {
    const { figure } = this;
    const { solution, settings, language } = figure;
    const { dataset } = fit;
    const [id, classIndex] = [dataset.ids[row], dataset.classOf[row]];
    const values = solution && rowValues(solution, row);
    const classCell = (shown: number | undefined): Markup => {
      if (shown === undefined) return html`<td class="name hint">…</td>`;
      const name = figure.className(shown, dataset);
      return html`<td class="name" title=${name} ?data-wrong=${shown !== classIndex}>
        ${icon(pointGlyph(shown, dataset.classes.length).strokes)}${name}
      </td>`;
    };
    const point = (): void => figure.data.pointAt(id);
    const isPending = figure.jobs.isBusy && !RANKS.has(fit) && dataset.task !== "one-class";
    const { task, targets } = dataset;
    // Outside classification f has the scale of the data, so only what the solver cannot tell from 0 is left out.
    const write = (value: number): string =>
      task === "classification" ? hundredths(value) : rounded(Math.abs(value) > fit.options.tol ? value : 0, 3);
    const cells: Record<Shown, Markup> = {
      row: html`<th scope="row"><button aria-pressed=${settings.point === id}>${rowNumber(dataset, id)}</button></th>`,
      class: targets ? html`<td>${rounded(targets[row])}</td>` : classCell(classIndex),
      predicted: classCell(predicted?.[row]),
      suspect: html`<td class=${isPending ? "hint" : nothing}>${ranks?.[row] ?? (isPending ? "…" : "")}</td>`,
      alpha: html`<td>${values && rounded(values.alpha, 3)}</td>`,
      margin: html`<td ?data-wrong=${task === "one-class" && predicted?.[row] === 0}>
        ${values && write(values.margin)}
      </td>`,
      slack: html`<td>${values && write(values.slack)}</td>`,
      category: html`<td class="name">${values && COMMON[language].categories[values.category]}</td>`,
    };
    return html`<tr
      ?data-focus=${figure.focus === id}
      ?data-highlight=${settings.highlight.includes(id)}
      @pointerenter=${point}
      @focusin=${point}
      @focusout=${() => figure.data.pointAt(undefined)}
      @click=${() => figure.set({ point: settings.point === id ? undefined : id })}
    >
      ${columnsOf(fit).map((column) => cells[column])}
    </tr>`;
  }
}

/**
 * With two classes the sign of y·f tells the prediction. With more, it is the outcome of a vote among the pairs, and the
 * columns of the whole model come before those of one pair. In a one-class SVM, `suspect` is the rank by f.
 */
function columnsOf({ dataset, pairs }: Fit): Shown[] {
  if (dataset.task === "one-class") return ["row", "suspect", ...PAIR_COLUMNS];
  if (pairs.length > 1) return ["row", "class", "predicted", "suspect", ...PAIR_COLUMNS];
  return ["row", "class", ...PAIR_COLUMNS, "suspect"];
}

/** A third decimal would show the solver's tolerance, and with it slack on rows that have none. */
function hundredths(value: number): string {
  return rounded(Math.round(100 * value) / 100, 3);
}
