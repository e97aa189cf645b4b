import { labelsOf, type Dataset } from "../../../web/element/data/dataset.js";
import { planGrid } from "../../../web/element/panels/grid/plan.js";
import { surveyGrid, type Survey } from "../../../web/element/panels/grid/survey.js";
import type { Figure } from "../../../web/element/state/figure.js";

/** Every report of a figure's grid, and what it ended with if that was a failure. */
export async function reportsOf(
  figure: Figure,
  timeLimit?: number,
  found?: Survey,
): Promise<{ reports: Survey[]; failure: unknown }> {
  const reports: Survey[] = [];
  const control = {
    signal: new AbortController().signal,
    report: (survey: Survey) => reports.push(survey),
    timeLeft: () => timeLimit,
    found,
  };
  const failure = await surveyGrid(control, planGrid(figure.settings, figure.dataset!)).catch((thrown) => thrown);
  return { reports, failure };
}

/** The finished grid of a figure. */
export async function surveyOf(figure: Figure): Promise<Survey> {
  const { reports, failure } = await reportsOf(figure);
  if (failure) throw failure;
  return reports.at(-1)!;
}

/** The rows of a dataset as the library takes them. */
export function sampleOf(dataset: Dataset) {
  return [dataset.X, labelsOf(dataset)] as const;
}
