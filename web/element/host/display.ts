import { nothing, render } from "lit/html.js";
import { afterMacrotask } from "../../worker/macrotask.js";
import { Layout } from "../layout.js";
import type { Figure } from "../state/figure.js";
import type { Sentence } from "../text/trouble.js";
import { WORDS } from "../words/index.js";
import { languageAround, schemeAround, themeOf, watchSurroundings } from "./surroundings.js";

/** A running figure in a shadow root. It draws the figure again after each change, until it is disposed of. */
export class Display {
  readonly #layout: Layout;
  readonly #frame = document.createElement("div");
  readonly #life = new AbortController();
  #isDue = false;
  #isOwed = false;
  #theme: string | undefined;

  constructor(
    private readonly root: ShadowRoot,
    private readonly figure: Figure,
    private readonly problems: () => readonly Sentence[],
    private readonly onDrawn: () => void,
  ) {
    this.#layout = new Layout(figure);
    const probe = Object.assign(document.createElement("div"), { className: "probe" });
    Object.assign(this.#frame, { className: "figure", role: "group" });
    root.replaceChildren(this.#frame, probe);
    const { signal } = this.#life;
    watchSurroundings(root.host, probe, () => this.lookAround(), signal);
    signal.addEventListener(
      "abort",
      figure.subscribe(() => this.#drawSoon()),
    );
    // A slide deck would turn its page for the arrow key that moves a slider.
    this.#frame.addEventListener("keydown", (event) => {
      if (/^(Arrow|Home|End|Enter| )/.test(event.key) || event.target instanceof HTMLInputElement)
        event.stopPropagation();
    });
    this.lookAround();
  }

  /** Takes the language and the theme from the page afresh. */
  lookAround(): void {
    const { figure, root } = this;
    this.#theme = figure.settings.theme;
    this.#frame.lang = figure.language = languageAround(root.host);
    this.#frame.dataset["scheme"] = this.#theme === "auto" ? schemeAround(root.host) : this.#theme;
    this.#frame.toggleAttribute("data-opaque", this.#theme !== "auto" && this.#theme !== schemeAround(root.host));
    const theme = themeOf(this.#frame);
    if (theme.colours.paper && JSON.stringify(theme) !== JSON.stringify(figure.theme)) figure.theme = theme;
    figure.changed();
  }

  dispose(): void {
    this.#life.abort();
    this.root.host.removeAttribute("aria-busy");
    render(nothing, this.#frame);
    this.#layout.dispose();
  }

  #drawSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      if (this.#life.signal.aborted) return;
      if (this.figure.settings.theme !== this.#theme) this.lookAround();
      this.#isDue = false;
      const { phase, fitter } = this.figure;
      this.root.host.setAttribute("aria-busy", String(phase === "training"));
      if (fitter.isBusy && fitter.fit) this.#drawLater();
      else this.#draw();
    });
  }

  /** A small refit ends within the present task, and then the wait for it need not be drawn at all. */
  #drawLater(): void {
    if (this.#isOwed) return;
    this.#isOwed = true;
    afterMacrotask(() => {
      if (this.#isOwed && !this.#life.signal.aborted) this.#draw();
    });
  }

  #draw(): void {
    const { figure } = this;
    this.#isOwed = false;
    this.#frame.dataset["phase"] = figure.phase;
    this.#frame.ariaLabel = WORDS[figure.language].figure;
    render(this.#layout.view(this.problems()), this.#frame);
    figure.jobs.sweep();
    this.onDrawn();
  }
}
