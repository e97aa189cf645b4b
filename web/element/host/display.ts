import { nothing, render } from "lit/html.js";
import { afterMacrotask, yieldToEventLoop } from "../../platform/event-loop.js";
import { Layout } from "../layout.js";
import { floatNewNotices } from "../parts/floating.js";
import { keepFocusIn } from "../parts/focus.js";
import { paintNow } from "../parts/painter.js";
import type { Figure } from "../../figure/state/figure.js";
import type { Sentence } from "../../figure/text/errors.js";
import { WORDS } from "../../figure/text/words/index.js";
import { holdsRestOfPage } from "./contents.js";
import { pixelDensity, pageLanguage, pageScheme, themeOf, watchPageStyle } from "./page-style.js";

/** The least number of a canvas's pixels to each of the page's, in print. */
const PRINT_DENSITY = 2;

/** A running figure in a shadow root. It draws the figure again after each change, until it is disposed of. */
export class Display {
  readonly #layout: Layout;
  readonly #frame = document.createElement("div");
  /** It shows the element's children. */
  readonly #slot: HTMLSlotElement | null;
  readonly #connection = new AbortController();
  /** Whether the figure has changed since it was last drawn. */
  #isDirty = false;
  #isDrawScheduled = false;
  #isPrinting = false;
  /** The setting `theme` when the page's style was last read. */
  #theme: string | undefined;

  constructor(
    private readonly root: ShadowRoot,
    private readonly figure: Figure,
    private readonly problems: () => readonly Sentence[],
    private readonly onDrawn: () => void,
  ) {
    this.#layout = new Layout(figure);
    this.#slot = root.querySelector("slot");
    const probe = Object.assign(document.createElement("div"), { className: "probe" });
    Object.assign(this.#frame, { className: "figure", role: "group" });
    root.append(this.#frame, probe);
    const { signal } = this.#connection;
    watchPageStyle(root.host, probe, () => this.readPageStyle(), signal);
    signal.addEventListener(
      "abort",
      figure.subscribe(() => this.#drawSoon()),
    );
    // A slide deck would turn its page for the arrow key that moves a slider.
    this.#frame.addEventListener("keydown", (event) => {
      const isTyped = (event.target as Element).matches("input, select");
      if (isTyped || /^(Arrow|Home|End|Enter| )/.test(event.key)) event.stopPropagation();
    });
    this.readPageStyle();
    this.#drawSoon();
  }

  /** Takes the language, the theme and the density of pixels from the page afresh. */
  readPageStyle(): void {
    const { figure, root } = this;
    const { language, theme, density } = figure;
    const around = pageScheme(root.host);
    this.#theme = figure.settings.theme;
    const scheme = this.#theme !== "auto" ? this.#theme : this.#isPrinting ? "light" : around;
    this.#frame.dataset["scheme"] = scheme;
    this.#frame.toggleAttribute("data-opaque", scheme !== around);
    this.#frame.lang = figure.language = pageLanguage(root.host);
    figure.density = Math.max(pixelDensity(root.host as HTMLElement), this.#isPrinting ? PRINT_DENSITY : 0);
    const seen = themeOf(this.#frame);
    if (seen.colours.paper && JSON.stringify(seen) !== JSON.stringify(theme)) figure.theme = seen;
    if (figure.language !== language || figure.theme !== theme || figure.density !== density) figure.changed();
  }

  /** Switches to the printed look, or back. It paints at once, since Firefox and `print()` do not even wait for microtasks. */
  print(isPrinting: boolean): void {
    this.#isPrinting = isPrinting;
    this.readPageStyle();
    // No observer reports the sizes that paper gives the canvases, but a new theme has them all painted.
    this.figure.theme = { ...this.figure.theme };
    this.figure.changed();
    if (!isPrinting) return;
    // Painting asks for surfaces at the new sizes, and their first drafts are ready as soon as their jobs start.
    while (this.#flush());
    void this.settled();
  }

  /** Resolves when all is worked out, drawn and painted. Each of these may give the others more to do. */
  async settled(): Promise<void> {
    do {
      await this.figure.settled();
      await yieldToEventLoop();
    } while (this.#flush() || this.figure.isBusy);
  }

  dispose(): void {
    this.#connection.abort();
    this.root.host.removeAttribute("aria-busy");
    render(nothing, this.#frame);
    this.#layout.dispose();
  }

  /** Draws and paints whatever is waiting for that, and says whether anything was. */
  #flush(): boolean {
    const hasDrawn = this.#draw();
    return paintNow(this.figure) || hasDrawn;
  }

  #drawSoon(): void {
    this.#isDirty = true;
    if (this.#isDrawScheduled) return;
    this.#isDrawScheduled = true;
    queueMicrotask(() => {
      this.#isDrawScheduled = false;
      if (this.#connection.signal.aborted) return;
      const { fitter } = this.figure;
      // A small refit ends within the present task, and then the wait for it need not be drawn at all. The first
      // drawing builds all of the DOM, which is work enough for a task of its own.
      const canWait = (fitter.isBusy && fitter.fit !== undefined) || !this.#frame.hasChildNodes();
      if (canWait) {
        this.root.host.setAttribute("aria-busy", "true");
        afterMacrotask(() => this.#draw());
      } else {
        this.#draw();
      }
    });
  }

  /** The poster makes way for the figure. Text that a missing end tag has put in its place goes below the figure. */
  #placeChildren(): void {
    const slot = this.#slot;
    if (!holdsRestOfPage(this.root.host)) {
      slot?.remove();
    } else if (slot && this.root.lastChild !== slot) {
      slot.classList.add("filled");
      Object.assign(slot.style, { gridArea: "auto", height: "auto" });
      this.root.append(slot);
    }
  }

  /** Says whether there was anything to draw. */
  #draw(): boolean {
    const { figure, root } = this;
    if (!this.#isDirty || this.#connection.signal.aborted) return false;
    if (figure.settings.theme !== this.#theme) this.readPageStyle();
    this.#isDirty = false;
    this.#placeChildren();
    root.host.setAttribute("aria-busy", String(figure.phase === "training"));
    this.#frame.dataset["phase"] = figure.phase;
    this.#frame.ariaLabel = WORDS[figure.language].figure;
    keepFocusIn(root);
    render(this.#layout.view(this.problems()), this.#frame);
    floatNewNotices(root);
    this.#layout.startWork();
    figure.jobs.reconcile();
    this.onDrawn();
    return true;
  }
}
