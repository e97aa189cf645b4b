/** The offer of another task, for a file that does not suit the present one. */
import { html, nothing } from "lit/html.js";
import type { Task } from "../../api/index.js";
import type { Markup } from "../../element/parts/part.js";
import type { Figure } from "../../figure/state/figure.js";
import { openTable } from "./open.js";
import { ReadError } from "./read/index.js";
import { WORDS } from "./words/index.js";

/** A button for each of some tasks. */
export function taskButtons({ language }: Figure, tasks: readonly Task[], choose: (task: Task) => void): Markup {
  const button = (task: Task): Markup =>
    html`<button @click=${() => choose(task)}>${WORDS[language].offers[task]}</button>`;
  return html`${tasks.map(button)}`;
}

/** The tasks that a refused file may suit: either the file that is open, under a new choice, or a new one. */
export function otherTasksView(figure: Figure, file: "open" | "new"): Markup {
  const { failure, settings } = figure.data;
  if (!(failure instanceof ReadError) || failure.otherTasks.length === 0) return nothing;
  if ((failure.settings.data === settings.data) !== (file === "open")) return nothing;
  const testSplit = file === "open" ? settings.testSplit : 0;
  const buttons = taskButtons(figure, failure.otherTasks, (task) =>
    openTable(figure, { ...failure.settings, testSplit, task }),
  );
  if (file === "open") return buttons;
  return html`<p class="notice"><span>${WORDS[figure.language].otherTask}</span> ${buttons}</p>`;
}
