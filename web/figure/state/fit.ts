/** A fitted model as a figure shows it: an SVM, one iterate of its solver, or the pocket algorithm's line. */
import { pocket } from "../../api/figure-support.js";
import {
  train,
  type AnyTrainedModel,
  type Category,
  type ClassWeight,
  type MatrixInput,
  type Task,
  type TrainOptions,
} from "../../api/index.js";
import { isConvex, KERNELS } from "../../core/kernels.js";
import { forEachNonZero, toDense, type Rows } from "../../core/matrix.js";
import type { ColumnScaling } from "../../core/options.js";
import { tableScaling } from "../../core/scaling.js";
import type { BaseSolution } from "../../core/solution.js";
import type { Pair } from "../../core/vote.js";
import { isBlocking } from "../../platform/event-loop.js";
import { spreadOfTargets } from "../../training/spread.js";
import { classSizes, labelNamed, labelsOf, originOf, type Dataset } from "../data/dataset.js";
import { namedWeights } from "../settings/fields.js";
import { namesOf, type Kernel, type ModelSettings } from "../settings/settings.js";
import { TranslatableError } from "../text/errors.js";
import { WORDS } from "../text/words/index.js";
import { yieldIfManyRows } from "../base/pacing.js";
import { memoizePerObject, memoizeLast } from "../base/memoize.js";

/** The options of `train` that a figure's settings come to. What the task or the kernel does not use is left out. */
export interface FitOptions {
  /** Absent for classification, which is the default. */
  readonly task?: Task;
  readonly C?: number;
  readonly epsilon?: number;
  readonly nu?: number;
  readonly classWeight?: ClassWeight;
  readonly kernel: Kernel;
  readonly gamma?: number | "scale" | "auto";
  readonly degree?: number;
  readonly coef0?: number;
  readonly scale: ColumnScaling;
  readonly tol: number;
}

/** A solution of any task. */
export interface FitSolution extends BaseSolution {
  /** The value that a row's category goes with, which `MARGIN_NAMES` names. */
  readonly margin: Float64Array;
  /** The signed coefficients of a regression. */
  readonly beta?: Float64Array;
}

/** What `margin` is in each task. */
export const MARGIN_NAMES = { classification: "y·f", regression: "y − f", "one-class": "f" };

/** The answer for one dataset. It never changes. */
export interface Fit {
  readonly dataset: Dataset;
  readonly options: FitOptions;
  /** Whether the solver has converged. A fit that has not must never look as if it had. */
  readonly isFinal: boolean;
  /** Whether it started from the fit before it, as a frame of a drag does. A fit that starts from α = 0 replaces it. */
  readonly isWarm?: boolean;
  readonly pairs: readonly Pair[];
  /** One for each pair, or none for the pocket algorithm. Their `rows` are those of `dataset`. */
  readonly solutions: readonly FitSolution[];
  /** The bound of α for each class: C times its weight, or 1 in a one-class SVM. */
  readonly ceilings: readonly number[];
  /** Of a one-class SVM: how far below 0 the f of a row may be that still counts as inside. */
  readonly accuracy?: number | undefined;
  /** f for each row and pair, row-major. It runs at once, on this thread. */
  readonly decide: (X: Rows) => Float64Array;
  /** Of a whole SVM. */
  readonly model?: AnyTrainedModel;
  /** Of an iterate of the solver: the rows whose α its step changed, ascending. */
  readonly changedRows?: readonly number[];
  /** Of the pocket algorithm. */
  readonly updates?: number;
}

/** What a solution says of one row. */
export interface RowValues {
  readonly alpha: number;
  readonly margin: number;
  readonly slack: number;
  readonly category: Category;
}

/** Up to this many rows each mark is seen on its own, so it is worth a tolerance at which categories are settled. */
const FEW_ROWS = 500;
const ONE_PAIR = [{ negative: 0, positive: 1 }];

const defaultScaling = memoizePerObject(({ X }: Dataset) =>
  memoizeLast((gamma: ModelSettings["gamma"]) => tableScaling(X, { gamma })),
);

