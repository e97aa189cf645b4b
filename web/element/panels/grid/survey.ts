/** Works out a grid: the fit of all rows in each cell, and beside that the search that validates them. */
import { gridSearch, type GridCell } from "../../../api/index.js";
import { sum } from "../../../core/lists.js";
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
  const { signal, timeLeft } = control;
  const { dataset, choices, model, cs, gammas, splits } = plan;
  let cells: readonly Cell[] = choices;
  let [fitted, searched] = [0, 0];
  const report = (): void => {
    const progress = (fitted + searched * (plan.fits - choices.length)) / plan.fits;
    control.report({ plan, cells, progress, isCutShort: cells.some(isUnconverged) });
  };
  const learn = (place: number, news: Partial<Cell>): void => {
    cells = cells.map((cell, at) => (at === place ? { ...cell, ...news } : cell));
    report();
  };

  const fitAll = async (): Promise<void> => {
    for (const [place, choice] of choices.entries()) {
      const news = await fitCell(control, plan, choice).catch((failure: unknown) => ({ failure }));
      signal.throwIfAborted();
      fitted++;
      learn(place, news);
    }
  };
  const validateAll = async (): Promise<void> => {
    checkSplits(plan);
    const search = await gridSearch(dataset.X, labelsOf(dataset), {
      ...fitOptions(model, dataset),
      ...splits,
      grid: { gamma: gammas.length > 0 ? gammas : undefined, C: cs },
      signal,
      timeLimit: timeLeft(),
      onCell: (validation, place) => learn(place, { validation }),
      onProgress: ({ done, total }) => {
        searched = done / total;
        report();
      },
    });
    // Only now are the wins known.
    cells = cells.map((cell, place) => ({ ...cell, validation: search.cells[place] }));
    report();
  };

  // Splits that cannot be made take nothing away from the fits of all rows.
  const [, validated] = await Promise.allSettled([fitAll(), validateAll()]);
  if (cells.every(({ failure }) => failure)) throw cells[0].failure;
  if (validated.status === "rejected") throw validated.reason;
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
  return { summary, ...(plan.hasThumbnails && { fit }) };
}

function checkSplits({ splits, dataset: { X } }: GridPlan): void {
  if (!("holdOuts" in splits)) return;
  const { size } = splits.holdOuts;
  const rows = size < 1 ? Math.round(size * X.rows) : size;
  if (!Number.isInteger(rows) || rows >= X.rows) throw new Trouble((to) => WORDS[to].badSize(size, count(X.rows)));
}
