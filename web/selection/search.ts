import type { Problem } from "../api/problem.js";
import { failureError } from "../api/train.js";
import type { Progress } from "../core/options.js";
import { type CheckedOptions, invalidOption } from "../core/read-options.js";
import { rounded } from "../core/wording.js";
import type { FoldFit } from "../engine/bindings.js";
import { Candidate, WHOLE } from "./candidate.js";
import { formulaOf, runFits } from "./fits.js";
import { bySimplicity } from "./grid.js";
import { groupBy, range, sum } from "./lists.js";
import { weightedRowCount } from "./scores.js";
import type { GridCell, GridSearchOptions } from "./types.js";

/** The share of `timeLimit` that is kept for training the winner. */
export const REFIT_SHARE = 0.1;

/** Scores this close are a tie: equal balanced errors can differ by rounding. */
const TIE = 1e-12;

/** Scores the cells of a grid on the same splits, and picks the best. */
export class Search {
  readonly cells: GridCell[] = [];
  /** The simplest first, and so by ascending C. */
  readonly #candidates: Candidate[];
  readonly #weightedRows: number;
  #iterations = 0;

  constructor(
    private readonly problem: Problem,
    private readonly cellOptions: readonly GridCell["options"][],
    private readonly heldOut: readonly Int32Array[],
    private readonly options: CheckedOptions & GridSearchOptions,
    private readonly startedAt: number,
  ) {
    const choices = cellOptions.map((cell) => ({ ...options, ...cell }));
    const compare = bySimplicity(problem);
    const simplestFirst = range(choices.length).sort((a, b) => compare(choices[a], choices[b]));
    this.#candidates = groupBy(simplestFirst, (cell) =>
      JSON.stringify([formulaOf(choices[cell]), choices[cell].C]),
    ).map((cells) => new Candidate(choices[cells[0]], cells, problem.set, heldOut.length + 1));
    this.#weightedRows = weightedRowCount(problem.set);
  }

  /** Fills in `cells`, and returns the best of them. */
  async run(): Promise<GridCell> {
    const { heldOut, options } = this;
    const whole = new Int32Array();
    if (options.maxSupportFraction) {
      await this.#fit([whole], WHOLE);
      await this.#fit(heldOut, 0);
    } else {
      await this.#fit([whole, ...heldOut], WHOLE);
    }
    const contenders = this.#contenders();
    if (options.holdOuts) this.#countWins(contenders);
    return this.cells[winningCell(contenders, ({ cells }) => this.cells[cells[0]][options.criterion ?? "error"])];
  }

  /** The `onProgress` of the next stage, which speaks for the whole call. It counts fits, and the winner's is the last. */
  watchStage(isRefit = false): (progress: Progress) => void {
    const earlierIterations = this.#iterations;
    const total = this.#candidates.length * (this.heldOut.length + 1) + 1;
    return (stage) => {
      const left =
        sum(this.#candidates.map(({ fitsLeft }) => fitsLeft)) + (isRefit && stage.done === stage.total ? 0 : 1);
      const iterations = (this.#iterations = earlierIterations + stage.iterations);
      this.options.onProgress?.({
        ...stage,
        done: total - left,
        total,
        iterations,
        elapsed: performance.now() - this.startedAt,
      });
    };
  }

  /** Fits the candidates that are not finished on some splits, which are numbered from `first`. */
  #fit(heldOut: readonly Int32Array[], first: number): Promise<void> {
    const { problem, options, startedAt } = this;
    const open = this.#candidates.filter(({ fitsLeft }) => fitsLeft > 0);
    const groups = groupBy(open, ({ choice }) => JSON.stringify(formulaOf(choice)));
    return runFits(
      problem,
      {
        paths: groups.map((group) => ({
          formula: formulaOf(group[0].choice),
          Cs: Float64Array.from(group, ({ choice }) => choice.C),
        })),
        heldOut,
        wantsDecisions: false,
        onFit: (fit, path, step, split) => this.#absorb(groups[path][step], fit, first + split),
        startedAt,
      },
      { ...options, timeLimit: (1 - REFIT_SHARE) * options.timeLimit, onProgress: this.watchStage() },
    );
  }

  #absorb(candidate: Candidate, fit: FoldFit, split: number): void {
    const { maxSupportFraction, onCell, signal } = this.options;
    candidate.absorb(fit, split, this.heldOut[split]);
    if (split === WHOLE) {
      if (!fit.failure) candidate.supportFraction = fit.supportCount / this.#weightedRows;
      if (maxSupportFraction && (fit.failure || candidate.supportFraction > maxSupportFraction)) candidate.skip();
    }
    if (candidate.fitsLeft > 0) return;
    for (const place of candidate.cells) {
      this.cells[place] = { options: this.cellOptions[place], ...candidate.summary() };
      if (!signal?.aborted) onCell?.(this.cells[place], place);
    }
  }

  /** The candidates that may win. The scores of an unfinished fit can be anything, so it wins only for want of others. */
  #contenders(): Candidate[] {
    const withStatus = (...statuses: GridCell["status"][]): Candidate[] =>
      this.#candidates.filter(({ cells }) => statuses.includes(this.cells[cells[0]].status));
    for (const found of [withStatus("optimal"), withStatus("limit", "stalled")]) if (found.length > 0) return found;

    const fractions = withStatus("skipped").map(({ supportFraction }) => supportFraction);
    const [{ failure, choice }] = this.#candidates;
    if (failure && fractions.length === 0) {
      throw failureError(failure, { ...this.problem, settings: { ...this.problem.settings, ...formulaOf(choice) } });
    }
    const least = rounded(Math.min(...fractions));
    throw invalidOption(
      "maxSupportFraction",
      `maxSupportFraction leaves no cell to choose: the least #SV / N is ${least}.`,
    );
  }

  #countWins(contenders: readonly Candidate[]): void {
    // The fraction of support vectors is the same on every split.
    const score = this.options.criterion === "balancedError" ? "balancedError" : "error";
    const wins = this.cells.map(() => 0);
    this.heldOut.forEach((_, split) => wins[winningCell(contenders, ({ scores }) => scores[score][split])]++);
    wins.forEach((count, place) => (this.cells[place] = { ...this.cells[place], wins: count }));
  }
}

/** The place of the simplest cell with the least score. */
function winningCell(simplestFirst: readonly Candidate[], scoreOf: (candidate: Candidate) => number): number {
  return simplestFirst.reduce((best, next) => (scoreOf(next) < scoreOf(best) - TIE ? next : best)).cells[0];
}
