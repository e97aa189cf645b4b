/** The options and results of model selection. */
import type { KernelName } from "../core/kernels.js";
import type { Label } from "../core/labels.js";
import type { Warnings } from "../core/messages.js";
import type { TrainedModel } from "../core/model.js";
import type { AnyOptions, TrainOptions } from "../core/options.js";
import type { Status } from "../core/solution.js";

/** Repeated random hold-outs, each stratified. */
export interface HoldOuts {
  readonly count: number;
  /** The rows that each holds out: a whole number of them, or a fraction below 1, which is rounded. */
  readonly size: number;
}

/**
 * A way to split the rows. The option `seed` decides the splits. Rows of weight 0 are put in folds and predicted, but
 * are in no hold-out. A split that holds out a whole class never predicts it, and a pair that lacks a class has the
 * decision value ±1.
 */
export interface SplitOptions {
  /**
   * How many stratified folds to make, from 2 to the number of rows; or a whole number for each row, which results
   * follow in ascending order. Default 5, or the number of rows if that is less.
   */
  readonly folds?: number | ArrayLike<number> | undefined;
  /** In place of `folds`. */
  readonly holdOuts?: HoldOuts | undefined;
}

/** The options of `train`, and a way to split the rows. */
export interface CrossValidationOptions extends TrainOptions, SplitOptions {}

/** Calling the later class where f ≥ `thresholds[i]` gives the false and the true positive rate `fpr[i]` and `tpr[i]`. */
export interface Roc {
  readonly fpr: readonly number[];
  readonly tpr: readonly number[];
  readonly thresholds: readonly number[];
}

/** How well one class is found. A ratio with nothing to count is 0. */
export interface PrecisionAndRecall {
  /** Of the rows that are given the class, the fraction that have it. */
  readonly precision: number;
  /** Of the rows that have the class, the fraction that are given it. */
  readonly recall: number;
  /** The harmonic mean of those two. */
  readonly f1: number;
}

/**
 * The scores of a classifier. Precision, recall and F1 are of the positive one of two classes or, with more, the mean
 * over those that occur or are predicted.
 */
export interface ClassScores<L extends Label = Label> extends PrecisionAndRecall {
  readonly accuracy: number;
  /** The mean recall of the classes that have rows. */
  readonly balancedAccuracy: number;
  readonly classes: readonly L[];
  /** `confusion[actual][predicted]` counts rows, in the order of `classes`. */
  readonly confusion: readonly (readonly number[])[];
  /** In the order of `classes`. `count` is how many rows have the class. */
  readonly byClass: readonly (PrecisionAndRecall & { readonly label: L; readonly count: number })[];
  /** For two classes: the ROC curve of all the decision values together. */
  readonly roc?: Roc;
  /** The area under that curve, with ties as half. It is NaN if a class has no row. */
  readonly auc?: number;
  /** With probabilities: the mean of −ln(the probability of a row's own class). */
  readonly logLoss?: number;
}

/** The scores of a regression. */
export interface RegressionScores {
  /** The mean squared error, its root, and the mean absolute error. */
  readonly mse: number;
  readonly rmse: number;
  readonly mae: number;
  /** 1 − mse / the variance of y. For a constant y it is 1 if every prediction is exact, and otherwise 0. */
  readonly r2: number;
}

/**
 * What models say of rows that they were not trained on. The scores count rows of positive weight, each time that one
 * is held out. What is given for each row comes from the first split that holds it out.
 */
export interface BaseValidation extends Warnings {
  /** The fraction of held-out rows that are predicted wrongly or, in a regression, the mean squared error. */
  readonly error: number;
  /** The same for each split; NaN if it has no weight. */
  readonly foldErrors: readonly number[];
  /** The sample standard deviation of `foldErrors`. */
  readonly spread: number;
  /** For each row, the index of its split in `foldErrors` and `heldOut`; −1 if no hold-out has it. */
  readonly folds: readonly number[];
  /** For each split, the rows that it holds out, ascending. */
  readonly heldOut: readonly Int32Array[];
  /** The rows that are counted, from the lowest margin or the largest residual on: those whose y is most in doubt come first. */
  readonly suspects: readonly number[];
}

/** The result of `crossValidate` for a classifier. */
export interface CrossValidation<L extends Label = Label, Prediction = L> extends BaseValidation, ClassScores<L> {
  /** For each row; `undefined` if no hold-out has it. */
  readonly predictions: readonly Prediction[];
  /** Rows × class pairs, as from `decisionFunction`; NaN if no hold-out has the row. */
  readonly decisionValues: Float64Array;
  /** With `probability: true`, as from `predictProba`; NaN if no hold-out has the row. */
  readonly probabilities?: readonly (readonly number[])[];
  /** For each row, its least held-out y·f over the pairs of its class, averaged over its splits; NaN if not counted. */
  readonly margins: Float64Array;
}

