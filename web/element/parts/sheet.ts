import { paint } from "../../plot/canvas.js";
import type { Shape } from "../../plot/shapes.js";
import type { Figure } from "../state/figure.js";

/** The shapes for a canvas of some size, in CSS pixels. */
export type Drawing = (width: number, height: number) => readonly Shape[];

/** A canvas that keeps itself painted, through changes of contents, size, screen density and theme. CSS gives its size. */
export class Sheet {
  #canvas: HTMLCanvasElement | undefined;
  #observer: ResizeObserver | undefined;
  #drawing: Drawing = () => [];
  #inputs: readonly unknown[] = [];
  #frame: number | undefined;

  constructor(private readonly figure: Figure) {}

  /** The canvas, for a view to hold. It is painted at the next frame if any of `inputs` is new. */
  show(inputs: readonly unknown[], drawing: Drawing): HTMLCanvasElement {
    const all = [this.figure.theme, this.figure.language, devicePixelRatio, ...inputs];
    const isNew = all.length !== this.#inputs.length || all.some((input, at) => !Object.is(input, this.#inputs[at]));
    this.#inputs = all;
    this.#drawing = drawing;
    if (isNew) this.#frame ??= requestAnimationFrame(() => this.paint());
    return (this.#canvas ??= this.#makeCanvas());
  }

  /** Paints now. */
  paint(): void {
    this.#cancelFrame();
    const canvas = this.#canvas;
    if (!canvas?.clientWidth || !canvas.clientHeight) return;
    const { clientWidth, clientHeight } = canvas;
    // A slide deck enlarges its slides by a transform.
    const enlargement = canvas.getBoundingClientRect().width / clientWidth;
    const density = devicePixelRatio * (enlargement > 1.02 ? Math.min(enlargement, 3) : 1);
    const [width, height] = [clientWidth, clientHeight].map((size) => Math.round(size * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    paint(canvas, this.#drawing(clientWidth, clientHeight), this.figure.theme, density);
  }

  dispose(): void {
    this.#cancelFrame();
    this.#observer?.disconnect();
    // A bitmap is given back at once, where the collector would take its time.
    if (this.#canvas) this.#canvas.width = 0;
  }

  #makeCanvas(): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    canvas.className = "sheet";
    // jsdom has no layout to observe.
    if (typeof ResizeObserver === "function") (this.#observer = new ResizeObserver(() => this.paint())).observe(canvas);
    return canvas;
  }

  #cancelFrame(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
  }
}
