import type { Frame } from "../../../plot/frame.js";
import { sampleSurface, surfaceOfCurve, type Surface } from "../../../plot/surface.js";
import { yieldIfManyRows, MANY_ROWS } from "../../../figure/base/pacing.js";
import type { Fit } from "../../../figure/state/fit.js";

/** One pair of a fit, with its surface if the view can show one. */
export interface Sampled {
  readonly fit: Fit;
  readonly pair: number;
  readonly surface: Surface | undefined;
}

/** The spread of f below which a one-class SVM counts as constant. */
export function flatBelow({ options }: Fit): number {
  return 10 * options.tol;
}

/** Samples the fit of a plane over a frame. `report` gets drafts. */
export async function sampleFit(
  { signal, report }: { readonly signal?: AbortSignal; readonly report?: (draft: Sampled) => void },
  fit: Fit,
  pair: number,
  frame: Frame,
): Promise<Sampled> {
  const { X, classes, task } = fit.dataset;
  // With few rows nothing is awaited, so that the first draft can be ready for the view that asked for it.
  if (X.rows > MANY_ROWS) await yieldIfManyRows(X.rows);
  signal?.throwIfAborted();
  const { rows = [], category = [] } = fit.solutions.at(pair) ?? {};
  // A free SV lies on a margin, however small the island that this goes round.
  const seeds = [];
  for (let at = category.indexOf("free"); at >= 0; at = category.indexOf("free", at + 1)) {
    seeds.push(...X.data.subarray(X.cols * rows[at], X.cols * (rows[at] + 1)));
  }
  const decide = (data: Float64Array): Float64Array => fit.decide({ data, rows: data.length / X.cols, cols: X.cols });
  const { epsilon } = fit.options;
  if (epsilon !== undefined) return { fit, pair, surface: surfaceOfCurve(decide, epsilon, frame, seeds) };
  const probe = {
    decide,
    pairs: fit.pairs,
    pair,
    classCount: classes.length,
    seeds,
    flatBelow: task === "one-class" ? flatBelow(fit) : undefined,
  };
  const onDraft = report && ((surface: Surface) => report({ fit, pair, surface }));
  return { fit, pair, surface: await sampleSurface(probe, frame, signal, onDraft) };
}
