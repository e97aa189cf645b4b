import { attributePasser } from "../../element/pass-attributes.js";
import type { Attributes } from "../../element/settings/attributes.js";
import type { SvmFigureElement } from "../../element/types.js";

/** What embed.html adds to the height of a figure: its margins, and the link to the playground. */
const FRAME_MARGIN = 32;

/** A live figure, made of the very attributes that are shared. It ends when it leaves the page. */
export class Preview {
  /** A height that suits an iframe of this figure. */
  frameHeight = 480;

  readonly #element = document.createElement("svm-figure");
  readonly #pass = attributePasser(this.#element);

  constructor(onResize: () => void) {
    new ResizeObserver(([{ contentRect }]) => {
      const height = Math.ceil((contentRect.height + FRAME_MARGIN) / 10) * 10;
      if (contentRect.height === 0 || height === this.frameHeight) return;
      this.frameHeight = height;
      // To draw from inside the observer could resize what it observes, which the browser reports as an error.
      requestAnimationFrame(onResize);
    }).observe(this.#element);
  }

  /** The element, for a view to hold. It starts at once, since its height is needed even while it is out of sight. */
  show(attributes: Attributes): SvmFigureElement {
    this.#pass({ ...attributes, loading: "eager" });
    return this.#element;
  }
}
