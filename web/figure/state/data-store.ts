import { carryEdits } from "../data/carry-edits.js";
import { applyEdits, chooseClasses, classAfter, holdOut, originOf, type Dataset } from "../data/dataset.js";
import type { Change } from "../data/edits.js";
import { loadTable } from "../load/load.js";
import {
  changesIn,
  DATA_FIELDS,
  INITIAL,
  namesOf,
  only,
  SOURCE_FIELDS,
  sourceOf,
  type DataSettings,
} from "../settings/settings.js";
import { yieldIfManyRows } from "../base/pacing.js";
import { Observable } from "../base/observable.js";

const UNDO_DEPTH = 200;
const NO_DATA: DataSettings = only(DATA_FIELDS, INITIAL);

/** Rows, with the settings that gave them. */
interface Version {
  readonly settings: DataSettings;
  readonly dataset: Dataset;
}

/** The rows of a figure, or of a group of figures, with the ways to change them and to take a change back. */
export class DataStore extends Observable {
  /** What was last asked for. If that cannot be loaded, they go back to those of `dataset`. */
  settings = NO_DATA;
  /** Those that came from the page, and not from its reader. */
  authored: Partial<DataSettings> = {};
  /** Why the last request was not met. */
  failure: unknown;
  /** The id of the row that the reader points at, in any plot or table. */
  pointed: number | undefined;

  #current: Version | undefined;
  #loading: AbortController | undefined;
  #isStarted = false;
  readonly #past: Version[] = [];
  readonly #future: Version[] = [];

  /** Absent until the first load has ended well. */
  get dataset(): Dataset | undefined {
    return this.#current?.dataset;
  }

  get isLoading(): boolean {
    return this.#loading !== undefined;
  }

  get canUndo(): boolean {
    return this.#past.some((version) => version !== this.#current);
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Loads the rows, and goes on doing so after each change. */
  start(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    void this.#load();
  }

  /** Changes some settings. The edits stay for as long as the rows come from the same source. */
  set(patch: Partial<DataSettings>): void {
    const changes = changesIn(patch, this.settings);
    if (namesOf(changes).length === 0) {
      // After a failure the settings have gone back by themselves. To ask for them again is to be done with it.
      if (namesOf(patch).length > 0 && this.#current && this.failure) this.dismissFailure();
      return;
    }
    const settings = { ...this.settings, ...changes };
    const isSameSource = sourceOf(settings) === sourceOf(this.settings);
    this.settings = isSameSource ? settings : { ...settings, edits: patch.edits ?? NO_DATA.edits };
    if (this.#isStarted) void this.#load();
  }

  /** Notes that some settings came from the author of the page, so that a reset goes back to them. */
  noteAuthored(patch: Partial<DataSettings>): void {
    this.authored = { ...this.authored, ...patch };
  }

  /** Goes to other data, with none of the choices that were made for the last. It can be undone. */
  open(source: Partial<DataSettings>): void {
    this.checkpoint();
    this.set({ ...NO_DATA, ...source });
  }

  /** Changes or removes rows by their ids. A new id with a position adds a row. */
  edit(changes: Iterable<readonly [id: number, edit: Change | "removed"]>): void {
    const { dataset } = this;
    if (this.isLoading || !dataset) return;
    const edits = new Map(this.settings.edits);
    for (const [id, edit] of changes) {
      const earlier = edits.get(id);
      if (edit === "removed" || typeof earlier !== "object") {
        edits.set(id, edit);
        continue;
      }
      // A row that only moves keeps its class of the table, which "the rest" would not tell.
      const labelling = classAfter(earlier, dataset) === edit.class ? earlier : edit;
      edits.set(id, { ...labelling, at: edit.at ?? earlier.at });
    }
    this.set({ edits });
  }

  /** An id that no row has had. */
  get nextId(): number {
    let id = this.dataset?.table.y.length ?? 0;
    for (const used of this.settings.edits.keys()) id = Math.max(id, used + 1);
    return id;
  }

  /** Marks the present rows as those that `undo` comes back to. Call it once, before a gesture. */
  checkpoint(): void {
    if (this.#current && this.#past.at(-1) !== this.#current) this.#past.push(this.#current);
    this.#past.splice(0, this.#past.length - UNDO_DEPTH);
    this.#future.length = 0;
  }

  undo(): void {
    this.#restore(this.#past, this.#future);
  }

  redo(): void {
    this.#restore(this.#future, this.#past);
  }

  pointAt(id: number | undefined): void {
    if (id === this.pointed) return;
    this.pointed = id;
    this.changed();
  }

  dismissFailure(): void {
    this.failure = undefined;
    this.changed();
  }

  /** Stops any load, until the next `start`. */
  stop(): void {
    this.#isStarted = false;
    this.#stopLoading();
  }

  #restore(from: Version[], to: Version[]): void {
    // A gesture that changed nothing has left a checkpoint of the present.
    if (from.at(-1) === this.#current) from.pop();
    const version = from.pop();
    if (!version || !this.#current) return;
    to.push(this.#current);
    this.#stopLoading();
    this.#adopt(version);
  }

  /** Does only the steps whose settings have changed, so an edit takes effect at once. */
  async #load(): Promise<void> {
    this.#stopLoading();
    const { settings } = this;
    const current = this.#current;
    const isSame = (name: keyof DataSettings): boolean => settings[name] === current?.settings[name];
    const loading = new AbortController();
    try {
      let unedited = current && originOf(current.dataset);
      let table = unedited?.table;
      if (!table || !namesOf(SOURCE_FIELDS).every(isSame)) {
        this.#loading = loading;
        this.changed();
        table = await loadTable(settings, loading.signal);
        await yieldIfManyRows(table.X.rows);
        if (loading.signal.aborted) return;
      }
      if (table !== unedited?.table || !isSame("positive") || !isSame("negative") || !isSame("testSplit")) {
        const { positive, negative, testSplit, seed } = settings;
        unedited = holdOut(chooseClasses(table, positive, negative), testSplit, seed);
      }
      if (this.isLoading) await yieldIfManyRows(table.X.rows);
      if (loading.signal.aborted) return;
      this.#loading = undefined;
      this.#adoptLoaded(settings, unedited);
    } catch (failure) {
      if (loading.signal.aborted) return;
      this.#loading = undefined;
      if (this.#past.at(-1) === current) this.#past.pop();
      this.settings = current?.settings ?? settings;
      this.failure = failure;
      this.changed();
    }
  }

  /** Makes the edits to rows that are ready. */
  #adoptLoaded(settings: DataSettings, unedited: Dataset): void {
    const last = this.#current;
    let { edits } = settings;
    if (edits.size > 0 && unedited !== (last && originOf(last.dataset))) {
      if (edits === last?.settings.edits && sourceOf(settings) === sourceOf(last.settings)) {
        edits = carryEdits(edits, originOf(last.dataset), unedited);
      } else if (edits !== this.authored.edits) {
        // Rows that arrive with a reader's edits, as after a reload, can be undone to the unedited ones.
        this.#past.push({ settings: { ...settings, edits: NO_DATA.edits }, dataset: unedited });
      }
    }
    this.#adopt({ settings: { ...settings, edits }, dataset: applyEdits(unedited, edits) });
  }

  #adopt(version: Version): void {
    this.#current = version;
    this.settings = version.settings;
    this.failure = undefined;
    this.changed();
  }

  #stopLoading(): void {
    this.#loading?.abort();
    this.#loading = undefined;
  }
}
