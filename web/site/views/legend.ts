import { html, type TemplateResult } from "lit";
import type { Category } from "../../api/index.js";
import { boundaryStroke } from "../../plot/marks/boundary.js";
import { boundedGlyph } from "../../plot/marks/bounded.js";
import { freeGlyph } from "../../plot/marks/free.js";
import { marginStroke } from "../../plot/marks/margins.js";
import { pointGlyph, type Sign } from "../../plot/marks/points.js";
import type { Glyph, Stroke } from "../../plot/shapes.js";
import { count } from "../numbers.js";
import { className } from "../state/dataset.js";
import type { Playground } from "../state/playground.js";
import { STRINGS } from "../strings.js";
import { icon } from "./icon.js";

const TEXT = STRINGS.legend;
const LINE = "M-12,0H12";
/** A dot stands for a point of either class. */
const ANY_POINT: Stroke = { kind: "stroke", path: "M0,0h0", ink: "text", width: 6 };

/** What each mark means, and how many there are of it. */
export function legendView({ dataset, points, fitter }: Playground): TemplateResult {
  const counts = fitter.fit?.solution.counts;
  const side = (sign: Sign): TemplateResult => html`
    <li data-class=${sign}>
      ${icon(pointGlyph(sign).strokes)}<span class="name">${className(dataset, sign)}</span>
      <span class="size">(${count(points.signs.filter((other) => other === sign).length)})</span>
    </li>
  `;
  return html`
    <figcaption aria-label=${TEXT.title}>
      <ul class="categories">
        ${category("non-sv", counts?.nonSv)} ${category("free", counts?.free, freeGlyph())}
        ${category("bounded", counts?.bounded, boundedGlyph())}
      </ul>
      <ul class="keys">
        ${side(1)} ${side(-1)}
        <li>${icon([boundaryStroke(LINE, fitter.phase !== "unconverged")])}${TEXT.boundary}</li>
        <li>${icon([marginStroke(LINE)])}${TEXT.margin}</li>
      </ul>
    </figcaption>
  `;
}

function category(name: Category, size: number | undefined, enclosure?: Glyph): TemplateResult {
  return html`
    <li data-category=${name}>
      ${icon([...(enclosure?.strokes ?? []), ANY_POINT])}
      <span>${TEXT[name].name} <b class="count of-fit">${size === undefined ? "–" : count(size)}</b></span>
      <small>${TEXT[name].rule}</small>
    </li>
  `;
}
