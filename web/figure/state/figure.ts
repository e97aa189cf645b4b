import type { Task } from "../../api/index.js";
import type { ColumnScaling } from "../../core/options.js";
import { LIGHT } from "../../plot/palette.js";
import type { Theme } from "../../plot/shapes.js";
import { type Dataset } from "../data/dataset.js";
import type { Table } from "../data/table.js";
import {
  changesIn,
  DATA_FIELDS,
  INITIAL,
  only,
  sourceOf,
  type DataSettings,
  type Settings,
} from "../settings/settings.js";
import type { Language } from "../text/language.js";
import { WORDS } from "../text/words/index.js";
import { DataStore } from "./data-store.js";
import { Jobs } from "../base/jobs.js";
import { fitOptions, scalingOf, type Fit, type FitOptions, type FitSolution } from "./fit.js";
import { areSame } from "../base/memoize.js";
import { Fitter } from "./fitter.js";
import { PinnedFitter } from "./pinned-fitter.js";
import { Observable } from "../base/observable.js";

/** Whether the fit on show answers the latest input (`converged`, `unconverged`), an earlier one, or there is none. */
export type Phase = "training" | "converged" | "unconverged" | "failed";

/** The settings that are in the units of the features, with their defaults. */
const OF_UNITS = { gamma: undefined, scale: undefined, gridGamma: undefined } satisfies Partial<Settings>;
/** The settings that are in the units of a regression's y, with their defaults. */
export const OF_TARGET = { c: undefined, epsilon: undefined, gridC: undefined } satisfies Partial<Settings>;
/** The settings that name rows, features or classes, with their defaults. */
const OF_ROWS = {
  pin: undefined,
  point: undefined,
  highlight: [],
  axes: undefined,
  pair: undefined,
  classWeight: "none",
} satisfies Partial<Settings>;

/** All that a figure knows, and the ways to change it. It knows nothing of the DOM, so it also runs in Node. */
export class Figure extends Observable {
  language: Language = "en";
  theme: Theme = LIGHT;
  /** The pixels of a canvas to each of the page's. */
  density = 1;
  /** The class of the next added point, by its index. */
  pen = 1;
  readonly fitter = new Fitter(this.changed);
  readonly pinned = new PinnedFitter(this.changed);
  readonly jobs = new Jobs(this.changed);

  #data = new DataStore();
  #settings = INITIAL;
  #authored: Partial<Settings> = {};
  #step: Fit | undefined;
  /** The settings that each table was last shown with, for Undo and Redo to bring back. */
  readonly #settingsOf = new WeakMap<Table, Settings>();
  /** The source of the rows at the last update, their task, and the name of their target if they have one. */
  #source: readonly [source?: unknown, task?: unknown, target?: unknown] = [];
  /** Present while the figure runs. */
  #unsubscribe: (() => void) | undefined;

  /** The rows, which other figures may share. */
  get data(): DataStore {
    return this.#data;
  }

  set data(store: DataStore) {
    const wasRunning = this.isRunning;
    this.stop();
    this.#data = store;
    if (wasRunning) this.start();
  }

  /** Whether it has started, and not stopped since. */
  get isRunning(): boolean {
    return this.#unsubscribe !== undefined;
  }

