import type { Frame } from "../../../plot/frame.js";
import { isPlane } from "../../../figure/data/dataset.js";
import type { Job } from "../../../figure/base/jobs.js";
import type { Figure } from "../../../figure/state/figure.js";
import type { Fit } from "../../../figure/state/fit.js";
import { memoizeLast } from "../../../figure/base/memoize.js";
import { createFraming } from "./framing.js";
import { sampleFit, type Sampled } from "./sampling.js";
import { createComposer, type Scene } from "./compose.js";

/** A job is known by its function, so the pinned fit needs one of its own. */
const samplePinned: Job<[Fit, number, Frame], Sampled> = (...given) => sampleFit(...given);

/** A scene that keeps up with its figure. It stays the same object until something in it has changed. */
export class LiveScene {
  /** Whether a surface is still being sampled. */
  isBusy = false;
  /** Why the surface could not be. */
  failure: unknown;

  readonly #layOut: ReturnType<typeof createFraming>;
  readonly #compose: ReturnType<typeof createComposer>;
  /** Gives an empty slot for a scene whenever one of the things that it is made from is new. */
  readonly #latest = memoizeLast((..._causes: unknown[]): { scene?: Scene } => ({}));

  constructor(private readonly figure: Figure) {
    this.#layOut = createFraming(figure);
    this.#compose = createComposer(figure);
  }

  /** The scene at a size. It requests the sampling jobs. Nothing is sampled for a plot that is not `isSeen`. */
  at(width: number, height: number, isSeen: boolean): Scene | undefined {
    const { dataset, fit, pair, jobs, language, fitter, settings } = this.figure;
    const pinnedFit = this.figure.pinned.fit;
    if (!dataset) return undefined;
    const view = this.#layOut(dataset, width, height);
    const isSampled = isSeen && isPlane(dataset);
    const own = isSampled && fit ? jobs.request(sampleFit, fit, pair, view.frame) : undefined;
    const pinned = isSampled && pinnedFit ? jobs.request(samplePinned, pinnedFit, 0, view.frame) : undefined;
    this.isBusy = [own, pinned].some((job) => job?.isRunning);
    this.failure = own?.failure;
    const { highlight, legend, axes, mode, c, readouts } = settings;
    const drawn = [dataset, view.pixels, own?.value?.surface, pinned?.value?.surface, fit, pair, fitter.failure];
    const latest = this.#latest(...drawn, language, highlight, legend, axes, mode, c === Infinity, readouts);
    return (latest.scene ??= this.#compose(view, own?.value, pinned?.value));
  }
}
