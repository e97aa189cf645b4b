/** The element as a program sees it. docs/figure.md says what each attribute does. */
import type { AnyTrainedModel, KernelName, Label, MatrixInput, Task, TrainedModel } from "../api/index.js";
import type { ColumnScaling } from "../core/options.js";

/** The text of a data file, the file itself, or its rows. A one-class SVM needs no y. */
export type FigureData =
  | string
  | Blob
  | { readonly X: MatrixInput; readonly y?: ArrayLike<Label> | null; readonly featureNames?: readonly string[] };

/**
 * One property for each attribute. Reading gives the value in force, which the reader may have changed. Writing sets the
 * attribute, and `undefined` removes it.
 */
export interface FigureProperties {
  task: Task;
  /** The attribute `dataset`. Every element has a property of that name already. */
  datasetName: string;
  size: number | undefined;
  noise: number | undefined;
  seed: number;
  data: FigureData | undefined;
  src: string | undefined;
  testData: FigureData | undefined;
  testSrc: string | undefined;
  label: string | undefined;
  features: readonly string[] | undefined;
  missing: "fill" | "drop" | "error";
  missingValues: readonly string[] | undefined;
  categorical: readonly string[] | undefined;
  header: "true" | "false" | undefined;
  separator: "comma" | "semicolon" | "tab" | "space" | "bar" | undefined;
  decimal: "." | "," | undefined;
  encoding: string | undefined;
  positive: string | undefined;
  negative: string | undefined;
  testSplit: number;
  edits: string;
  mode: "svm" | "pocket";
  kernel: Exclude<KernelName, "precomputed">;
  c: number;
  epsilon: number | undefined;
  nu: number;
  classWeight: string;
  gamma: number | "scale" | "auto" | undefined;
  degree: number | undefined;
  coef0: number | undefined;
  scale: ColumnScaling | undefined;
  controls: readonly string[];
  readouts: readonly string[];
  panels: readonly string[];
  tabs: readonly string[];
  tab: string | undefined;
  legend: "full" | "short" | "none";
  readonly: boolean;
  axes: readonly string[] | undefined;
  pair: readonly string[] | undefined;
  pin: string | undefined;
  point: number | undefined;
  highlight: readonly number[];
  sort: "row" | "class" | "alpha" | "margin" | "slack" | "category" | "suspect";
  step: number | undefined;
  theme: "auto" | "light" | "dark";
  group: string | undefined;
  gridC: readonly number[] | undefined;
  gridGamma: readonly number[] | undefined;
  gridMeasure: "cv" | "sv" | "test" | "train";
  folds: number;
  holdOuts: number | undefined;
  holdOutSize: number | undefined;
}

/** The size of an exported picture, in CSS pixels. */
export interface PictureSize {
  readonly width: number;
  readonly height: number;
}

/** `<svm-figure>`. For a task other than classification, give the type of its model. */
export interface SvmFigureElement<Model extends AnyTrainedModel = TrainedModel> extends HTMLElement, FigureProperties {
  /** The latest fit. There is none before the first, after a failure, or in the pocket mode. */
  readonly model: Model | undefined;
  /** The attributes that give the figure as it is now. Data that is not text is left out. */
  readonly state: Readonly<Record<string, string>>;
  /** Starts the figure if it is waiting to be seen, and resolves when all that it shows is worked out. */
  settled(): Promise<void>;
  /** The plot and its legend, as vector art. */
  toSVG(size?: PictureSize): Promise<string>;
  /** The same as a bitmap. */
  toPNG(size?: PictureSize): Promise<Blob>;
}

declare global {
  interface HTMLElementTagNameMap {
    "svm-figure": SvmFigureElement;
  }

  interface GlobalEventHandlersEventMap {
    /** After each fit that answers the latest input. `ids` has, for each row of the model, its number in the data. */
    "svm-fit": CustomEvent<{ readonly model: TrainedModel | undefined; readonly ids: Int32Array }>;
    /** After a change to `state`. */
    "svm-change": CustomEvent<object>;
    /** When data cannot be loaded, or there is no fit. */
    "svm-error": CustomEvent<{ readonly error: unknown; readonly message: string }>;
  }
}
