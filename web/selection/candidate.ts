import type { Status } from "../core/solution.js";
import type { Failure, FoldFit, TrainingSet } from "../engine/bindings.js";
import { worstStatus } from "./fits.js";
import type { Choice } from "./grid.js";
import { Tally } from "./scores.js";
import type { GridCell } from "./types.js";

/** The number of the split that holds out nothing. */
export const WHOLE = -1;

/** One model of a search, and what its fits have shown. Cells that differ only in what their kernel ignores share one. */
export class Candidate {
  /** For each split. */
  readonly scores = { error: [] as number[], balancedError: [] as number[] };
  failure: Failure | undefined;
  supportFraction = NaN;
  readonly #total: Tally;
  #status: Status = "optimal";
  #failedSplit = Infinity;
  #isSkipped = false;

  constructor(
    readonly choice: Choice,
    /** The places of its cells, the simplest first. */
    readonly cells: readonly number[],
    private readonly set: TrainingSet,
    public fitsLeft: number,
  ) {
    this.#total = new Tally(set);
  }

  /** Takes in the fit of a split. The order in which they come changes nothing. */
  absorb({ failure, status, winners }: FoldFit, split: number, heldOut: Int32Array): void {
    this.fitsLeft--;
    this.#status = worstStatus([this.#status, status]);
    if (failure && split < this.#failedSplit) [this.failure, this.#failedSplit] = [failure, split];
    if (failure || split === WHOLE) return;
    const { error, balancedError } = new Tally(this.set).add(heldOut, winners);
    this.scores.error[split] = error;
    this.scores.balancedError[split] = balancedError;
    this.#total.add(heldOut, winners);
  }

  /** Does without the rest of its fits. */
  skip(): void {
    this.#isSkipped = true;
    this.fitsLeft = 0;
  }

  /** What its cells say, once it has no fits left. */
  summary(): Omit<GridCell, "options"> {
    const { supportFraction, failure } = this;
    const unscored = { error: NaN, foldErrors: [], balancedError: NaN, supportFraction };
    if (failure) return { ...unscored, status: "failed", failure: failure.code };
    if (this.#isSkipped) return { ...unscored, status: "skipped" };
    const { error, balancedError } = this.#total;
    return { error, foldErrors: [...this.scores.error], balancedError, supportFraction, status: this.#status };
  }
}
