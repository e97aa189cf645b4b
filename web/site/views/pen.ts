import { html, type TemplateResult } from "lit";
import { pointGlyph } from "../../plot/marks/points.js";
import { className } from "../state/dataset.js";
import type { Playground } from "../state/playground.js";
import { STRINGS } from "../strings.js";
import { icon } from "./icon.js";

/** The class of the next added point, and the way to take one back. */
export function penView(playground: Playground): TemplateResult {
  const { title, undo, undoInFull } = STRINGS.add;
  return html`
    <fieldset class="pen">
      <legend>${title}</legend>
      <div class="segments">
        ${([1, -1] as const).map(
          (sign) => html`
            <label>
              <input
                type="radio"
                name="pen"
                .checked=${sign === playground.pen}
                @change=${() => playground.choosePen(sign)}
              />
              ${icon(pointGlyph(sign).strokes)}<span class="name">${className(playground.dataset, sign)}</span>
            </label>
          `,
        )}
      </div>
      <button aria-label=${undoInFull} ?disabled=${!playground.hasAddedPoints} @click=${() => playground.undoPoint()}>
        ${undo}
      </button>
    </fieldset>
  `;
}
