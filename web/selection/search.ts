import { groupBy, range, sum } from "../core/lists.js";
import { notice } from "../core/messages.js";
import type { Progress } from "../core/options.js";
import { invalidOption } from "../core/read-options.js";
import type { Failure, FoldFit } from "../engine/bindings.js";
import { throwFailure } from "../training/failure.js";
import type { Problem } from "../training/problem.js";
import { cellScores, lossOf, type SearchOptions } from "./criterion.js";
import { formulaOf, pathOf, runFits, worstStatus } from "./fits.js";
import { bySimplicity } from "./grid.js";
import { errorOf, foldErrorsOf, gatherPredictions, weightedRowCount } from "./held-out.js";
import type { GridCell } from "./types.js";

/** How long past the time limit the stopped fits of a first candidate may take. On many rows they would take seconds. */
const WRAP_UP_MS = 50;

/** Scores this close, relative to their size, are a tie: equal balanced errors can differ by rounding. */
const TIE = 1e-12;

/** Thrown from a callback to end a run. */
const OUT_OF_TIME = new Error();

/** The numbers of a cell until they are measured. */
const UNMEASURED = { score: NaN, error: NaN, balancedError: NaN, trainingError: NaN, supportFraction: NaN };

/** One model to try. Cells that differ only in what their kernel ignores share one. */
interface Candidate {
  readonly problem: Problem;
  /** The indices of its cells, the simplest first. */
  readonly cells: readonly number[];
  /** The fit of all rows, then that of each split. They are dropped once the last is in. */
  readonly fits: FoldFit[];
  /** How many of those are still to come. */
  left: number;
  /** Once it has been scored: the value of the criterion on each of the `holdOuts`. */
  scores?: number[];
  failure?: Failure | undefined;
}

/** Scores the cells of a grid on the same splits, and picks the best. */
export class Search {
  readonly cells: GridCell[] = [];
  /** The simplest first, and so by ascending C. */
  readonly #candidates: Candidate[];
  #iterations = 0;