  get settings(): Settings {
    return { ...this.#settings, ...this.#data.settings };
  }

  /** The latest rows. The fit may still be of earlier ones, which `fit.dataset` has: match them by their `ids`. */
  get dataset(): Dataset | undefined {
    return this.#data.dataset;
  }

  /** The task in force. A built-in set may have brought its own. */
  get task(): Task {
    return this.dataset?.task ?? this.#data.settings.task;
  }

  /** The scaling in force, which is chosen for the data where the setting is left out. */
  get scale(): ColumnScaling {
    return scalingOf(this.#settings, this.dataset);
  }

  /** The options of `train` that the settings come to. The fit may not have caught up with them. */
  get options(): FitOptions | undefined {
    return this.dataset && fitOptions(this.#settings, this.dataset);
  }

  /** The fit to show: a step of the solver if one is on show, or else the latest that has ended. */
  get fit(): Fit | undefined {
    return this.#step ?? this.fitter.fit;
  }

  get phase(): Phase {
    if (this.#data.isLoading || this.fitter.isBusy) return "training";
    return this.fit ? (this.fit.isFinal ? "converged" : "unconverged") : "failed";
  }

  /** Whether the data, the fit or any job is still to come. */
  get isBusy(): boolean {
    return this.phase === "training" || this.fitter.isProvisional || this.pinned.isBusy || this.jobs.isBusy;
  }

  /** The index, among the fit's pairs, of the one whose margin is shown. */
  get pair(): number {
    const { pair = [] } = this.#settings;
    const isNamed = (classIndex: number): boolean => pair.includes(String(this.fit?.dataset.classes[classIndex]));
    return Math.max(
      0,
      this.fit?.pairs.findIndex(({ negative, positive }) => isNamed(negative) && isNamed(positive)) ?? 0,
    );
  }

  /** That of the pair on show. The pocket algorithm has none. */
  get solution(): FitSolution | undefined {
    return this.fit?.solutions.at(this.pair);
  }

  /** The id of the row to explain: the one that is pointed at, or else the chosen one. */
  get focus(): number | undefined {
    return this.#data.pointed ?? this.#settings.point;
  }

  /** Changes some settings. A change to the rows can be undone only if `data.checkpoint()` came before it. */
  set(patch: Partial<Settings>): void {
    // A number for γ turns the default scaling off, but a reader who changes γ means to change nothing else.
    const { scale, dataset } = this;
    const { gamma } = { ...this.#settings, ...patch };
    const wouldRescale = !("scale" in patch) && scalingOf({ ...this.#settings, gamma }, dataset) !== scale;
    this.#apply(wouldRescale ? { ...patch, scale } : patch);
  }

  /** As `set`, for the author of the page and not its reader. */
  author(patch: Partial<Settings>): void {
    this.#authored = { ...this.#authored, ...patch };
    this.#data.noteAuthored(only(DATA_FIELDS, patch));
    this.#apply(patch);
  }

  /** Goes to other data, with none of the choices that were made for the last. It can be undone. */
  open(source: Partial<DataSettings>): void {
    const before = this.dataset?.table;
    this.#data.open(source);
    // A file that turns out to be bad must leave everything as it was.
    const unsubscribe = this.#data.subscribe(() => {
      if (this.#data.isLoading) return;
      unsubscribe();
      const table = this.dataset?.table;
      // An Undo cancels the load, and goes to rows that keep their own settings.
      if (table === before || this.#data.canRedo) return;
      const hasSameUnits = table?.isSynthetic && before?.isSynthetic;
      const hasSameTarget = table?.task === before?.task && (hasSameUnits || table?.task !== "regression");
      const defaults = { ...(!hasSameUnits && OF_UNITS), ...(!hasSameTarget && OF_TARGET) };
      this.#apply({ ...OF_ROWS, ...defaults, ...only(defaults, this.#authored) });
    });
  }

  /** Goes back to what the author set. The rows can be had again by undoing. */
  reset(): void {
    this.#data.checkpoint();
    this.set({ ...INITIAL, ...this.#authored, ...this.#data.authored });
  }

  /** Shows an iterate of the solver in place of the fit, until it is taken away or there is something new to fit. */
  showStep(step: Fit | undefined): void {
    this.#step = step;
    this.changed();
  }

  /** What to call a class of the dataset. */
  className(classIndex: number, dataset = this.dataset): string {
    return dataset?.classNames[classIndex] ?? WORDS[this.language].rest;
  }

  /** Loads and fits, and goes on doing so after each change. */
  start(): void {
    this.#unsubscribe ??= this.#data.subscribe(() => this.#update());
    this.#data.start();
    this.#update();
  }

  /** Cancels all work and lets go of its results. */
  stop(): void {
    this.#unsubscribe?.();
    this.#unsubscribe = this.#step = undefined;
    this.fitter.stop();
    this.pinned.stop();
    this.jobs.clear();
    this.changed();
  }

  /** Resolves when the data, the fit and every job that has been asked for are ready. */
  async settled(): Promise<void> {
    while (this.isBusy) {
      this.jobs.start();
      await new Promise<void>((resume) => {
        const unsubscribe = this.subscribe(() => {
          unsubscribe();
          resume();
        });
      });
    }
  }

  #apply(patch: Partial<Settings>): void {
    this.#settings = { ...this.#settings, ...changesIn(patch, this.#settings) };
    this.#data.set(only(DATA_FIELDS, patch));
    this.#update();
  }

  /** When Undo or Redo goes to the rows of another source, their γ, scaling and other choices come back with them. */
  #followTable({ table, task, targets, targetName }: Dataset): void {
    const source = [sourceOf(this.#data.settings), task, targets && targetName] as const;
    const earlier = areSame(source, this.#source) ? undefined : this.#settingsOf.get(table);
    const names = { ...OF_UNITS, ...OF_ROWS, ...((targets ?? task !== this.#source[1]) && OF_TARGET) };
    if (earlier) this.#settings = { ...this.#settings, ...only(names, earlier) };
    this.#source = source;
    this.#settingsOf.set(table, this.#settings);
  }

  #update(): void {
    const { dataset } = this;
    if (dataset && !this.#data.isLoading) {
      this.#followTable(dataset);
      if (this.isRunning) {
        this.fitter.request(dataset, this.#settings);
        this.pinned.request(dataset, { ...this.settings, scale: this.scale });
      }
    }
    if (this.fitter.isBusy) this.#step = undefined;
    if (dataset && this.pen >= dataset.classes.length) this.pen = 0;
    this.changed();
  }
}
