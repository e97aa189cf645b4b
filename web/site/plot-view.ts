import { paint } from "../plot/canvas.js";
import { covers, extentOf, frameFor, type Frame } from "../plot/frame.js";
import type { AxisNames } from "../plot/marks/axes.js";
import type { Points } from "../plot/marks/points.js";
import { scene, type DrawnFit } from "../plot/scene.js";
import { INKS, type Theme } from "../plot/shapes.js";
import { sampleSurface } from "../plot/surface.js";
import { reasonOf } from "./reason.js";
import type { Fit } from "./state/fitter.js";

/** What the plot is asked to show. Its parts never change, so a new object means new contents. */
export interface Subject {
  readonly points: Points;
  /** The points that set the view, so that it holds still while others are added. */
  readonly home: Points;
  readonly axisNames: AxisNames;
  readonly fit: Fit | undefined;
}

/** Below this many pixels there is no room inside the axes. */
const SMALLEST = 80;

/** A canvas that keeps itself painted, through changes of subject, size, screen density and colour scheme. */
export class PlotView {
  readonly canvas = document.createElement("canvas");
  /** Absent while the canvas is hidden. */
  frame: Frame | undefined;
  /** The fit as it is drawn, which lags behind the subject's while its surface is sampled. */
  drawn: DrawnFit | undefined;
  /** Why the surface could not be sampled. */
  failure: string | undefined;

  readonly #onChange: () => void;
  #subject: Subject | undefined;
  #sampling: AbortController | undefined;
  #paintIsDue = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    new ResizeObserver(() => {
      this.#reframe();
      void this.#sample();
      this.#paint();
    }).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#paintSoon());
    this.#watchDensity();
  }

  /** Whether the pixels are still catching up with the subject. */
  get busy(): boolean {
    return this.#paintIsDue || this.#sampling !== undefined;
  }

  show(subject: Subject): void {
    const before = this.#subject;
    this.#subject = subject;
    const reframed = subject.points !== before?.points && this.#reframe();
    if (reframed || subject.fit !== before?.fit) void this.#sample();
    if (subject.points !== before?.points || !subject.fit !== !before.fit) this.#paintSoon();
  }

  /** Returns whether the view moved. */
  #reframe(): boolean {
    const before = JSON.stringify(this.frame?.extent);
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (this.#subject && Math.min(width, height) >= SMALLEST) {
      const home = frameFor(extentOf(this.#subject.home.xy), width, height);
      const all = extentOf(this.#subject.points.xy);
      this.frame = covers(home.extent, all) ? home : frameFor(all, width, height);
    } else {
      this.frame = undefined;
    }
    return JSON.stringify(this.frame?.extent) !== before;
  }

  async #sample(): Promise<void> {
    this.#sampling?.abort();
    this.#sampling = this.failure = undefined;
    const fit = this.#subject?.fit;
    if (!fit || !this.frame) {
      this.drawn = undefined;
      return;
    }
    const { signal } = (this.#sampling = new AbortController());
    const f = (xy: Float64Array): Float64Array => fit.decisionFunction({ data: xy, rows: xy.length / 2, cols: 2 });
    const { category: categories, report } = fit.solution;
    try {
      for await (const surface of sampleSurface(f, this.frame, signal)) {
        if (signal.aborted) return;
        this.drawn = { categories, surface, converged: report.status === "optimal" };
        this.#paintSoon();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.drawn = undefined;
      this.failure = reasonOf(error);
      this.#paintSoon();
    }
    if (!signal.aborted) this.#sampling = undefined;
  }

  #paintSoon(): void {
    if (this.#paintIsDue) return;
    this.#paintIsDue = true;
    requestAnimationFrame(() => {
      this.#paintIsDue = false;
      this.#paint();
    });
  }

  #paint(): void {
    const { canvas, frame } = this;
    if (!frame || !this.#subject) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const { points, axisNames } = this.#subject;
    paint(canvas, scene(frame, points, axisNames, this.drawn), themeOf(canvas), devicePixelRatio);
    this.#onChange();
  }

  /** Zooming, or a move to another screen, changes the density without changing the size. */
  #watchDensity(): void {
    const onChange = (): void => {
      this.#paintSoon();
      this.#watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
  }
}

/** Each ink is the CSS variable of its name. */
function themeOf(element: Element): Theme {
  const style = getComputedStyle(element);
  const colours = Object.fromEntries(INKS.map((ink) => [ink, style.getPropertyValue(`--${ink}`)]));
  return { colours: colours as Theme["colours"], fontFamily: style.fontFamily };
}
