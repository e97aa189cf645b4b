/** A grid as it is shown: each cell's number by one measure, its heat, and what it has won. */
import type { Settings } from "../../settings/settings.js";
import { isUnconverged, type Cell, type Survey } from "./survey.js";

/** What a cell is judged by. */
export type Measure = Settings["gridMeasure"];

/** The sign of each measure's winner. None is a mark of the plot. */
export const SIGNS: Readonly<Record<Measure, string>> = { cv: "★", sv: "◆", test: "✓" };

/** A cell, by one measure. */
export interface Score {
  readonly cell: Cell;
  /** A fraction, or NaN while there is none. */
  readonly value: number;
  /** The opacity of its tint, which is strongest for the least value, and even then leaves text legible. */
  readonly heat: number;
  readonly state: "pending" | "failed" | "unconverged" | "final";
  /** The measures by which it is the best so far. */
  readonly won: readonly Measure[];
}

/** The measures that the rows of a grid allow. */
export function measuresOf({ plan }: Survey): Measure[] {
  return plan.dataset.test?.X.rows ? ["cv", "sv", "test"] : ["cv", "sv"];
}

/** The number of a cell by a measure, or NaN. */
export function valueOf({ plan: { dataset } }: Survey, { summary, validation }: Cell, measure: Measure): number {
  if (measure === "cv") return validation?.error ?? NaN;
  const [part, whole] = measure === "sv" ? [summary?.support, dataset] : [summary?.testMistakes, dataset.test];
  return (part ?? NaN) / (whole?.X.rows ?? NaN);
}

/** The best cell by the rule of `gridSearch`: one that converged if any did, and of equals the least C, then γ. */
export function winnerOf(survey: Survey, measure: Measure): Cell | undefined {
  const value = (cell: Cell): number => valueOf(survey, cell, measure);
  const doubt = (cell: Cell): number => Number(measure === "cv" ? isUnconverged(cell) : !cell.summary?.isFinal);
  // The cells come by ascending γ, and the sort is stable.
  return survey.cells
    .filter((cell) => value(cell) >= 0)
    .sort((a, b) => doubt(a) - doubt(b) || value(a) - value(b) || a.c - b.c)
    .at(0);
}

/** The score of each cell. */
export function scoresOf(survey: Survey, measure: Measure): Score[] {
  const values = survey.cells.map((cell) => valueOf(survey, cell, measure));
  const known = values.filter((value) => value >= 0);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const winners = measuresOf(survey).map((by) => [by, winnerOf(survey, by)] as const);
  return survey.cells.map((cell, place) => {
    const value = values[place];
    const hasFailed = cell.failure !== undefined || (measure === "cv" && cell.validation?.status === "failed");
    return {
      cell,
      value,
      // The root spreads out the good cells, which a few hopeless ones would otherwise crowd together.
      heat: value >= 0 ? 0.42 - 0.39 * Math.sqrt((value - least) / (most - least || 1)) : 0,
      state: hasFailed ? "failed" : isUnconverged(cell) ? "unconverged" : value >= 0 ? "final" : "pending",
      won: winners.filter(([, winner]) => winner === cell).map(([by]) => by),
    };
  });
}

/** How many hold-outs each value of C or of γ won, over all values of the other. Nothing, until all are judged. */
export function winsBy({ cells }: Survey, name: "c" | "gamma"): Map<number, number> {
  const wins = new Map<number, number>();
  for (const { [name]: value, validation } of cells) {
    if (value !== undefined && validation?.wins !== undefined)
      wins.set(value, (wins.get(value) ?? 0) + validation.wins);
  }
  return wins;
}
