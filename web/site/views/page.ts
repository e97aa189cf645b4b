import { html, nothing, type TemplateResult } from "lit";
import type { PlotView } from "../plot-view.js";
import type { Playground } from "../state/playground.js";
import { STRINGS } from "../strings.js";
import { fitView } from "./fit.js";
import { kernelView } from "./kernel.js";
import { legendView } from "./legend.js";
import { fileFailureView, openView } from "./open.js";
import { penView } from "./pen.js";
import { plotView } from "./plot.js";
import { tableView } from "./table.js";

/** The whole page. Its parts read `data-phase` to show that a fit is stale or unfinished. */
export function pageView(playground: Playground, plot: PlotView): TemplateResult {
  const { table, fitter } = playground;
  return html`
    <header>
      <h1>${STRINGS.title}</h1>
      <p class="tagline">${STRINGS.tagline}</p>
      ${openView(playground)}
    </header>
    ${fileFailureView(playground)}
    <main data-phase=${fitter.phase} data-drop=${STRINGS.file.drop}>
      <div class="stage">
        ${table ? tableView(playground, table) : nothing}
        <figure aria-busy=${fitter.phase === "training" || plot.busy}>
          ${plotView(playground, plot)} ${legendView(playground)}
        </figure>
      </div>
      <div class="panel">
        ${kernelView(playground)} ${penView(playground)} ${fitView(playground)}
        <p class="credit">${STRINGS.credit}</p>
      </div>
    </main>
  `;
}
