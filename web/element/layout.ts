import { keyed } from "lit/directives/keyed.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { CONTROLS } from "./controls/index.js";
import { unknownNames } from "./author-errors.js";
import { inputErrorsView, fitProblemView } from "./notices.js";
import { PANELS } from "./panels/index.js";
import type { Markup, Part } from "./parts/part.js";
import { readoutsView } from "./readouts/index.js";
import { createStage } from "./stage/index.js";
import type { Figure } from "../figure/state/figure.js";
import type { Sentence } from "../figure/text/errors.js";
import { WORDS } from "../figure/text/words/index.js";

/** Puts together the parts that a figure's settings name. Each is made when it first shows, and ends when it goes. */
export class Layout {
  #parts = new Map<string, Part>();
  #shown = new Map<string, Part>();

  constructor(private readonly figure: Figure) {}

  /** `problems` are those of the attributes. */
  view(problems: readonly Sentence[]): TemplateResult {
    const { figure } = this;
    const { readouts, panels, tabs, tab } = figure.settings;
    const known = (names: readonly string[]): string[] =>
      [...new Set(names)].filter(
        (name) => PANELS.has(name) && (PANELS.get(name)?.tasks?.includes(figure.task) ?? true),
      );
    const groups = tabs.map((group) => known(group.split("+"))).filter((group) => group.length > 0);
    const open = groups.find((group) => tab && group.includes(tab));
    const drawer = open?.filter((name) => !panels.includes(name));
    const controls = this.#controls();
    // A lone panel is read together with the plot, so it stands beside it.
    const [beside, below] = known(panels).length === 1 ? [known(panels), []] : [[], known(panels)];
    const hasSide = controls.length > 1 || readouts.length > 0 || beside.length > 0;
    const view = html`
      ${inputErrorsView(figure, [...problems, ...unknownNames(figure)])}
      <div class="body" ?data-side=${hasSide} ?data-panel=${beside.length > 0} ?data-drawer=${drawer !== undefined}>
        <div class="stage">${this.#part("stage", createStage)}</div>
        <div class="side">
          <div class="controls">${controls}</div>
          ${fitProblemView(figure)} ${readoutsView(figure, readouts)} ${this.#panels(beside)}
        </div>
        ${groups.length > 0 ? this.#tabs(groups, open?.[0]) : nothing}
        ${drawer ? keyed(tab, html`<div class="drawer" tabindex="0">${this.#panels(drawer)}</div>`) : nothing}
      </div>
      ${below.length > 0 ? html`<div class="panels">${this.#panels(below)}</div>` : nothing}
    `;
    this.#endHiddenParts();
    return view;
  }

  /** Call it after each drawing. */
  startWork(): void {
    for (const part of this.#parts.values()) part.startWork?.();
  }

  dispose(): void {
    this.#endHiddenParts();
  }

  #controls(): unknown[] {
    const { controls } = this.figure.settings;
    return Object.entries(CONTROLS)
      .filter(([name]) => name === "formula" || controls.includes(name))
      .map(([name, create]) => keyed(name, this.#part(`control ${name}`, create)));
  }

  #panels(names: readonly string[]): unknown[] {
    return names.map((name) => {
      const panel = PANELS.get(name);
      if (!panel) return nothing;
      const title = panel.title[this.figure.language];
      const contents = this.#part(`panel ${name}`, (figure) => panel.create(figure));
      return keyed(
        name,
        html`<div class="panel" role="group" aria-label=${title} data-name=${name}>
          <p class="title" aria-hidden="true">${title}</p>
          ${contents}
        </div>`,
      );
    });
  }

  /** Buttons that open and close, not tabs in the strict sense: the calm state is with none open. */
  #tabs(groups: readonly (readonly string[])[], open: string | undefined): TemplateResult {
    const { figure } = this;
    const button = ([name]: readonly string[]): TemplateResult => {
      const isOpen = open === name;
      const toggle = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
        stayInView(currentTarget);
        figure.set({ tab: isOpen ? undefined : name });
      };
      return html`<button aria-expanded=${isOpen} @click=${toggle}>
        ${PANELS.get(name)?.title[figure.language]}
      </button>`;
    };
    return html`<div class="tabs" role="group" aria-label=${WORDS[figure.language].more}>${groups.map(button)}</div>`;
  }

  #part(key: string, create: (figure: Figure) => Part): Markup {
    const part = this.#parts.get(key) ?? create(this.figure);
    this.#shown.set(key, part);
    return part.view();
  }

  #endHiddenParts(): void {
    for (const [key, part] of this.#parts) if (!this.#shown.has(key)) part.dispose?.();
    this.#parts = this.#shown;
    this.#shown = new Map();
  }
}

/** In one column the solver's tab moves the tabs above the plot, and the window must follow them there and back. */
function stayInView(tab: HTMLElement): void {
  const before = tab.offsetTop;
  requestAnimationFrame(() => {
    if (Math.abs(tab.offsetTop - before) > innerHeight / 2) tab.parentElement?.scrollIntoView({ block: "start" });
  });
}
