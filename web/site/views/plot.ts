import { html, nothing, type TemplateResult } from "lit";
import { intervalOf } from "../../plot/frame.js";
import { FLAT } from "../../plot/surface.js";
import { rounded } from "../numbers.js";
import type { PlotView } from "../plot-view.js";
import { className, opposite } from "../state/dataset.js";
import type { Fitter } from "../state/fitter.js";
import type { Playground } from "../state/playground.js";
import { STRINGS } from "../strings.js";

const TEXT = STRINGS.plot;
/** Pixels that the keyboard's cursor moves for each press. */
const STRIDE = 12;
const ARROWS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-STRIDE, 0],
  ArrowRight: [STRIDE, 0],
  ArrowUp: [0, -STRIDE],
  ArrowDown: [0, STRIDE],
};

/** The canvas, under a layer that covers the inside of its axes, takes clicks and keys, and carries messages. */
export function plotView(playground: Playground, plot: PlotView): TemplateResult {
  const { frame } = plot;
  const add = (x: number, y: number, { shiftKey }: MouseEvent | KeyboardEvent): void => {
    if (!frame) return;
    const sign = shiftKey ? opposite(playground.pen) : playground.pen;
    playground.addPoint(frame.x.invert(frame.box.left + x), frame.y.invert(frame.box.top + y), sign);
  };
  const onKey = (event: KeyboardEvent): void => {
    const layer = event.currentTarget as HTMLElement;
    const cursor = layer.firstElementChild as HTMLElement;
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      cursor.style.left = percent((cursor.offsetLeft + arrow[0]) / layer.clientWidth);
      cursor.style.top = percent((cursor.offsetTop + arrow[1]) / layer.clientHeight);
    } else if (event.key === "Enter" || event.key === " ") {
      add(cursor.offsetLeft, cursor.offsetTop, event);
    } else {
      return;
    }
    event.preventDefault();
  };
  const { left = 0, top = 0, right = 0, bottom = 0 } = frame?.box ?? {};
  const message = explanation(playground, plot);
  return html`
    <div class="plot">
      ${plot.canvas}
      <div
        class="inside"
        role="application"
        tabindex="0"
        aria-label=${TEXT.name}
        aria-describedby="plot-keys"
        .style=${`left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`}
        @click=${(event: MouseEvent) => add(event.offsetX, event.offsetY, event)}
        @keydown=${onKey}
      >
        <div class="cursor"></div>
        <div class="messages">
          ${badge(playground.fitter)} ${message ? html`<p class="chip explanation of-fit">${message}</p>` : nothing}
        </div>
        <p class="chip keys-help" id="plot-keys">${TEXT.keys}</p>
      </div>
    </div>
  `;
}

function percent(fraction: number): string {
  return `${100 * Math.max(0, Math.min(1, fraction))}%`;
}

/** A warning on the plot itself, whenever it does not show the final answer. */
function badge({ phase, progress }: Fitter): TemplateResult | typeof nothing {
  if (phase === "converged") return nothing;
  if (phase !== "training") return html`<p class="chip unfinished">${STRINGS.fit[phase]}</p>`;
  return html`
    <p class="chip training">
      <progress aria-label=${STRINGS.fit.training}></progress>
      ${STRINGS.fit.training} ${progress ? STRINGS.fit.progress(progress.iterations, progress.elapsed / 1000) : nothing}
    </p>
  `;
}

/** Why the plot shows no boundary, if it shows none. */
function explanation({ dataset, points, fitter }: Playground, { drawn, failure }: PlotView): string | undefined {
  if (failure !== undefined) return TEXT.failed(failure);
  const solution = fitter.fit?.solution;
  // The picture may still be of an earlier fit.
  if (!solution || drawn?.categories !== solution.category) return undefined;
  const [low, high] = drawn.surface.range;
  const changesSign = low <= 0 && high >= 0;
  if (changesSign && !drawn.surface.flat) return undefined;
  // Islands round single points can slip between the samples, but f is also known at the points themselves.
  const [lowest, highest] = intervalOf(solution.margin.map((yf, row) => yf * points.signs[row]));
  if (lowest < -FLAT && highest > FLAT) return TEXT.tooFine;
  if (changesSign) return TEXT.undecided;
  const winner = className(dataset, low > 0 ? 1 : -1);
  return drawn.surface.flat ? TEXT.flat(rounded((low + high) / 2, 2), winner) : TEXT.oneSided(winner);
}
