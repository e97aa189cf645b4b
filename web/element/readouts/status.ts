/** How the fit stands, and what looks wrong in it. */
import { html, nothing } from "lit/html.js";
import { sum } from "../../core/lists.js";
import { isSparse, toDense } from "../../core/matrix.js";
import { intervalOf } from "../../plot/scale.js";
import type { Table } from "../data/table.js";
import type { Markup } from "../parts/part.js";
import type { Figure } from "../state/figure.js";
import { oncePer } from "../state/remember.js";
import { count, rounded } from "../text/numbers.js";
import { WORDS } from "../words/index.js";

/** A feature with this many times the span of another drowns it in every distance and dot product. */
const UNEVEN_SPANS = 100;
/** Among fewer points than this it is normal for all to be support vectors. */
const FEW_POINTS = 30;
/** Even a sound fit of a few noisy points may have nearly this share of support vectors. */
const MOSTLY = 0.9;
/** Wider sparse rows are counts or flags, which scaling would not help. */
const MOST_SPARSE_FEATURES = 100;

/** A line on the solver, then any advice. The library's warnings will not do here: they name options, not controls. */
export function statusView(figure: Figure): Markup {
  const advice = unevenFeatures(figure) ?? mostlySupport(figure);
  return html`<p class="status">${status(figure)}</p>
    ${advice ? html`<p class="notice warning of-fit">${advice}</p>` : nothing}`;
}

/** A quick fit is not announced, or the line would flicker during a drag. */
function status({ fit, fitter, phase, language }: Figure): string {
  const words = WORDS[language].readouts;
  if (!fit || fitter.progress) return phase === "failed" ? words.failed : words.training;
  if (fit.updates !== undefined) return words.pocket(count(fit.updates));
  if (!fit.isFinal) return words.unconverged;
  return words.converged(count(sum(fit.solutions.map(({ report }) => report.iterations))));
}

function mostlySupport({ fit, solution, language }: Figure): string | undefined {
  if (!fit?.isFinal || !solution) return undefined;
  const { rows, counts } = solution;
  if (rows.length < FEW_POINTS || counts.free + counts.bounded < MOSTLY * rows.length) return undefined;
  return WORDS[language].advice[counts.bounded > counts.free ? "mostlyBounded" : "mostlyFree"];
}

function unevenFeatures(figure: Figure): Markup | undefined {
  const { dataset, settings, language } = figure;
  if (!dataset || settings.scale !== "none") return undefined;
  const spans = spansOf(dataset.table);
  const varying = [...spans.keys()].filter((feature) => spans[feature] > 0).sort((a, b) => spans[a] - spans[b]);
  // Among many features a few may hardly vary, so the narrow one is that at the lower quartile.
  const [narrow, wide] = [varying[varying.length >> 2], varying[varying.length - 1]];
  if (!(spans[wide] >= UNEVEN_SPANS * spans[narrow])) return undefined;
  const { uneven, standardise } = WORDS[language].advice;
  const { featureNames } = dataset;
  return html`${uneven(featureNames[wide], featureNames[narrow], count(Number(rounded(spans[wide] / spans[narrow], 2))))}
    <button @click=${() => figure.set({ scale: "standard" })}>${standardise}</button>`;
}

const spansOf = oncePer(({ X, featureNames }: Table): readonly number[] => {
  if (isSparse(X) && X.cols > MOST_SPARSE_FEATURES) return [];
  const { data } = toDense(X, X.cols);
  return featureNames.map((_, feature) => intervalOf(data, feature, X.cols)).map(([low, high]) => high - low);
});