/**
 * The scaling in force. Left out, it is the one that `train` chooses for a table, and none for other data. The unedited
 * rows decide, so that it never changes in the middle of a drag.
 */
export function scalingOf({ scale, gamma, kernel }: ModelSettings, dataset: Dataset | undefined): ColumnScaling {
  // A linear one-class SVM parts the rows from the origin, which scaling would put in their midst.
  const mayScale = dataset && isTable(dataset) && !(dataset.task === "one-class" && kernel === "linear");
  return scale ?? (mayScale ? defaultScaling(originOf(dataset))(gamma) : "none");
}

const spreadOf = memoizePerObject((targets: Float64Array) => [spreadOfTargets(targets, targets.slice().fill(1))]);

/** The unit of C and ε: in a regression the spread of the unedited y, and otherwise 1. */
export function unitOf(dataset: Dataset): number {
  const { targets } = originOf(dataset);
  return targets ? spreadOf(targets)[0] : 1;
}

/** The polynomial starts as the textbook (1 + x·z)², and γ follows the data unless that is of a known scale. */
export function fitOptions(settings: ModelSettings, dataset: Dataset): FitOptions {
  const { kernel } = settings;
  const scale = scalingOf(settings, dataset);
  const { isSynthetic } = dataset.table;
  const defaults = {
    gamma: kernel === "poly" ? 1 : !isSynthetic ? "scale" : kernel === "sigmoid" ? 0.2 : 1,
    degree: 2,
    coef0: kernel === "poly" ? 1 : 0,
  };
  const used = namesOf(defaults).filter((name) => KERNELS[kernel].parameters.includes(name));
  const numbers = Object.fromEntries(used.map((name) => [name, settings[name] ?? defaults[name]]));
  const tol = unitOf(dataset) * (dataset.X.rows <= FEW_ROWS ? 1e-6 : 1e-3);
  return { ...taskOptions(settings, dataset), kernel, ...numbers, scale, tol };
}

/** As in `train`, the C and ε of a table's regression follow the spread of y. */
function taskOptions({ c, epsilon, nu, classWeight }: ModelSettings, dataset: Dataset): Partial<FitOptions> {
  const { task, classes, classNames } = dataset;
  const unit = isTable(dataset) ? unitOf(dataset) : 1;
  const C = c ?? unit;
  if (task === "one-class") return { task, nu };
  if (task === "regression") return { task, C, epsilon: epsilon ?? Number((unit / 10).toPrecision(2)) };
  if (classWeight === "balanced") return { C, classWeight };
  const weights = namedWeights(classWeight)?.map(([name, weight]): [string, number] => {
    const classIndex = classNames.indexOf(name);
    return [classIndex < 0 ? name : String(classes[classIndex]), weight];
  });
  return { C, ...(weights && { classWeight: Object.fromEntries(weights) }) };
}

/** A weight that names no class is an error. */
function ceilingsOf({ C = 1, classWeight = {} }: FitOptions, dataset: Dataset): number[] {
  const { classes, X } = dataset;
  if (classWeight === "balanced") {
    const sizes = classSizes(dataset);
    return sizes.map((size) => C * (X.rows / sizes.filter(Boolean).length / size));
  }
  const weights = new Map(Object.entries(classWeight).map(([name, weight]) => [labelNamed(name, classes), weight]));
  return classes.map((label) => C * (weights.get(label) ?? 1));
}

function isTable({ table }: Dataset): boolean {
  return table.reading?.schema.kind === "table";
}

