/** The numbers that a figure can show beside its plot. */
import { html, nothing } from "lit/html.js";
import type { Markup, Panel } from "../parts/part.js";
import type { Figure } from "../../figure/state/figure.js";
import { leaveOneOutError, supportVectors, testError, trainingErrors } from "./errors.js";
import type { Line } from "./line.js";
import { alphaSum, bias, marginWidth, norm, objective, weights } from "./solution.js";
import { statusView } from "./status.js";

const LINES: Readonly<Record<string, (figure: Figure) => Line | undefined>> = {
  objective,
  w: weights,
  norm,
  margin: marginWidth,
  bias,
  "alpha-sum": alphaSum,
  error: trainingErrors,
  "test-error": testError,
  support: supportVectors,
  loo: leaveOneOutError,
};

/** The names that `readouts` takes. */
export const READOUTS: readonly string[] = ["status", ...Object.keys(LINES)];

/** Some readouts, in the order of `READOUTS`. One that has no meaning for this fit is left out. */
export function readoutsView(figure: Figure, names: readonly string[]): Markup {
  if (names.length === 0) return nothing;
  const lines = Object.keys(LINES).map((name) =>
    names.includes(name) ? lineView(name, LINES[name](figure)) : nothing,
  );
  return html`<div class="readouts">
    ${names.includes("status") ? statusView(figure) : nothing}
    <dl class="numbers of-fit">${lines}</dl>
  </div>`;
}

/** The panel that has every number. */
export const numbersPanel: Panel = {
  title: { en: "Numbers", "zh-Hant": "數值", "zh-Hans": "数值" },
  create: (figure) => ({ view: () => readoutsView(figure, Object.keys(LINES)) }),
};

function lineView(name: string, line: Line | undefined): Markup {
  if (!line) return nothing;
  return html`<dt>${line.name}</dt>
    <dd data-readout=${name} class=${line.isStale ? "stale" : ""}>${line.value}</dd>
    ${line.note ? html`<dd class="note">${line.note}</dd>` : nothing}`;
}
