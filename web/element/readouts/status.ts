/** The status of the fit, and what looks wrong in it. */
import { html, nothing } from "lit/html.js";
import { unevenColumns } from "../../core/scaling.js";
import { isPlane, originOf, type Dataset } from "../../figure/data/dataset.js";
import { translate } from "../../figure/text/messages/index.js";
import type { Markup } from "../parts/part.js";
import type { Figure } from "../../figure/state/figure.js";
import { memoizePerObject } from "../../figure/base/memoize.js";
import { count, rounded } from "../../figure/text/numbers.js";
import { WORDS } from "../../figure/text/words/index.js";
import { suggestion } from "./remedies.js";

/** Among fewer points than this it is normal for all to be support vectors. */
const FEW_POINTS = 30;
/** Even a sound fit of a few noisy points may have nearly this share of support vectors. */
const MOSTLY = 0.9;

/** A line on the solver and one on a scaling that the reader did not choose, then any advice. */
export function statusView(figure: Figure): Markup {
  const { settings, scale, language } = figure;
  const isAutomatic = settings.scale === undefined && scale !== "none" && settings.mode === "svm";
  const advice = labelLeak(figure) ?? unevenFeatures(figure) ?? mostlySupport(figure) ?? oneClassPredicted(figure);
  return html`<p class="status">${status(figure)}</p>
    ${isAutomatic ? html`<p class="hint scaling">${WORDS[language].readouts.standardised}</p>` : nothing}
    ${advice ? html`<p class="notice warning of-fit">${advice}</p>` : nothing}`;
}

/** A quick fit is not announced, or the line would flicker during a drag. */
function status({ fit, solution, fitter, phase, language }: Figure): string {
  const words = WORDS[language].readouts;
  if (!fit || fitter.progress) return phase === "failed" ? words.failed : words.training;
  if (!solution) return words.pocket(count(fit.updates ?? 0));
  if (!fit.isFinal) return words.unconverged;
  const { iterations, exact } = solution.report;
  // A frame of a drag starts from the frame before, so its count is not that of a whole run.
  if (fit.isWarm) return words.converged;
  const ending = (exact ? words.convergedIn : words.stoppedAtTolerance)(count(iterations));
  return fit.pairs.length > 1 ? words.ofPair(ending) : ending;
}

/** The library's other warnings name options and not controls, so the figure has advice of its own for them. */
function labelLeak({ fit, language }: Figure): string | undefined {
  const notice = fit?.model?.notices.find(({ code }) => code === "labelLeak");
  return notice && fit?.dataset.table.reading ? translate(notice, language) : undefined;
}

function mostlySupport({ fit, solution, settings, language }: Figure): string | undefined {
  if (!fit?.isFinal || !solution || fit.dataset.task !== "classification") return undefined;
  const { free, bounded } = solution.counts;
  // Removing non-SVs raises the share of SVs and leaves the fit as it was, so removed points still count.
  const points = solution.rows.length + [...settings.edits.values()].filter((edit) => edit === "removed").length;
  if (points < FEW_POINTS || free + bounded < MOSTLY * points) return undefined;
  const { mostlyBounded, mostlyFree } = WORDS[language].advice;
  return bounded > free
    ? mostlyBounded + suggestion(["largerC", "otherGamma", "otherKernel"], fit.options, language)
    : mostlyFree + suggestion(["smallerGamma", "smallerC", "simplerKernel"], fit.options, language);
}

/** A plane says this on the plot, where the boundary is missing. */
function oneClassPredicted({ fit, language }: Figure): string | undefined {
  if (!fit?.model?.notices.some(({ code }) => code === "oneClassPredicted") || isPlane(fit.dataset)) return undefined;
  return WORDS[language].advice.oneClass + suggestion(["largerC", "otherGamma", "otherKernel"], fit.options, language);
}

function unevenFeatures(figure: Figure): Markup | undefined {
  const { dataset, scale, language, task, settings } = figure;
  const needsOrigin = task === "one-class" && settings.kernel === "linear";
  const columns = dataset && scale === "none" && !needsOrigin ? rangesOf(originOf(dataset)).uneven : undefined;
  if (!dataset || !columns) return undefined;
  const { uneven, standardise } = WORDS[language].advice;
  const [wide, narrow] = [columns.wide, columns.narrow].map(({ column }) => dataset.featureNames[column]);
  return html`${uneven(wide, narrow, count(Number(rounded(columns.wide.range / columns.narrow.range, 2))))}
    <button @click=${() => figure.set({ scale: "standard" })}>${standardise}</button>`;
}

const rangesOf = memoizePerObject(({ X }: Dataset) => ({ uneven: unevenColumns(X) }));