/** Fits a dataset as the settings say. `run` has those options of `train` that say how to go about it. */
export async function fitDataset(dataset: Dataset, settings: ModelSettings, run: TrainOptions): Promise<Fit> {
  const { task, classOf, classes, table } = dataset;
  if (task === "classification" && classOf.every((classIndex) => classIndex === classOf[0]))
    throw new TranslatableError((to) => WORDS[to].failures.oneClass);
  const options = fitOptions(settings, dataset);
  if (task === "regression" && options.C === Infinity) throw new TranslatableError((to) => WORDS[to].failures.hardTube);
  const ceilings = ceilingsOf(options, dataset);
  await yieldIfManyRows(classOf.length);
  run.signal?.throwIfAborted();
  if (settings.mode === "pocket") return fitPocket(dataset, options, run.signal);

  const workers = isBlocking() ? 0 : "auto";
  const y = task === "one-class" ? null : labelsOf(dataset);
  const model = await train(dataset.X, y, { ...options, workers, ...run, task, schema: schemaOf(table) });
  await yieldIfManyRows(classOf.length);
  const solutions: readonly FitSolution[] =
    model.task === "regression" ? [{ ...model.solution, margin: model.solution.residual }] : model.solutions;
  return {
    dataset,
    options,
    isFinal: solutions.every(({ report }) => report.status === "optimal"),
    isWarm: run.warmStart !== undefined,
    pairs:
      model.task === "classification"
        ? model.solutions.map(({ classes: [a, b] }) => ({ negative: classes.indexOf(a), positive: classes.indexOf(b) }))
        : ONE_PAIR,
    solutions,
    ceilings,
    // A model shows this only in its saved form.
    accuracy:
      task === "one-class" ? (model.toJSON() as { pairs: { accuracy: number }[] }).pairs[0].accuracy : undefined,
    decide: (X: MatrixInput) => model.decisionFunction(X),
    model,
  };
}

/** What a solution says of a row of its dataset; nothing, if the row is of another class. */
export function rowValues({ rows, alpha, margin, slack, category }: FitSolution, row: number): RowValues | undefined {
  const at = sortedIndexOf(rows, row);
  return at < 0 ? undefined : { alpha: alpha[at], margin: margin[at], slack: slack[at], category: category[at] };
}

/**
 * Whether a row of a converged solution is on the margin, the edge of the tube or the boundary of the one class, as far as
 * the solver can tell. A free SV always is. Another row is, unless it is more than the tolerance to its category's side.
 */
export function isOnMargin({ task, tol, epsilon }: FitOptions, category: Category, margin: number): boolean {
  const excess = epsilon === undefined ? (task === "one-class" ? 0 : 1) - margin : Math.abs(margin) - epsilon;
  return category === "free" || (category === "bounded" ? excess : -excess) <= tol;
}

/** The index of a number in an ascending list, or −1. */
export function sortedIndexOf(ascending: ArrayLike<number>, wanted: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return ascending[low] === wanted ? low : -1;
}

/** Whether the kernel has a feature space for w to lie in. */
export function hasFeatureSpace({ kernel, coef0 = 0 }: FitOptions): boolean {
  return isConvex({ kernel, coef0 });
}

/** A saved model can then read a new file into the same columns. */
function schemaOf({ reading, columns }: Dataset["table"]): TrainOptions["schema"] {
  return columns ? undefined : reading?.schema;
}

async function fitPocket(dataset: Dataset, options: FitOptions, signal: AbortSignal | undefined): Promise<Fit> {
  if (options.task || dataset.classes.length !== 2)
    throw new TranslatableError((language) => WORDS[language].failures.pocketClasses);
  const rows = toDense(dataset.X, dataset.X.cols);
  const { w, bias, updates } = await pocket(rows, Uint8Array.from(dataset.classOf), {
    seed: 0,
    ...(signal && { signal }),
  });
  const decide = (X: Rows): Float64Array =>
    new Float64Array(X.rows).map((_, row) => {
      let sum = bias;
      forEachNonZero(X, row, (value, column) => (sum += value * (w.at(column) ?? 0)));
      return sum;
    });
  const { C = 1, tol } = options;
  return {
    dataset,
    options: { kernel: "linear", scale: "none", C, tol },
    isFinal: true,
    pairs: ONE_PAIR,
    solutions: [],
    ceilings: [C, C],
    decide,
    updates,
  };
}
