import type { Points, Sign } from "../../plot/marks/points.js";
import { reasonOf } from "../reason.js";
import { STRINGS } from "../strings.js";
import { withoutLast, withPoint, type Dataset } from "./dataset.js";
import { example } from "./example.js";
import { Fitter } from "./fitter.js";
import { read } from "./read.js";
import { DEFAULT_SETTINGS, fitOptions, type Settings } from "./settings.js";
import { datasetOf, tableOf, type Choice, type Table } from "./table.js";

/** Everything that the user has chosen, and the ways to change it. It knows nothing of the DOM. */
export class Playground {
  settings: Settings = DEFAULT_SETTINGS;
  /** The file that `dataset` comes from, unless it is the example. */
  table: Table | undefined;
  dataset: Dataset = example();
  /** Those of `dataset`, then those that the user added. */
  points: Points = this.dataset.points;
  /** The class of the next added point. */
  pen: Sign = 1;
  /** The file that is being read. */
  reading: File | undefined;
  /** Why the last file was not opened. */
  fileFailure: string | undefined;
  readonly fitter: Fitter;

  readonly #onChange: () => void;
  #opening = new AbortController();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    this.fitter = new Fitter(onChange);
  }

  get hasAddedPoints(): boolean {
    return this.points.signs.length > this.dataset.points.signs.length;
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.#refit();
  }

  choosePen(sign: Sign): void {
    this.pen = sign;
    this.#onChange();
  }

  addPoint(x: number, y: number, sign: Sign): void {
    this.points = withPoint(this.points, x, y, sign);
    this.#refit();
  }

  undoPoint(): void {
    if (!this.hasAddedPoints) return;
    this.points = withoutLast(this.points);
    this.#refit();
  }

  /** Goes on with a fit that ran out of time. */
  keepTraining(): void {
    void this.fitter.request(this.points, fitOptions(this.settings), true);
  }

  showExample(): void {
    this.#load(undefined);
  }

  /** Takes another problem from the open table. */
  choose(choice: Choice): void {
    if (this.table) this.#load({ ...this.table, choice });
  }

  /** Opens a file, or reads the open one again with another label. If that fails, all else stays as it was. */
  async open(file: File, label?: string): Promise<void> {
    this.#stopReading();
    const { signal } = (this.#opening = new AbortController());
    const preferred = file === this.table?.file ? this.dataset.axisNames : [];
    this.reading = file;
    this.#onChange();
    try {
      this.#load(tableOf(file, await read({ file, label }, signal), preferred));
    } catch (error) {
      if (signal.aborted) return;
      this.reading = undefined;
      this.fileFailure = STRINGS.file.failed(file.name, reasonOf(error));
      this.#onChange();
    }
  }

  dismissFailure(): void {
    this.fileFailure = undefined;
    this.#onChange();
  }

  #stopReading(): void {
    this.#opening.abort();
    this.reading = this.fileFailure = undefined;
  }

  #load(table: Table | undefined): void {
    this.#stopReading();
    this.table = table;
    this.dataset = table ? datasetOf(table) : example();
    this.points = this.dataset.points;
    this.fitter.forget();
    this.#refit();
  }

  #refit(): void {
    void this.fitter.request(this.points, fitOptions(this.settings));
  }
}
