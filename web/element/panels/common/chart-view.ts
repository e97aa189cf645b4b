import { html } from "lit/html.js";
import { chartHeight, type Chart } from "../../../plot/charts/chart.js";
import type { Picture, Shape } from "../../../plot/shapes.js";
import type { Markup } from "../../parts/part.js";
import { Sheet } from "../../parts/sheet.js";
import type { Figure } from "../../state/figure.js";

/** A chart that can be drawn at any size. It is drawn again only when it is another object, so keep it: see `remember`. */
export interface Exhibit {
  /** What the chart shows, for a reader who cannot see it. */
  readonly description: string;
  draw(width: number, height: number): Chart;
}

/** What to do with the items of a chart. */
export interface Handlers {
  /** The pointer is over an item, or over none. */
  readonly onPoint?: (item: number | undefined) => void;
  /** An item was clicked or tapped. */
  readonly onChoose?: (item: number) => void;
}

/** Shows charts on a canvas, and tells which item the reader points at. */
export class ChartView {
  readonly #sheet: Sheet;
  readonly #draw = remember((exhibit: Exhibit, width: number, height: number) => exhibit.draw(width, height));
  #chart: Chart | undefined;
  #pointed: number | undefined;

  constructor(
    figure: Figure,
    private readonly handlers: Handlers = {},
  ) {
    this.#sheet = new Sheet(figure);
  }

  /** The chart, with one item singled out. */
  view(exhibit: Exhibit, item?: number): Markup {
    const canvas = this.#sheet.show([exhibit, item], (width, height) =>
      shapesOf((this.#chart = this.#draw(exhibit, width, height)), item),
    );
    return html`<div
      class="chart of-fit"
      role="img"
      aria-label=${exhibit.description}
      @pointermove=${this.#onMove}
      @pointerleave=${this.#onLeave}
      @click=${this.#onClick}
    >
      ${canvas}
    </div>`;
  }

  dispose(): void {
    this.#point(undefined);
    this.#sheet.dispose();
  }

  readonly #onMove = (event: MouseEvent): void => this.#point(this.#chart?.pick?.(event.offsetX, event.offsetY));

  readonly #onLeave = (): void => this.#point(undefined);

  /** A finger has left before its click comes, so what it taps stays pointed at. */
  readonly #onClick = (event: MouseEvent): void => {
    this.#onMove(event);
    if (this.#pointed !== undefined) this.handlers.onChoose?.(this.#pointed);
  };

  #point(item: number | undefined): void {
    if (item !== undefined || this.#pointed !== undefined) this.handlers.onPoint?.(item);
    this.#pointed = item;
  }
}

/** A still picture of a chart, with one item singled out. */
export function chartPicture(exhibit: Exhibit, width: number, item?: number): Picture {
  const height = chartHeight(width);
  return { width, height, shapes: shapesOf(exhibit.draw(width, height), item) };
}

/** A function that works its answer out again only when one of its inputs is another object or value. */
export function remember<Inputs extends readonly unknown[], Value>(
  compute: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  let last: { readonly inputs: Inputs; readonly value: Value } | undefined;
  return (...inputs) => {
    if (!last?.inputs.every((input, at) => Object.is(input, inputs[at]))) last = { inputs, value: compute(...inputs) };
    return last.value;
  };
}

function shapesOf(chart: Chart, item: number | undefined): Shape[] {
  return [...chart.shapes, ...((item !== undefined && chart.emphasise?.(item)) || [])];
}
