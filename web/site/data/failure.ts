import { ref } from "lit/directives/ref.js";
import { html, nothing } from "lit/html.js";
import type { Markup } from "../../element/parts/part.js";
import type { Figure } from "../../figure/state/figure.js";
import { errorMessage } from "../../figure/text/errors.js";
import { WORDS } from "../../figure/text/words/index.js";
import { yieldToEventLoop } from "../../platform/event-loop.js";
import { until } from "../until.js";
import { otherTasksView } from "./offers.js";
import { isUnpacking } from "./open.js";

/** Shows why data could not be loaded beside the control that asked for it. */
export class FailureNotice {
  #cause: { readonly section: string; readonly failure: unknown } | undefined;

  constructor(private readonly figure: Figure) {}

  /** Some controls, and under them the reason if one of them caused the present failure, unless that is shown elsewhere. */
  section(name: string, controls: Markup, showsReason = true): Markup {
    const watch = { handleEvent: (): void => void this.#watch(name), capture: true };
    return html`<div class="section" @click=${watch} @change=${watch}>
      ${controls} ${showsReason && this.#cause?.section === name ? this.view() : nothing}
    </div>`;
  }

  /** The reason, if a control of any section caused the present failure. */
  view(): Markup {
    const { data, language } = this.figure;
    if (!data.failure || data.failure !== this.#cause?.failure) return nothing;
    const { dismiss, problems } = WORDS[language];
    return html`<p class="notice failure unloaded" role="alert" ${ref(bringIntoView)}>
      <span>${errorMessage(data.failure, language)} ${problems.unchanged}</span>
      ${otherTasksView(this.figure, "open")}
      <button @click=${() => data.dismissFailure()}>${dismiss}</button>
    </p>`;
  }

  async #watch(section: string): Promise<void> {
    const { figure } = this;
    const before = figure.data.failure;
    // The control's own listener has yet to run.
    await yieldToEventLoop();
    await until(figure, () => !figure.data.isLoading && !isUnpacking(figure));
    const { failure } = figure.data;
    if (!failure || failure === before) return;
    this.#cause = { section, failure };
    figure.changed();
  }
}

function bringIntoView(notice: Element | undefined): void {
  // Lit hands the element over before it is in the page.
  queueMicrotask(() => notice?.scrollIntoView({ block: "nearest" }));
}
