/** The choice of rows to set aside, so that one file gives an honest score. */
import { html, nothing } from "lit/html.js";
import { dropdown } from "../../element/parts/inputs.js";
import type { Markup } from "../../element/parts/part.js";
import type { Dataset } from "../../figure/data/dataset.js";
import { count, percent } from "../../figure/text/numbers.js";
import type { ChoiceContext } from "./choices.js";
import { WORDS } from "./words/index.js";

const SHARES = [0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5];

/** The share of test rows. It is absent where there are test rows already. */
export function splitChoice({ figure, apply }: ChoiceContext, { X, test, heldOut, table }: Dataset): Markup {
  if (!heldOut && (table.test ?? table.sources?.testData) !== undefined) return nothing;
  const words = WORDS[figure.language].split;
  const { testSplit, seed } = figure.settings;
  const options = [...new Set([...SHARES, testSplit])]
    .sort((a, b) => a - b)
    .map((share) => [share, share > 0 ? percent(share) : words.none] as const);
  const details = (testRows: number): Markup =>
    html`<button @click=${() => apply({ seed: (seed + 1) >>> 0 })}>${words.again}</button>
      <p class="hint">${words.sizes(count(X.rows), count(testRows))}</p>`;
  return html`<div class="pairs split">
    ${dropdown(words.title, options, testSplit, (share) => apply({ testSplit: share }))}
    ${heldOut && test ? details(test.X.rows) : nothing}
  </div>`;
}
