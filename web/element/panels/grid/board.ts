/** The cells as buttons: C across, γ upward. They are one stop for Tab, and the arrow keys move among them. */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { range } from "../../../core/lists.js";
import type { Picture } from "../../../plot/shapes.js";
import type { Markup } from "../../parts/part.js";
import { Sheet } from "../../parts/sheet.js";
import type { Figure } from "../../state/figure.js";
import { percent, rounded } from "../../text/numbers.js";
import { explain } from "../../text/trouble.js";
import { choiceText, signsText, valueText } from "./labels.js";
import { scoresOf, type Measure, type Score } from "./scores.js";
import type { Survey } from "./survey.js";
import { drawThumbnails, thumbnailOf, widestCell } from "./thumbnails.js";
import { WORDS } from "./words.js";

/** Draws a grid, and loads the cell that is chosen. */
export class Board {
  readonly #sheets: Sheet[] = [];
  /** That of a thumbnail, once one has been laid out. */
  #width = 0;
  /** The place of the cell that has the focus. */
  #focused: number | undefined;

  constructor(private readonly figure: Figure) {}

  /** `earlier` stands in, faintly, for cells that are still to come. `loaded` is the place of a cell, or −1. */
  view(survey: Survey, earlier: Survey | undefined, measure: Measure, loaded: number): unknown {
    const { jobs, language, theme } = this.figure;
    const { cells } = survey;
    const drawing = this.#width > 0 && survey.plan.hasThumbnails && jobs.derive(drawThumbnails, cells, this.#width);
    const inputs = [cells, earlier, measure, loaded, this.#focused, drawing, language, theme];
    return guard(inputs, () => this.#table(survey, earlier, measure, loaded));
  }

  dispose(): void {
    for (const sheet of this.#sheets.splice(0)) sheet.dispose();
  }

  #table(survey: Survey, earlier: Survey | undefined, measure: Measure, loaded: number): Markup {
    const { cs, gammas, hasThumbnails } = survey.plan;
    const scores = scoresOf(survey, measure);
    const standIns = earlier && scoresOf(earlier, measure);
    const cell = (place: number): Markup => {
      const score = scores[place];
      const standIn = score.state === "pending" ? standIns?.[place] : undefined;
      const shown = standIn ?? score;
      const picture = thumbnailOf(score.cell) ?? (earlier && thumbnailOf(earlier.cells[place]));
      const age = score.cell.fit ? "" : "stale";
      const text = this.#describe(score);
      const { c, gamma } = score.cell;
      return html`<td>
        <button
          class="cell"
          data-state=${score.state}
          tabindex=${place === (this.#focused ?? Math.max(loaded, 0)) ? 0 : -1}
          aria-pressed=${place === loaded}
          aria-label=${text}
          title=${text}
          @focus=${() => this.#focus(place)}
          @blur=${() => this.#focus(undefined)}
          @click=${() => this.figure.set({ mode: "svm", c, ...(gamma && { gamma }) })}
        >
          ${hasThumbnails ? html`<span class="thumbnail ${age}">${this.#thumbnail(place, picture)}</span>` : nothing}
          <span class=${standIn ? "score stale" : "score"} .style=${`--heat:${100 * shown.heat}%`}>
            <span>${valueText(shown)}</span><span class="signs">${signsText(score)}</span>
          </span>
        </button>
      </td>`;
    };
    const rows = range(gammas.length || 1).reverse();
    return html`<div class="board" .style=${`--columns:${cs.length};--widest:${widestCell(survey.plan)}px`}>
      <table role="grid" aria-label=${WORDS[this.figure.language].measures[measure]} @keydown=${moveFocus}>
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

  #focus(place: number | undefined): void {
    this.#focused = place;
    this.figure.changed();
  }

  #thumbnail(place: number, picture: Picture | undefined): HTMLCanvasElement {
    const sheet = (this.#sheets[place] ??= new Sheet(this.figure));
    return sheet.show([picture], (width) => {
      if (place === 0 && width !== this.#width) {
        this.#width = width;
        this.figure.changed();
      }
      return picture?.shapes ?? [];
    });
  }

  #describe({ cell, value, state, won }: Score): string {
    const { language } = this.figure;
    const words = WORDS[language];
    return [
      choiceText(cell),
      value >= 0 && percent(value),
      state !== "final" && words.states[state],
      cell.failure !== undefined && explain(cell.failure, language),
      ...won.map((measure) => words.least[measure]),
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
