import { html, svg, type TemplateResult } from "lit/html.js";
import type { Stroke } from "../../plot/shapes.js";

/** Strokes round the origin as a small picture, so that the legend shows the very marks of the plot. */
export function icon(strokes: readonly Stroke[]): TemplateResult {
  return html`<svg class="icon" viewBox="-14 -15 28 28" aria-hidden="true">
    ${strokes.map(
      ({ path, ink, width, dash = [], opacity = 1, filled }) =>
        svg`<path d=${path} fill=${filled ? `var(--${ink})` : "none"} stroke="var(--${ink})" stroke-width=${width} stroke-dasharray=${dash.join(" ") || "none"} opacity=${opacity} />`,
    )}
  </svg>`;
}
