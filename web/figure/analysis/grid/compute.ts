/** Works out a grid: the fit of all rows in each cell, and beside that the search that validates them. */
import { gridSearch, type GridCell, type TrainOptions } from "../../../api/index.js";
import { range, sum } from "../../../core/lists.js";
import { labelsOf, type Classified } from "../../data/dataset.js";
import { fitDataset, fitOptions, type Fit } from "../../state/fit.js";
import { assess } from "../../state/predictions.js";
import { count } from "../../text/numbers.js";
import { TranslatableError } from "../../text/errors.js";
import type { TaskControl, PartialResult } from "../background-task.js";
import type { Choice, GridSpec } from "./spec.js";
import { WORDS } from "../../text/words/index.js";

/** What the fit of all rows comes to. */
export interface Summary {
  readonly isFinal: boolean;
  /** For each class pair. */
  readonly pairs: readonly { readonly normW: number; readonly alphaSum: number }[];
  readonly support: number;
  /** The share of the rows that it gets wrong or, in a regression, the root of the mean squared error. */
  readonly error: number;
  readonly testError: number | undefined;
}

/** What is known of a cell so far. */
export interface Cell extends Choice {
  readonly summary?: Summary;
  /** Kept only for a thumbnail, as hundreds of large models would fill the memory. */
  readonly fit?: Fit;
  /** Why all the rows have no fit. */
  readonly failure?: unknown;
  readonly validation?: GridCell;
}

/** A grid as far as it has been worked out. */
export interface GridResult extends PartialResult {
  readonly spec: GridSpec;
  /** In the order of the spec's `choices`. */
  readonly cells: readonly Cell[];
}

/** Reports the grid each time that more of it is known. */
export async function computeGrid(control: TaskControl<GridResult>, spec: GridSpec): Promise<void> {
  const { signal, timeLeft, found } = control;
  const { dataset, choices, model, cs, gammas, splits } = spec;
  let cells: readonly Cell[] = found?.cells ?? choices;
  const unfitted = range(cells.length).filter((index) => !cells[index].summary?.isFinal);
  const unsearched = cellsToSearch(spec, cells);
  let [fitsLeft, searchLeft] = [unfitted.length, unsearched.length];
  const report = (): void => {
    const progress = 1 - (fitsLeft + searchLeft * (spec.fits / cells.length - 1)) / spec.fits;
    control.report({ spec, cells, progress, isCutShort: cells.some(isUnconverged) });
  };
  const updateCell = (index: number, changes: Partial<Cell>): void => {
    cells = cells.map((cell, at) => (at === index ? { ...cell, ...changes } : cell));
    report();
  };

  const fitAll = async (): Promise<void> => {
    for (const index of unfitted) {
      const changes = await fitCell(control, spec, choices[index]).catch((failure: unknown) => ({ failure }));
      signal.throwIfAborted();
      fitsLeft--;
      updateCell(index, changes);
    }
  };
  const validateAll = async (): Promise<void> => {
    if (unsearched.length === 0) return;
    checkSplits(spec);
    const openGammas = gammas.filter((gamma) => unsearched.some((index) => choices[index].gamma === gamma));
    const search = await gridSearch(dataset.X, labelsOf(dataset), {
      ...(fitOptions(model, dataset) as TrainOptions),
      ...splits,
      grid: { gamma: openGammas.length > 0 ? openGammas : undefined, C: cs },
      signal,
      timeLimit: timeLeft(),
      onCell: (validation, at) => updateCell(unsearched[at], { validation }),
      onProgress: ({ done, total }) => {
        searchLeft = unsearched.length * (1 - done / total);
        report();
      },
    });
    // Only now are the wins known.
    cells = cells.map((cell, index) => ({
      ...cell,
      validation: search.cells[unsearched.indexOf(index)] ?? cell.validation,
    }));
    report();
  };

  // Splits that cannot be made take nothing away from the fits of all rows.
  const [, validated] = await Promise.allSettled([fitAll(), validateAll()]);
  if (cells.every(({ failure }) => failure)) throw cells[0].failure;
  // A search of some rows may find no winner among them, which is no failure of the grid.
  if (validated.status === "rejected" && cells.some(({ validation }) => !validation)) throw validated.reason;
}

/**
 * The cells that are still to be validated. The search goes along C from one fit to the next, so it takes whole rows of
 * one γ. It takes them all if it has to count the wins of hold-outs.
 */
function cellsToSearch({ splits }: GridSpec, cells: readonly Cell[]): number[] {
  const open = cells.filter(({ validation }) => "holdOuts" in splits || !validation || validation.status === "limit");
  return range(cells.length).filter((index) => open.some(({ gamma }) => gamma === cells[index].gamma));
}

/** Whether one of a cell's fits stopped before it had converged. */
export function isUnconverged({ summary, validation }: Cell): boolean {
  return summary?.isFinal === false || validation?.status === "limit" || validation?.status === "stalled";
}

/** Each fit starts cold, so that a cell's numbers are those of `train`, whatever its neighbours are. */
async function fitCell(
  { signal, timeLeft }: TaskControl<GridResult>,
  spec: GridSpec,
  choice: Choice,
): Promise<Partial<Cell>> {
  const { dataset } = spec;
  const fit = await fitDataset(dataset, { ...spec.model, ...choice }, { signal, timeLimit: timeLeft() });
  const errorOn = async (rows: Classified): Promise<number> => {
    const { scores, mistakes } = await assess(fit, rows, signal);
    return scores?.rmse ?? mistakes / rows.X.rows;
  };
  const summary = {
    isFinal: fit.isFinal,
    pairs: fit.solutions.map(({ normW, alpha }) => ({ normW, alphaSum: sum(alpha) })),
    support: fit.model?.support.length ?? 0,
    error: await errorOn(dataset),
    testError: dataset.test && (await errorOn(dataset.test)),
  };
  return { summary, failure: undefined, ...(spec.hasThumbnails && { fit }) };
}

function checkSplits({ splits, dataset: { X } }: GridSpec): void {
  if (!("holdOuts" in splits)) return;
  const { size } = splits.holdOuts;
  const rows = size < 1 ? Math.round(size * X.rows) : size;
  if (!Number.isInteger(rows) || rows >= X.rows)
    throw new TranslatableError((to) => WORDS[to].failures.holdOutSize(size, count(X.rows)));
}
