/** A grid as it is shown: each cell's number by one measure, its heat, and what it has won. */
import { namesOf, type Settings } from "../../settings/settings.js";
import { percent, rounded } from "../../text/numbers.js";
import { isUnconverged, type Cell, type GridResult } from "./compute.js";

/** What a cell is judged by. */
export type Measure = Settings["gridMeasure"];

/** The sign of each measure's winner. None is a mark of the plot. */
export const SIGNS: Readonly<Record<Measure, string>> = { cv: "★", sv: "◆", test: "✓", train: "✱" };

/** A cell, by one measure. */
export interface Score {
  readonly cell: Cell;
  /** A fraction or a regression's RMSE, or NaN while there is none. */
  readonly value: number;
  /** The value in writing, if there is one. */
  readonly text: string;
  /** The opacity of its tint, which is strongest for the least value, and even then leaves text legible. */
  readonly heat: number;
  readonly state: "pending" | "failed" | "unconverged" | "final";
  /** The measures by which it is the best so far. */
  readonly won: readonly Measure[];
}

/** The measures that the rows of a grid allow. #SV / N bounds no error of a regression. */
export function measuresOf({ spec: { dataset } }: GridResult): Measure[] {
  const allowed = { cv: true, sv: !dataset.targets, train: true, test: dataset.test?.X.rows };
  return namesOf(allowed).filter((measure) => allowed[measure]);
}

/** The measures whose winners have a sign. Training error has one only while it is shown, as it is no way to choose. */
export function signedMeasures(grid: GridResult, shown: Measure): Measure[] {
  return measuresOf(grid).filter((measure) => measure !== "train" || measure === shown);
}

/** An error as a percentage or, in a regression, in the units of y. */
export function errorText({ spec }: GridResult, error: number): string {
  return spec.dataset.targets ? rounded(error, 3) : percent(error);
}

/** The number of a cell by a measure, or NaN. */
export function valueOf({ spec: { dataset } }: GridResult, { summary, validation }: Cell, measure: Measure): number {
  // The search gives a regression's mean squared error.
  const cv = validation && validation.error ** (dataset.targets ? 0.5 : 1);
  const sv = summary && summary.support / dataset.X.rows;
  return { cv, sv, train: summary?.error, test: summary?.testError }[measure] ?? NaN;
}

/** The best cell by the rule of `gridSearch`: one that converged if any did, and of equals the least C, then γ. */
export function winnerOf(grid: GridResult, measure: Measure): Cell | undefined {
  const value = (cell: Cell): number => valueOf(grid, cell, measure);
  const isDoubtful = (cell: Cell): number => Number(measure === "cv" ? isUnconverged(cell) : !cell.summary?.isFinal);
  // The cells come by ascending γ, and the sort is stable.
  return grid.cells
    .filter((cell) => value(cell) >= 0)
    .sort((a, b) => isDoubtful(a) - isDoubtful(b) || value(a) - value(b) || a.c - b.c)
    .at(0);
}

/** The score of each cell. */
export function scoresOf(grid: GridResult, measure: Measure): Score[] {
  const values = grid.cells.map((cell) => valueOf(grid, cell, measure));
  const known = values.filter((value) => value >= 0);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const winners = signedMeasures(grid, measure).map((by) => [by, winnerOf(grid, by)] as const);
  return grid.cells.map((cell, index) => {
    const value = values[index];
    const hasFailed = cell.failure !== undefined || (measure === "cv" && cell.validation?.status === "failed");
    return {
      cell,
      value,
      text: value >= 0 ? errorText(grid, value) : "",
      // The root spreads out the good cells, which a few hopeless ones would otherwise crowd together.
      heat: value >= 0 ? 0.42 - 0.39 * Math.sqrt((value - least) / (most - least || 1)) : 0,
      state: hasFailed ? "failed" : isUnconverged(cell) ? "unconverged" : value >= 0 ? "final" : "pending",
      won: winners.filter(([, winner]) => winner === cell).map(([by]) => by),
    };
  });
}

/** How many hold-outs each value of C or of γ won, over all values of the other. Nothing, until all are judged. */
export function winsBy({ cells }: GridResult, name: "c" | "gamma"): Map<number, number> {
  const wins = new Map<number, number>();
  for (const { [name]: value, validation } of cells) {
    if (value !== undefined && validation?.wins !== undefined)
      wins.set(value, (wins.get(value) ?? 0) + validation.wins);
  }
  return wins;
}
