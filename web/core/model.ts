import type { Label } from "./labels.js";
import type { MatrixInput } from "./matrix.js";
import type { Warnings } from "./messages.js";
import type { FittedOptions, ModelOptions, ResolvedOptions } from "./options.js";
import type { Predictor, Task } from "./predictor.js";
import type { Schema } from "./schema.js";
import type { BaseSolution, OneClassSolution, RegressionSolution, Solution } from "./solution.js";

/** What a model predicts: X in any of its forms or, if the model has the schema of a table, records. */
export type ModelInput = MatrixInput | readonly object[];

/** The options of a prediction. */
export interface PredictOptions {
  /** Whether a field of a record that `checkRecords` would list is an error. Default false. */
  readonly strict?: boolean | undefined;
}

/** A method that predicts. Its form without options can be given to `map`, which passes an index second. */
export type Predict<Result> = ((X: ModelInput, options: PredictOptions | undefined) => Result) &
  ((X: ModelInput) => Result);

/** A field of a record that is unlike those of training. */
export interface FieldIssue {
  /** The index of the record. */
  readonly row: number;
  readonly field: string;
  /** "outOfRange" is a number that lies outside the range of training by more than half of that range. */
  readonly problem: "missing" | "unseen" | "outOfRange";
  readonly value: unknown;
}

/** A linear decision function in the units of the caller's columns: f(x) = Σ weight × value + bias. */
export interface LinearWeights {
  /** By the names that `readData` gives as `featureNames`, or else by the number of the column. */
  readonly weights: Readonly<Record<string, number>>;
  readonly bias: number;
}

/** What a model of any task has. It is frozen, and there is nothing to free. */
export interface BaseModel extends Warnings {
  readonly task: Task;
  /** The training rows that are support vectors of any pair, ascending: with `rank`, its landmarks. A LIBSVM file does not keep their numbers. */
  readonly support: readonly number[];
  /** How many training rows its files hold: none for a linear model or a precomputed kernel. */
  readonly storedRows: number;
  /** The schema of the X that it was trained on, by which the columns of another X of `readData` are matched. */
  readonly schema?: Schema;
  /** f(x) for each row. More than two classes have a value for each row and class pair, row-major. */
  readonly decisionFunction: Predict<Float64Array>;
  /** The fields of these records that are missing, unseen in training, or far outside its range. */
  readonly checkRecords: (records: readonly object[]) => FieldIssue[];
  /**
   * For the linear kernel: the decision function, or that of the class pair with this number. Under the scale `"unit"`,
   * the values are those of the row at length 1.
   */
  readonly weights: (pair?: number) => LinearWeights;
  /** What `JSON.stringify(model)` writes, and `loadModel` reads. */
  readonly toJSON: () => object;
  /**
   * The text of a LIBSVM model file. It lists a classifier's labels in this `order`, by which LIBSVM breaks ties and
   * prints probabilities.
   */
  readonly toLibsvm: (order?: readonly Label[]) => string;
}

/** A classifier, trained or loaded. */
export interface Model<L extends Label = Label, Options extends FittedOptions = ResolvedOptions> extends BaseModel {
  readonly task: "classification";
  /** The labels, sorted. A positive decision value means the later class of a pair. */
  readonly classes: readonly L[];
  readonly options: ModelOptions<Options>;
  /** Present after `withThreshold`. */
  readonly threshold?: number;
  /** The label of each row. */
  readonly predict: Predict<L[]>;
  /** For each row, the probability of each of `classes`. The model must have been trained with `probability: true`. */
  readonly predictProba: Predict<number[][]>;
  /** The fraction of rows whose label is predicted. */
  readonly score: (X: ModelInput, y: ArrayLike<Label>) => number;
  /** The same model with other labels, given in the order of `classes` and then sorted again. It has no `solutions`. */
  readonly withLabels: <New extends Label>(labels: ArrayLike<New>) => Model<New, Options>;
  /** A model that picks the later of two classes where its probability is above this. It has no `solutions`. */
  readonly withThreshold: (threshold: number) => Model<L, Options>;
}

/** A regression, trained or loaded. */
export interface RegressionModel extends BaseModel {
  readonly task: "regression";
  readonly options: ModelOptions<FittedOptions> & { readonly task: "regression" };
  /** The value of each row. */
  readonly predict: Predict<Float64Array>;
  /** R²: 1 for exact predictions, and 0 for those that are no better than the mean of y. */
  readonly score: (X: ModelInput, y: ArrayLike<number>) => number;
}

/** A one-class SVM, trained or loaded. */
export interface OneClassModel extends BaseModel {
  readonly task: "one-class";
  readonly options: ModelOptions<FittedOptions> & { readonly task: "one-class" };
  /** For each row, 1 inside or on the boundary, and −1 outside. */
  readonly predict: Predict<(1 | -1)[]>;
}

/** A model of any task, which `task` tells. */
export type AnyModel = Model<Label, FittedOptions> | RegressionModel | OneClassModel;

/** What `train` adds to a model: the solved problems behind it. */
export interface Solved<S extends BaseSolution> {
  /** One for each class pair, in the order (0, 1), (0, 2) … (1, 2) … of `classes`. Other tasks have one. */
  readonly solutions: readonly S[];
  /** The only solution. A model of more than two classes does not have this property. */
  readonly solution: S;
}

/** A classifier as `train` returns it. */
export interface TrainedModel<L extends Label = Label, Options extends FittedOptions = ResolvedOptions>
  extends Model<L, Options>, Solved<Solution<L>> {
  readonly options: Options & ModelOptions<Options>;
}

/** A regression as `train` returns it. */
export interface TrainedRegressionModel extends RegressionModel, Solved<RegressionSolution> {
  readonly options: FittedOptions & { readonly task: "regression"; readonly C: number };
}

/** A one-class SVM as `train` returns it. */
export interface TrainedOneClassModel extends OneClassModel, Solved<OneClassSolution> {
  readonly options: FittedOptions & { readonly task: "one-class"; readonly nu: number };
}

/** A model of any task as `train` returns it. */
export type AnyTrainedModel = TrainedModel<Label, FittedOptions> | TrainedRegressionModel | TrainedOneClassModel;

/**
 * Everything that a model is made from, and that a saved one holds. After training, row i of
 * `predictor.supportVectors` is training row `support[i]`.
 */
export interface ModelData extends Pick<BaseModel, "support" | "notices" | "schema">, Pick<Model, "threshold"> {
  /** Empty outside classification. */
  readonly classes: readonly Label[];
  readonly options: ModelOptions<FittedOptions>;
  readonly predictor: Predictor;
  /** The index that column 0 has in LIBSVM's format. Absent if the model was not made from a file in that format. */
  readonly firstIndex?: 0 | 1;
}
