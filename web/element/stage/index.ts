/** The plot and its legend. */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import type { Markup, Part } from "../parts/part.js";
import { CanvasView } from "../parts/canvas-view.js";
import type { Figure } from "../../figure/state/figure.js";
import { memoizeLast } from "../../figure/base/memoize.js";
import { count } from "../../figure/text/numbers.js";
import { errorMessage } from "../../figure/text/errors.js";
import { WORDS as COMMON } from "../../figure/text/words/index.js";
import { createCard } from "./card.js";
import { Editor } from "./input/editor.js";
import { listenToKeys, undoByKey } from "./input/keyboard.js";
import { listenToPointers } from "./input/pointer.js";
import { legendView } from "./legend.js";
import { LiveScene } from "./scene/live.js";
import { pickersView } from "./pickers.js";
import { pointDetails, type PointDetails } from "./scene/point-details.js";
import { explanation } from "./scene/captions.js";
import { focusShapes, visibleRow } from "./scene/focus.js";
import type { Scene } from "./scene/compose.js";
import { WORDS } from "./words/index.js";

/** Below this many pixels there is no room inside the axes. */
const SMALLEST = 80;
/** Until the canvas has been laid out, only the legend and the pickers need a scene. */
const ANY_SIZE = [400, 300] as const;

/** The plot and its legend. */
export function createStage(figure: Figure): Part {
  const live = new LiveScene(figure);
  const editor = new Editor(figure);
  // What follows the pointer has a canvas of its own, so that the plot under it is not painted again.
  const [sheet, overlay] = [new CanvasView(figure), new CanvasView(figure)];
  const explained = memoizeLast((scene: Scene) => explanation(figure, scene));
  let size: readonly [width: number, height: number] | undefined;
  let layer: HTMLElement | undefined;
  let hasOverlay = false;

  const layerOf = (): HTMLElement => (layer ??= createLayer(editor));
  const onKey = (event: KeyboardEvent): void => undoByKey(editor, event);
  const cardView = createCard(editor, layerOf);
  const sceneNow = (): Scene | undefined => live.at(...(size ?? ANY_SIZE), size !== undefined);
  const drawing = (width: number, height: number): Scene["shapes"] => {
    if (Math.min(width, height) < SMALLEST) return [];
    if (width !== size?.[0] || height !== size[1]) figure.changed();
    size = [width, height];
    return sceneNow()?.shapes ?? [];
  };

  return {
    view() {
      const words = WORDS[figure.language];
      const scene = sceneNow();
      editor.scene = size && scene;
      const row = editor.scene && visibleRow(editor.scene, figure.focus);
      const details = scene && row !== undefined ? pointDetails(figure, scene, row) : undefined;
      const message = live.failure
        ? words.noBoundary.failed(errorMessage(live.failure, figure.language))
        : scene && explained(scene);
      hasOverlay ||= row !== undefined;
      const focus = (): Scene["shapes"] => (scene ? focusShapes(scene, row) : []);
      const inside = layerOf();
      inside.ariaLabel = figure.dataset?.targets ? words.nameOfCurve : words.name;
      inside.style.cursor = cursorOf(editor, row);
      return html`
        ${guard([scene], () => (scene ? pickersView(figure, scene) : nothing))}
        <div class="plot" aria-busy=${live.isBusy} @keydown=${onKey}>
          <div class="of-fit">${sheet.show([scene], drawing)}</div>
          <div>${hasOverlay ? overlay.show([row, row !== undefined && scene], focus) : nothing}</div>
          ${inside}
          <div class="messages">
            ${badge(figure)} ${message ? html`<p class="chip explanation of-fit">${message}</p>` : nothing}
          </div>
          <p class="chip keys-help" id="plot-keys">${keysHelp(editor)}</p>
          ${scene && details && row !== undefined ? cardView(scene, row, details) : nothing}
        </div>
        <p class="visually-hidden spoken" aria-live="polite">${spoken(editor, details)}</p>
        ${guard([scene], () => (scene ? legendView(figure, scene) : nothing))}
      `;
    },
    dispose() {
      sheet.dispose();
      overlay.dispose();
    },
  };
}

/** The layer that takes pointers and keys. */
function createLayer(editor: Editor): HTMLElement {
  const layer = Object.assign(document.createElement("div"), { className: "inside", role: "application", tabIndex: 0 });
  layer.setAttribute("aria-describedby", "plot-keys");
  listenToPointers(layer, editor);
  listenToKeys(layer, editor);
  return layer;
}

function cursorOf({ figure, isDragging, canMove, canAdd }: Editor, row: number | undefined): string {
  if (isDragging) return "grabbing";
  if (figure.data.pointed !== undefined) return canMove ? "grab" : "pointer";
  return canAdd && row === undefined ? "crosshair" : "";
}

function keysHelp({ figure, canMove, canRelabel, canChange, canAdd }: Editor): string {
  const { visit, move, relabel, remove, add } = WORDS[figure.language].keys;
  return [visit, canMove && move, canRelabel && relabel, canChange && remove, canAdd && add].filter(Boolean).join(" ");
}

/** Only the figure that the reader is in speaks, and it waits for a drag to end and for the fit. */
function spoken(editor: Editor, details: PointDetails | undefined): string {
  const { figure, visited, isDragging } = editor;
  if (!details) return editor.announcement;
  editor.announcement = "";
  if (visited !== figure.focus || isDragging || figure.phase === "training") return "";
  const { title, coordinates, category, numbers, reason } = details;
  const name = category && COMMON[figure.language].categories[category];
  return [title, coordinates, name, ...numbers.map((each) => each.join(" = ")), reason].filter(Boolean).join("; ");
}

/** A warning on the plot itself, whenever it does not show the final answer. */
function badge({ phase, fitter: { progress }, language }: Figure): Markup {
  const { readouts } = COMMON[language];
  const { steps, pairs } = WORDS[language];
  if (phase === "converged") return nothing;
  if (phase !== "training") return html`<p class="chip unfinished">${readouts[phase]}</p>`;
  const { done = 0, total = 1, iterations = 0, elapsed = 0 } = progress ?? {};
  const share = total > 1 ? pairs(count(done), count(total)) : steps(count(iterations), (elapsed / 1000).toFixed(0));
  return html`<p class="chip training">
    <progress aria-label=${readouts.training} max=${total} value=${total > 1 ? done : nothing}></progress>
    ${readouts.training} ${progress ? share : nothing}
  </p>`;
}
