/** Works out a grid: the fit of all rows in each cell, and beside that the search that validates them. */
import { gridSearch, type GridCell } from "../../../api/index.js";
import { range, sum } from "../../../core/lists.js";
import { labelsOf } from "../../data/dataset.js";
import { fitDataset, fitOptions, type Fit } from "../../state/fit.js";
import { assess } from "../../state/predictions.js";
import { count } from "../../text/numbers.js";
import { Trouble } from "../../text/trouble.js";
import type { Control, Outcome } from "../errand/index.js";
import type { Choice, GridPlan } from "./plan.js";
import { WORDS } from "./words.js";

/** What the fit of all rows comes to. */
export interface Summary {
  readonly isFinal: boolean;
  /** For each class pair. */
  readonly pairs: readonly { readonly normW: number; readonly alphaSum: number }[];
  readonly support: number;
  readonly mistakes: number;
  readonly testMistakes: number | undefined;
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
export interface Survey extends Outcome {
  readonly plan: GridPlan;
  /** In the order of the plan's `choices`. */
  readonly cells: readonly Cell[];
}

/** Reports the grid each time that more of it is known. */
export async function surveyGrid(control: Control<Survey>, plan: GridPlan): Promise<void> {
  const { signal, timeLeft, found } = control;
  const { dataset, choices, model, cs, gammas, splits } = plan;
  let cells: readonly Cell[] = found?.cells ?? choices;
  const unfitted = range(cells.length).filter((place) => !cells[place].summary?.isFinal);
  const unsearched = placesToSearch(plan, cells);
  let [fitsLeft, searchLeft] = [unfitted.length, unsearched.length];
  const report = (): void => {
    const progress = 1 - (fitsLeft + searchLeft * (plan.fits / cells.length - 1)) / plan.fits;
    control.report({ plan, cells, progress, isCutShort: cells.some(isUnconverged) });
  };
  const learn = (place: number, news: Partial<Cell>): void => {
    cells = cells.map((cell, at) => (at === place ? { ...cell, ...news } : cell));
    report();
  };

  const fitAll = async (): Promise<void> => {
    for (const place of unfitted) {
      const news = await fitCell(control, plan, choices[place]).catch((failure: unknown) => ({ failure }));
      signal.throwIfAborted();
      fitsLeft--;
      learn(place, news);
    }
  };
  const validateAll = async (): Promise<void> => {
    if (unsearched.length === 0) return;
    checkSplits(plan);
    const openGammas = gammas.filter((gamma) => unsearched.some((place) => choices[place].gamma === gamma));
    const search = await gridSearch(dataset.X, labelsOf(dataset), {
      ...fitOptions(model, dataset),
      ...splits,
      grid: { gamma: openGammas.length > 0 ? openGammas : undefined, C: cs },
      signal,
      timeLimit: timeLeft(),
      onCell: (validation, at) => learn(unsearched[at], { validation }),
      onProgress: ({ done, total }) => {
        searchLeft = unsearched.length * (1 - done / total);
        report();
      },
    });
    // Only now are the wins known.
    cells = cells.map((cell, place) => ({
      ...cell,
      validation: search.cells[unsearched.indexOf(place)] ?? cell.validation,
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
function placesToSearch({ splits }: GridPlan, cells: readonly Cell[]): number[] {
  const open = cells.filter(({ validation }) => "holdOuts" in splits || !validation || validation.status === "limit");
  return range(cells.length).filter((place) => open.some(({ gamma }) => gamma === cells[place].gamma));
}

/** Whether one of a cell's fits stopped before it had converged. */
export function isUnconverged({ summary, validation }: Cell): boolean {
  return summary?.isFinal === false || validation?.status === "limit" || validation?.status === "stalled";
}

/** Each fit starts cold, so that a cell's numbers are those of `train`, whatever its neighbours are. */
async function fitCell({ signal, timeLeft }: Control<Survey>, plan: GridPlan, choice: Choice): Promise<Partial<Cell>> {
  const { dataset } = plan;
  const fit = await fitDataset(dataset, { ...plan.model, ...choice }, { signal, timeLimit: timeLeft() });
  const summary = {
    isFinal: fit.isFinal,
    pairs: fit.solutions.map(({ normW, alpha }) => ({ normW, alphaSum: sum(alpha) })),
    support: fit.model?.support.length ?? 0,
    mistakes: (await assess(fit, dataset, signal)).mistakes,
    testMistakes: dataset.test && (await assess(fit, dataset.test, signal)).mistakes,
  };
  return { summary, failure: undefined, ...(plan.hasThumbnails && { fit }) };
}

function checkSplits({ splits, dataset: { X } }: GridPlan): void {
  if (!("holdOuts" in splits)) return;
  const { size } = splits.holdOuts;
  const rows = size < 1 ? Math.round(size * X.rows) : size;
  if (!Number.isInteger(rows) || rows >= X.rows) throw new Trouble((to) => WORDS[to].badSize(size, count(X.rows)));
}
