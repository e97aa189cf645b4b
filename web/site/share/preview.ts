import type { Attributes } from "../../element/settings/attributes.js";
import type { SvmFigureElement } from "../../element/types.js";

/** What embed.html adds to the height of a figure: its margins, and the link to the playground. */
const FRAME_MARGIN = 32;

/** A live figure, made of the very attributes that are shared. */
export class Preview {
  /** A height that suits an iframe of this figure. */
  frameHeight = 480;

  #element: SvmFigureElement | undefined;
  #attributes: Attributes = {};
  readonly #sizes: ResizeObserver;

  constructor(onResize: () => void) {
    this.#sizes = new ResizeObserver(([{ contentRect }]) => {
      const height = Math.ceil((contentRect.height + FRAME_MARGIN) / 10) * 10;
      if (contentRect.height === 0 || height === this.frameHeight) return;
      this.frameHeight = height;
      requestAnimationFrame(onResize);
    });
  }

  /** The element. Only attributes that have changed are set, so its data is not read again for each choice. */
  show(attributes: Attributes): SvmFigureElement {
    const element = (this.#element ??= this.#makeElement());
    for (const name of Object.keys(this.#attributes)) if (!(name in attributes)) element.removeAttribute(name);
    for (const [name, text] of Object.entries(attributes)) {
      if (text !== this.#attributes[name]) element.setAttribute(name, text);
    }
    this.#attributes = attributes;
    return element;
  }

  /** Lets go of the element. */
  clear(): void {
    this.#sizes.disconnect();
    this.#element = undefined;
    this.#attributes = {};
  }

  #makeElement(): SvmFigureElement {
    const element = document.createElement("svm-figure");
    element.setAttribute("loading", "eager");
    this.#sizes.observe(element);
    return element;
  }
}
