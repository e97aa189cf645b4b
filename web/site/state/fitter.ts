import { SvmError, train, type Progress, type TrainedModel } from "../../api/index.js";
import type { Points, Sign } from "../../plot/marks/points.js";
import { reasonOf } from "../reason.js";
import { STRINGS } from "../strings.js";
import type { FitOptions } from "./settings.js";

/** A model of the page's points. */
export type Fit = TrainedModel<Sign>;

/** Whether a fit answers the latest input (`converged`, `unconverged`), an earlier one (`training`), or there is none. */
export type Phase = "training" | "converged" | "unconverged" | "failed";

/** Milliseconds after which a fit is shown as it stands, with an offer to go on. */
const PATIENCE = 10_000;
/** Up to this many points each mark is seen on its own, so it is worth a tolerance at which categories are settled. */
const FEW_POINTS = 500;

/** Keeps a fit up to date. The latest request wins, and starts from the fit before it. */
export class Fitter {
  fit: Fit | undefined;
  phase: Phase = "training";
  progress: Progress | undefined;
  /** Why the phase is `failed`. */
  failure = "";

  readonly #onChange: () => void;
  #running = new AbortController();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Drops the fit, when it says nothing about the points to come. */
  forget(): void {
    this.fit = undefined;
  }

  /** Cancels any fit under way and starts this one. Only an unhurried fit may outlast `PATIENCE`. */
  async request({ xy, signs }: Points, options: FitOptions, unhurried = false): Promise<void> {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    this.phase = "training";
    this.progress = undefined;
    this.#onChange();
    try {
      const fit = await train({ data: xy, rows: signs.length, cols: 2 }, signs, {
        ...options,
        tol: signs.length <= FEW_POINTS ? 1e-6 : undefined,
        timeLimit: unhurried ? undefined : PATIENCE,
        warmStart: this.fit,
        signal,
        onProgress: (progress) => {
          if (signal.aborted) return;
          this.progress = progress;
          this.#onChange();
        },
      });
      if (signal.aborted) return;
      this.fit = fit;
      this.phase = fit.solution.report.status === "optimal" ? "converged" : "unconverged";
    } catch (error) {
      if (signal.aborted) return;
      this.fit = undefined;
      this.phase = "failed";
      const overflowed = error instanceof SvmError && error.code === "KERNEL_OVERFLOW";
      this.failure = overflowed ? STRINGS.fit.overflow : reasonOf(error);
    }
    this.#onChange();
  }
}
