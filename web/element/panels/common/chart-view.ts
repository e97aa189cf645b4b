import { html } from "lit/html.js";
import { chartHeight, type Chart } from "../../../plot/charts/chart.js";
import type { Picture, Shape } from "../../../plot/shapes.js";
import type { Markup } from "../../parts/part.js";
import { CanvasView } from "../../parts/canvas-view.js";
import type { Figure } from "../../../figure/state/figure.js";
import { memoizeLast } from "../../../figure/base/memoize.js";

/** A chart that can be drawn at any size. It is drawn again only when it is another object, so keep it: see `memoizeLast`. */
export interface ChartSpec {
  /** What the chart shows, for a reader who cannot see it. */
  readonly description: string;
  /** Whether it should be drawn in a task of its own, as several such would make one frame long. */
  readonly isHeavy?: boolean;
  /** In pixels. Left out, it suits the width. */
  readonly height?: number;
  draw(width: number, height: number): Chart;
}

/** What to do with the items of a chart. */
export interface Handlers {
  /** The pointer is over an item, or over none. */
  readonly onPoint?: (item: number | undefined) => void;
  /** A value of the horizontal axis was clicked, tapped or dragged to. */
  readonly onChoose?: (value: number) => void;
}

/** Pixels that a pointer moves sideways before it drags. A finger that moves up or down scrolls the page. */
const DRAG_DISTANCE = 6;

/** Shows charts on a canvas, and tells which item the reader points at. */
export class ChartView {
  readonly #canvasView: CanvasView;
  readonly #draw = memoizeLast((chartSpec: ChartSpec, width: number, height: number) => chartSpec.draw(width, height));
  #chart: Chart | undefined;
  #pointed: number | undefined;
  #press: PointerEvent | undefined;
  /** What the canvas may show. It lags behind a heavy chart until that has been drawn. */
  #ready: ChartSpec | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly figure: Figure,
    private readonly handlers: Handlers = {},
  ) {
    this.#canvasView = new CanvasView(figure);
  }

  /** The chart, with one item singled out. */
  view(chartSpec: ChartSpec, item?: number): Markup {
    const ready = chartSpec.isHeavy ? this.#ready : (this.#ready = chartSpec);
    const isLate = ready !== chartSpec;
    const canvas = this.#canvasView.show([ready, item], (width, height) =>
      ready ? shapesOf((this.#chart = this.#draw(ready, width, height)), isLate ? undefined : item) : [],
    );
    clearTimeout(this.#timer);
    if (isLate) this.#timer = setTimeout(() => this.#prepare(chartSpec, canvas));
    return html`<div
      class="chart of-fit"
      role="img"
      aria-busy=${isLate}
      aria-label=${chartSpec.description}
      .style=${chartSpec.height ? `height:${chartSpec.height}px` : ""}
      @pointerdown=${(press: PointerEvent) => (this.#press = press)}
      @pointermove=${this.#onMove}
      @pointerleave=${this.#onLeave}
      @click=${this.#onClick}
    >
      ${canvas}
    </div>`;
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#point(undefined);
    this.#canvasView.dispose();
  }

  readonly #onMove = (event: PointerEvent): void => {
    const chart = event.currentTarget as HTMLElement;
    const press = event.buttons === 1 && this.handlers.onChoose ? this.#press : undefined;
    if (press && Math.abs(event.x - press.x) > Math.max(DRAG_DISTANCE, Math.abs(event.y - press.y)))
      chart.setPointerCapture(event.pointerId);
    if (chart.hasPointerCapture(event.pointerId)) this.#onClick(event);
    else this.#point(this.#chart?.pick?.(event.offsetX, event.offsetY));
  };

  readonly #onLeave = (): void => {
    this.#press = undefined;
    this.#point(undefined);
  };

  /** A finger has left before its click comes, so what it taps stays pointed at. A drag points at nothing. */
  readonly #onClick = ({ type, offsetX, offsetY }: MouseEvent): void => {
    this.#point(type === "click" ? this.#chart?.pick?.(offsetX, offsetY) : undefined);
    const value = this.#chart?.valueAt?.(offsetX);
    if (value !== undefined) this.handlers.onChoose?.(value);
  };

  #prepare(chartSpec: ChartSpec, { clientWidth, clientHeight }: HTMLCanvasElement): void {
    if (clientWidth && clientHeight) this.#draw(chartSpec, clientWidth, clientHeight);
    this.#ready = chartSpec;
    this.figure.changed();
  }

  #point(item: number | undefined): void {
    if (item !== undefined || this.#pointed !== undefined) this.handlers.onPoint?.(item);
    this.#pointed = item;
  }
}

/** A still picture of a chart, with one item singled out. */
export function chartPicture(chartSpec: ChartSpec, width: number, item?: number): Picture {
  const height = chartSpec.height ?? chartHeight(width);
  return { width, height, shapes: shapesOf(chartSpec.draw(width, height), item) };
}

function shapesOf(chart: Chart, item: number | undefined): Shape[] {
  return [...chart.shapes, ...((item !== undefined && chart.emphasise?.(item)) || [])];
}
