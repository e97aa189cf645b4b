/** The cells as buttons: C across, γ upward. They are one stop for Tab, and the arrow keys move among them. */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { range } from "../../../core/lists.js";
import type { Picture } from "../../../plot/shapes.js";
import type { Markup } from "../../parts/part.js";
import { CanvasView } from "../../parts/canvas-view.js";
import type { Figure } from "../../../figure/state/figure.js";
import { rounded } from "../../../figure/text/numbers.js";
import { errorMessage } from "../../../figure/text/errors.js";
import { choiceText, measureNames, signsText, valueText } from "./labels.js";
import { scoresOf, type Measure, type Score } from "../../../figure/analysis/grid/scores.js";
import type { GridResult } from "../../../figure/analysis/grid/compute.js";
import { drawThumbnails, thumbnailOf, widestCell } from "./thumbnails.js";
import { WORDS, type MeasureNames } from "./words.js";

/** Draws a grid, and loads the cell that is chosen. */
export class CellButtons {
  readonly #canvasViews: CanvasView[] = [];
  /** That of a thumbnail, once one has been laid out. */
  #width = 0;
  /** The index of the cell that has the focus. */
  #focused: number | undefined;

  constructor(private readonly figure: Figure) {}

  /** `earlier` stands in, faintly, for cells that are still to come. `loaded` is the index of a cell, or −1. */
  view(grid: GridResult, earlier: GridResult | undefined, measure: Measure, loaded: number): unknown {
    const { jobs, language, theme } = this.figure;
    const { cells } = grid;
    const drawing = this.#width > 0 && grid.spec.hasThumbnails && jobs.request(drawThumbnails, cells, this.#width);
    const inputs = [cells, earlier, measure, loaded, this.#focused, drawing, language, theme];
    return guard(inputs, () => this.#table(grid, earlier, measure, loaded));
  }

  dispose(): void {
    for (const sheet of this.#canvasViews.splice(0)) sheet.dispose();
  }

  #table(grid: GridResult, earlier: GridResult | undefined, measure: Measure, loaded: number): Markup {
    const { cs, gammas, hasThumbnails } = grid.spec;
    const names = measureNames(grid, this.figure.language);
    const scores = scoresOf(grid, measure);
    const placeholders = earlier && scoresOf(earlier, measure);
    const cell = (index: number): Markup => {
      const score = scores[index];
      const placeholder = score.state === "pending" ? placeholders?.[index] : undefined;
      const shown = placeholder ?? score;
      const picture = thumbnailOf(score.cell) ?? (earlier && thumbnailOf(earlier.cells[index]));
      const age = score.cell.fit ? "" : "stale";
      const text = this.#describe(score, names);
      const { c, gamma } = score.cell;
      return html`<td>
        <button
          class="cell"
          data-state=${score.state}
          tabindex=${index === (this.#focused ?? Math.max(loaded, 0)) ? 0 : -1}
          aria-pressed=${index === loaded}
          aria-label=${text}
          title=${text}
          @focus=${() => this.#focus(index)}
          @blur=${() => this.#focus(undefined)}
          @click=${() => this.figure.set({ mode: "svm", c, ...(gamma && { gamma }) })}
        >
          ${hasThumbnails ? html`<span class="thumbnail ${age}">${this.#thumbnail(index, picture)}</span>` : nothing}
          <span class=${placeholder ? "score stale" : "score"} .style=${`--heat:${100 * shown.heat}%`}>
            <span>${valueText(shown)}</span><span class="signs">${signsText(score)}</span>
          </span>
        </button>
      </td>`;
    };
    const rows = range(gammas.length || 1).reverse();
    return html`<div class="cell-buttons" .style=${`--columns:${cs.length};--widest:${widestCell(grid.spec)}px`}>
      <table role="grid" aria-label=${names.measures[measure]} @keydown=${moveFocus}>
        <tbody>
          ${rows.map(
            (row) =>
              html`<tr>
                ${gammas.length > 0 ? html`<th scope="row">${tick("γ", gammas[row])}</th>` : nothing}
                ${cs.map((_, column) => cell(row * cs.length + column))}
              </tr>`,
          )}
        </tbody>
        <tfoot aria-hidden="true">
          <tr>
            ${gammas.length > 0 ? html`<td></td>` : nothing} ${cs.map((c) => html`<th>${tick("C", c)}</th>`)}
          </tr>
        </tfoot>
      </table>
    </div>`;
  }

  #focus(index: number | undefined): void {
    this.#focused = index;
    this.figure.changed();
  }

  #thumbnail(index: number, picture: Picture | undefined): HTMLCanvasElement {
    const sheet = (this.#canvasViews[index] ??= new CanvasView(this.figure));
    return sheet.show([picture], (width) => {
      if (index === 0 && width !== this.#width) {
        this.#width = width;
        this.figure.changed();
      }
      return picture?.shapes ?? [];
    });
  }

  #describe({ cell, text, state, won }: Score, { least }: MeasureNames): string {
    const { language } = this.figure;
    const words = WORDS[language];
    return [
      choiceText(cell),
      text,
      state !== "final" && words.states[state],
      cell.failure !== undefined && errorMessage(cell.failure, language),
      ...won.map((measure) => least[measure]),
    ]
      .filter(Boolean)
      .join("; ");
  }
}

function tick(name: string, value: number): Markup {
  return html`<span>${name} =</span> ${rounded(value)}`;
}

function moveFocus(event: KeyboardEvent): void {
  const rows = [...(event.currentTarget as HTMLTableElement).tBodies[0].rows].map((row) => [
    ...row.querySelectorAll("button"),
  ]);
  const button = event.target as HTMLButtonElement;
  const row = rows.findIndex((buttons) => buttons.includes(button));
  const column = rows[row].indexOf(button);
  const targets: Partial<Record<string, readonly [row: number, column: number]>> = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    Home: [row, 0],
    End: [row, rows[0].length - 1],
  };
  const target = targets[event.key];
  if (!target || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (target[0] in rows && target[1] in rows[0]) rows[target[0]][target[1]].focus();
}