  /** `problems` and `cellOptions` have one entry for each cell. */
  constructor(
    problems: readonly Problem[],
    private readonly cellOptions: readonly GridCell["options"][],
    private readonly heldOut: readonly Int32Array[],
    private readonly options: SearchOptions,
    private readonly startedAt: number,
  ) {
    const compare = bySimplicity(problems[0]);
    const simplestFirst = range(problems.length).sort((a, b) => compare(problems[a].settings, problems[b].settings));
    const modelOf = (cell: number): unknown => [preparationOf(problems[cell]), pathOf([problems[cell].settings])];
    this.#candidates = groupBy(simplestFirst, modelOf).map((cells) => ({
      problem: problems[cells[0]],
      cells,
      fits: [],
      left: heldOut.length + 1,
    }));
  }

  /** The index of the cell that is tried first, and wins if time runs out before any has a score. */
  get simplest(): number {
    return this.#candidates[0].cells[0];
  }

  /** Fills in `cells` within `timeLimit` of the call's start, and returns the best of them. */
  async run(timeLimit: number): Promise<GridCell> {
    const { cells, heldOut, options } = this;
    const noRows = new Int32Array();
    if (options.maxSupportFraction) {
      // The fits of all rows come first, as they may spare a candidate its splits.
      await this.#fit([noRows], 0, timeLimit);
      await this.#fit(heldOut, 1, timeLimit);
    } else {
      await this.#fit([noRows, ...heldOut], 0, timeLimit);
    }

    const eligible = this.#eligible();
    const winner = (scoreOf: (candidate: Candidate) => number): number =>
      eligible.reduce((best, next) =>
        isLess(lossOf(scoreOf(next), options), lossOf(scoreOf(best), options)) ? next : best,
      ).cells[0];
    if (options.holdOuts) {
      const winners = heldOut.map((_, split) => winner(({ scores }) => scores?.[split] ?? NaN));
      cells.forEach(
        (cell, cellIndex) => (cells[cellIndex] = { ...cell, wins: winners.filter((won) => won === cellIndex).length }),
      );
    }
    return cells[winner((candidate) => cells[candidate.cells[0]].score)];
  }

  /** The `onProgress` of the next stage, which speaks for the whole call. It counts fits, and the winner's is the last. */
  progressOfStage(isRefit = false): (progress: Progress) => void {
    const earlierIterations = this.#iterations;
    const total = this.#candidates.length * (this.heldOut.length + 1) + 1;
    return (stage) => {
      const left = sum(this.#candidates.map(({ left }) => left)) + (isRefit && stage.done === stage.total ? 0 : 1);
      const iterations = (this.#iterations = earlierIterations + stage.iterations);
      const elapsed = performance.now() - this.startedAt;
      this.options.onProgress?.({ ...stage, done: total - left, total, iterations, elapsed });
    };
  }

  /** Fits the candidates that are not finished on some splits. `first` is the index of the first among their fits. */
  async #fit(heldOut: readonly Int32Array[], first: number, timeLimit: number): Promise<void> {
    const { options, startedAt } = this;
    const { criterion } = options;
    const open = this.#candidates.filter(({ left }) => left > 0);
    const lateness = (): number => performance.now() - startedAt - timeLimit;
    const endIfOverdue = (): void => {
      if (lateness() > WRAP_UP_MS) throw OUT_OF_TIME;
    };
    const lacksFits = ({ fits, left }: Candidate): boolean => left > 0 && heldOut.some((_, at) => !fits[first + at]);
    let hasEligible = false;
    try {
      for (const alike of groupBy(open, ({ problem }) => preparationOf(problem))) {
        const groups = groupBy(alike, ({ problem }) => formulaOf(problem.settings));
        endIfOverdue();
        const report = this.progressOfStage();
        const onProgress = (progress: Progress): void => {
          report(progress);
          endIfOverdue();
        };
        await runFits(
          alike[0].problem,
          {
            paths: groups.map((group) => pathOf(group.map(({ problem }) => problem.settings))),
            heldOut,
            wantsDecisions: options.task === "regression" || criterion === "auc" || typeof criterion === "function",
            onFit: (fit, path, step, split) => {
              const candidate = groups[path][step];
              candidate.fits[first + split] = fit;
              if (--candidate.left === 0 || first + split === 0) this.#score(candidate);
              // An eligible candidate has all the fits of this stage, and is neither skipped nor failed.
              hasEligible ||= candidate.left > 0 ? !lacksFits(candidate) : candidate.scores !== undefined;
              // Even a fit that is stopped at once takes time to wrap up, so the rest are dropped as soon as one can win.
              if (hasEligible && lateness() > 0) throw OUT_OF_TIME;
            },
            startedAt,
          },
          { ...options, timeLimit, onProgress },
        );
      }
    } catch (reason) {
      if (reason !== OUT_OF_TIME) throw reason;
      for (const candidate of open.filter(lacksFits)) this.#finish(candidate, { status: "limit" });
    }
  }

  /** Finishes the cells of a candidate whose fits are all in, or whose fit of all rows rules it out. */
  #score(candidate: Candidate): void {
    const { heldOut, options } = this;
    const { problem } = candidate;
    const { set } = problem;
    const { maxSupportFraction } = options;
    const [whole, ...fits] = candidate.fits;
    const supportFraction = whole.failure ? NaN : whole.supportCount / weightedRowCount(set);
    const isSkipped = maxSupportFraction && !(supportFraction <= maxSupportFraction);
    if (candidate.left > 0 && !isSkipped) return;

    const failure = (candidate.failure = candidate.fits.find((fit) => fit.failure)?.failure);
    if (failure || isSkipped) {
      this.#finish(
        candidate,
        failure
          ? {
              supportFraction,
              status: "failed",
              failure: failure.code === "INDEFINITE_KERNEL" ? "NOT_SEPARABLE" : failure.code,
            }
          : { supportFraction, status: "skipped" },
      );
      return;
    }

    const scoresOf = (rows: readonly Int32Array[], some: FoldFit[]): ReturnType<typeof cellScores> =>
      cellScores(problem, gatherPredictions(set, rows, some), options, supportFraction);
    candidate.scores = options.holdOuts ? fits.map((fit, split) => scoresOf([heldOut[split]], [fit]).score) : [];
    const allRows = set.classOf.map((_, row) => row);
    this.#finish(candidate, {
      ...scoresOf(heldOut, fits),
      foldErrors: foldErrorsOf(set, heldOut, fits),
      trainingError: errorOf(set, gatherPredictions(set, [allRows], [whole])),
      supportFraction,
      status: worstStatus(candidate.fits),
    });
  }

  #finish(candidate: Candidate, known: Partial<GridCell> & Pick<GridCell, "status">): void {
    const { onCell, signal } = this.options;
    candidate.left = 0;
    candidate.fits.length = 0;
    for (const cellIndex of candidate.cells) {
      const options = this.cellOptions[cellIndex];
      this.cells[cellIndex] = { options, ...UNMEASURED, foldErrors: [], ...known };
      if (!signal?.aborted) onCell?.(this.cells[cellIndex], cellIndex);
    }
  }

  /** The candidates that may win. The scores of an unfinished fit can be anything, so it wins only for want of others. */
  #eligible(): Candidate[] {
    const { cells } = this;
    const scored = this.#candidates.filter(({ scores }) => scores);
    const converged = scored.filter((candidate) => cells[candidate.cells[0]].status === "optimal");
    if (scored.length > 0) return converged.length > 0 ? converged : scored;

    const untried = this.#candidates.find((candidate) => cells[candidate.cells[0]].status === "limit");
    if (untried) return [untried];

    const fractions = cells.filter(({ status }) => status === "skipped").map((cell) => cell.supportFraction);
    const [{ failure, problem }] = this.#candidates;
    if (failure && fractions.length === 0) throwFailure(failure, problem);
    throw invalidOption("maxSupportFraction", notice("everyCellSkipped", { least: Math.min(...fractions) }));
  }
}

/** What the engine settles once for a session, so that cells which differ in it need sessions of their own. */
function preparationOf({ settings: { scale, classWeight, rank } }: Problem): unknown {
  return [scale, classWeight, rank];
}

/** Whether a loss is better than another by more than rounding. Any number is better than NaN. */
function isLess(loss: number, other: number): boolean {
  return Number.isNaN(other) ? !Number.isNaN(loss) : loss + TIE * Math.abs(loss) < other;
}