/** The result of `crossValidate` for a regression. */
export interface RegressionValidation extends BaseValidation, RegressionScores {
  /** For each row; NaN if no hold-out has it. */
  readonly predictions: Float64Array;
  /** For each row, its held-out y − f, averaged over its splits; NaN if not counted. */
  readonly residuals: Float64Array;
}

/** The options that a grid can vary. */
export type GridOption =
  "C" | "epsilon" | "nu" | "gamma" | "degree" | "coef0" | "kernel" | "classWeight" | "scale" | "rank";

/** A value that a grid can hold for an option. */
type GridValue<Name extends GridOption> = Name extends "kernel" ? KernelName : NonNullable<AnyOptions[Name]>;

/**
 * The values to try for each option, in place of that option. In `classWeight`, `{}` stands for no weights, and no
 * weight may be 0. Cells that differ only in a number that their kernel ignores share their fits.
 */
export type Grid = { readonly [Name in GridOption]?: ArrayLike<GridValue<Name>> | undefined };

/**
 * The field of a cell by which a search chooses. `auc`, for two classes, and `f1` are made greatest, and the others
 * least. `logLoss` gives every fit, and the model, probabilities. A regression takes `error` or `supportFraction`.
 */
export type Criterion = "error" | "balancedError" | "supportFraction" | "auc" | "f1" | "logLoss";

/** A loss of the caller's, over all held-out rows. `values` are their decision values, rows × class pairs. */
export type Loss<L extends Label = Label> = { loss(actual: L[], predicted: L[], values: Float64Array): number }["loss"];

/** What to search, and on which splits. */
export interface GridOptions<L extends Label = Label> extends SplitOptions {
  /**
   * By default C, a regression's ε, and γ of the Gaussian or exponential kernel, less those that are given as options
   * and what `nu` replaces.
   */
  readonly grid?: Grid | undefined;
  /** Default `"error"`. */
  readonly criterion?: Criterion | Loss<L> | undefined;
  /** A cell whose `supportFraction` is above this is skipped. */
  readonly maxSupportFraction?: number | undefined;
  /** Called as each cell is finished, in no fixed order, with its index in `cells`. */
  readonly onCell?: ((cell: GridCell, index: number) => void) | undefined;
}

/** The options of `crossValidate`, and what to search. */
export interface GridSearchOptions<L extends Label = Label> extends TrainOptions, GridOptions<L> {}

/** One choice of values from a grid, and how it did. A number that was not measured is NaN. */
export interface GridCell {
  /** Its value for each key of the grid, and the `scale` that the search chose if it also chose the values of γ. */
  readonly options: { readonly [Name in GridOption]?: GridValue<Name> };
  /** The value of the criterion. */
  readonly score: number;
  readonly error: number;
  readonly foldErrors: readonly number[];
  /** The `error` of the fit of all rows on those same rows. */
  readonly trainingError: number;
  /** 1 − balanced accuracy. */
  readonly balancedError: number;
  /** As in `crossValidate`. `auc` and `logLoss` are sure to be there only when they are the criterion. */
  readonly f1?: number;
  readonly auc?: number;
  readonly logLoss?: number;
  readonly r2?: number;
  /** #SV / N of the fit of all rows, which bounds a C-SVC's leave-one-out error if the fit is optimal. */
  readonly supportFraction: number;
  /** The worst among its fits, unless the cell was skipped or a fit has no answer. */
  readonly status: Status | "skipped" | "failed";
  /** Why it failed. */
  readonly failure?: "NOT_SEPARABLE" | "KERNEL_OVERFLOW" | "KERNEL_NOT_FINITE" | "INFEASIBLE_NU" | "NO_MARGIN";
  /** With `holdOuts`, on how many of them this cell was the best. It is not yet known to `onCell`. */
  readonly wins?: number;
}

/** The result of `gridSearch`. Its warnings are those of the search, then those of `model`. */
export interface GridSearch<L extends Label = Label, M = TrainedModel<L>> extends Warnings {
  /** In the order of the grid's keys, the last changing fastest. */
  readonly cells: readonly GridCell[];
  /** One of `cells`. */
  readonly best: GridCell;
  /** Trained on all rows with the options of `best`. */
  readonly model: M;
  /** For each split, the rows that it holds out, ascending. */
  readonly heldOut: readonly Int32Array[];
}

/** The result of `leaveOneOut`. N counts the rows of positive weight. */
export interface LeaveOneOut extends Warnings {
  /** `wrong.length` / N. */
  readonly error: number;
  /** The rows that a model of all the others predicts wrongly, ascending. */
  readonly wrong: readonly number[];
  /** #SV / N, which `error` cannot exceed; or 1, under `nu` or unless the status is `"optimal"`. */
  readonly bound: number;
  /** How many times a class pair had to be fitted without a row. */
  readonly refits: number;
  /** The worst among its fits. */
  readonly status: Status;
}
