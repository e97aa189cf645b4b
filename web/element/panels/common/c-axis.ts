/** What the panels with C across have in common: the axis, the line at the present C, and the slider that they are. */
import { html, nothing } from "lit/html.js";
import { chartFrame, framed, type AxisSpec, type Chart, type ChartFrame } from "../../../plot/charts/chart.js";
import { label, line } from "../../../plot/draw.js";
import { verticalPath } from "../../../plot/paths.js";
import { clamped, intervalOf } from "../../../plot/scale.js";
import type { Shape } from "../../../plot/shapes.js";
import type { Attempt, PartialResult } from "../../../figure/analysis/background-task.js";
import type { SweepSpec } from "../../../figure/analysis/across-c/fits.js";
import type { Figure } from "../../../figure/state/figure.js";
import { rounded } from "../../../figure/text/numbers.js";
import type { Markup } from "../../parts/part.js";

/** The axis goes this many times past each end of the values of C. */
const PADDING = 2.2;

/** A frame with C across. */
export interface CFrame extends ChartFrame {
  /** The chart of some shapes, under a line at a C. Its value at a pixel is a C of three digits. */
  chart(c: number, inside: readonly Shape[], above?: readonly Shape[]): Required<Pick<Chart, "shapes" | "valueAt">>;
}

/** Lays out a logarithmic axis for some values of C. */
export function cFrame(width: number, height: number, cs: readonly number[], up: AxisSpec): CFrame {
  const [least, most] = intervalOf(cs);
  const [low, high] = [least / PADDING, most * PADDING];
  const frame = chartFrame(width, height, { name: "C", interval: [low, high], isLog: true }, up);
  const { box, x } = frame;
  const valueAt = (across: number): number =>
    Number(clamped(10 ** ((across - x(1)) / (x(10) - x(1))), least, most).toPrecision(3));
  return {
    ...frame,
    chart(c, inside, above = []) {
      const now = x(clamped(c, low, high));
      const text = `${c < low ? "← " : ""}C = ${rounded(c)}${c > high ? " →" : ""}`;
      const isOnLeft = now < (box.left + box.right) / 2;
      const name = label(text, now + (isOnLeft ? 5 : -5), box.top + 10, isOnLeft ? "left" : "right", "positive");
      return {
        shapes: framed(frame, [...inside, line(verticalPath(box, now), "positive", 1.5), ...above, name]),
        valueAt,
      };
    },
  };
}

/** The result to draw: that of the attempt or, until there is one, faintly that of the rows before an edit. */
export function shownValue<Value>({ value, status, earlier }: Attempt<SweepSpec, Value>): Value | undefined {
  return value ?? (status === "running" ? earlier : undefined);
}

/** The words round a chart of C. */
export interface SliderTexts {
  readonly description: string;
  /** What a screen reader says of the present C. */
  readonly reading: string;
  /** What stands under the chart. */
  readonly conclusion: string;
  readonly unconverged: string;
  readonly hint: string;
}

/** A chart as a slider of C. `keys` has what each key does, besides Home and End. */
export function cSlider(
  figure: Figure,
  attempt: Attempt<SweepSpec, PartialResult>,
  chart: Markup,
  texts: SliderTexts,
  keys: Partial<Record<string, () => void>>,
): Markup {
  const [least, most] = intervalOf(attempt.spec.cs);
  const onKey = (event: KeyboardEvent): void => {
    const act = keys[event.key];
    const end = { Home: least, End: most }[event.key];
    if (!(act ?? end) || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (act) act();
    else figure.set({ mode: "svm", c: end });
  };
  return html`<div
      class=${shownValue(attempt) === attempt.value ? "" : "stale"}
      role="slider"
      tabindex="0"
      aria-label=${texts.description}
      aria-valuemin=${least}
      aria-valuemax=${most}
      aria-valuenow=${clamped(figure.options?.C ?? 1, least, most)}
      aria-valuetext=${texts.reading}
      @keydown=${onKey}
    >
      ${chart}
    </div>
    <p class="conclusion">${texts.conclusion}</p>
    ${attempt.value?.isCutShort ? html`<p class="notice warning">${texts.unconverged}</p>` : nothing}
    <p class="hint">${texts.hint}</p>`;
}
