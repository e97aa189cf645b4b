/** Checks and copies the rows, the labels and the weights of a call. It all happens before the call returns. */
import { SvmError } from "../core/errors.js";
import { checkLimit } from "../core/input.js";
import type { Label } from "../core/labels.js";
import { LIMITS } from "../core/limits.js";
import { sum } from "../core/lists.js";
import type { Rows } from "../core/matrix.js";
import { notice } from "../core/messages.js";
import type { ModelData } from "../core/model.js";
import { type Classes, readLabels, readTargets } from "../core/read-labels.js";
import { readMatrix } from "../core/read-matrix.js";
import { type CheckedOptions, invalidOption } from "../core/read-options.js";
import { readClassWeight, readSampleWeight } from "../core/read-weights.js";
import { type Schema, schemaWidth } from "../core/schema.js";
import { counted, grouped } from "../core/wording.js";
import type { TrainingSet } from "../engine/bindings.js";
import { schemaOf } from "../formats/align.js";
import { checkSchema } from "../formats/check-schema.js";
import { runAtOnce } from "../formats/slices.js";
import { type KernelColumns, readKernelMatrix } from "./precomputed.js";
import { spreadOfTargets } from "./spread.js";

/** What there is to learn from. */
export interface TrainingData extends Pick<ModelData, "schema" | "firstIndex"> {
  readonly set: TrainingSet;
  /** The classes that have weight, and those that have none. Both are empty outside classification. */
  readonly classes: readonly Label[];
  readonly weightlessClasses: readonly Label[];
  /**
   * For each row, whether its class has no weight; absent if every class has. The engine sees such a row as a
   * weightless one of class 0, so that rows keep their numbers, and no solution shows it.
   */
  readonly isLeftOut?: readonly boolean[];
  /** For a precomputed kernel. */
  readonly kernelColumns?: KernelColumns;
  /** Whether X is a table from `readData`, whose units should not decide the model. */
  readonly isTable: boolean;
  /** The unit of y: in a regression its spread, and otherwise 1. */
  readonly spread: number;
}

/** Checks X and y against each other, against the options and against the limits. */
export function readTrainingData(input: unknown, y: unknown, checked: CheckedOptions): TrainingData {
  const { X, ownSchema, ...precomputed } = readTrainingRows(input, checked);
  const schema = checked.schema ? readSchema(checked.schema, X, checked) : ownSchema;
  return {
    ...(checked.task === "classification" ? withClasses : withoutClasses)(X, y, checked),
    ...precomputed,
    isTable: ownSchema?.kind === "table",
    ...(schema && { schema }),
    ...(schema?.kind === "sparse" && { firstIndex: schema.firstIndex }),
  };
}

function withClasses(X: Rows, y: unknown, checked: CheckedOptions): Omit<TrainingData, "isTable"> {
  const labels = readLabels(y as ArrayLike<Label>, X.rows);
  const sampleWeight = readSampleWeight(checked.sampleWeight, X.rows);
  const weightOfClass = readClassWeight(
    typeof checked.classWeight === "object" ? checked.classWeight : {},
    labels.classes,
  );
  const { classes, classOf, ...leftOut } = keepWeightedClasses(labels, sampleWeight, weightOfClass);
  const solutionRows = "rows in the solutions of all class pairs (rows × (classes − 1))";
  checkLimit(X.rows * (classes.length - 1), LIMITS.solutionRows, solutionRows, "Use fewer rows or classes.");
  const weightlessClasses = labels.classes.filter((label) => !classes.includes(label));
  return {
    set: { X, classOf, classCount: classes.length, sampleWeight },
    classes,
    weightlessClasses,
    ...leftOut,
    spread: 1,
  };
}

function withoutClasses(X: Rows, y: unknown, checked: CheckedOptions): Omit<TrainingData, "isTable"> {
  const targets = checked.task === "regression" ? readTargets(y, X.rows) : undefined;
  const sampleWeight = readSampleWeight(checked.sampleWeight, X.rows);
  if (sum(sampleWeight) === 0) throw invalidOption("sampleWeight", "sampleWeight must give some row a weight above 0.");
  return {
    set: { X, classOf: new Int32Array(X.rows), classCount: 1, sampleWeight, ...(targets && { targets }) },
    classes: [],
    weightlessClasses: [],
    spread: targets ? spreadOfTargets(targets, sampleWeight) : 1,
  };
}

function readTrainingRows(
  input: unknown,
  { kernel }: CheckedOptions,
): { X: Rows; ownSchema: Schema | undefined; kernelColumns?: KernelColumns } {
  const X = readMatrix(input);
  if (X.rows === 0) throw new SvmError("INVALID_INPUT", notice("noTrainingRows"));
  if (X.cols === 0) throw new SvmError("INVALID_INPUT", notice("noTrainingColumns"));
  const ownSchema = schemaOf(input, X);
  if (kernel !== "precomputed") return { X, ownSchema };
  return { ownSchema, ...readKernelMatrix(X, ownSchema) };
}

/** Weight 0 removes a row, so a class without weight is not in the model. Sets the weight of its rows to 0. */
function keepWeightedClasses(
  labels: Classes<Label>,
  sampleWeight: Float64Array,
  weightOfClass: Float64Array,
): Classes<Label> & Pick<TrainingData, "isLeftOut"> {
  if (!sampleWeight.includes(0) && !weightOfClass.includes(0)) return labels;
  const hasWeight = labels.classes.map(() => false);
  for (let row = 0; row < sampleWeight.length; row++) {
    const classIndex = labels.classOf[row];
    if (weightOfClass[classIndex] === 0) sampleWeight[row] = 0;
    if (sampleWeight[row] > 0) hasWeight[classIndex] = true;
  }
  const classes = labels.classes.filter((_, classIndex) => hasWeight[classIndex]);
  if (classes.length === labels.classes.length) return labels;
  if (classes.length < 2) {
    const option = weightOfClass.includes(0) ? "classWeight" : "sampleWeight";
    throw invalidOption(option, notice("tooFewWeightedClasses", { labels: classes, option }));
  }
  const newIndex = labels.classes.map((label) => Math.max(classes.indexOf(label), 0));
  const isLeftOut = Array.from(labels.classOf, (classIndex) => !hasWeight[classIndex]);
  return { classes, classOf: labels.classOf.map((classIndex) => newIndex[classIndex]), isLeftOut };
}

function readSchema(given: Schema, X: Rows, { kernel }: CheckedOptions): Schema {
  const schema = runAtOnce(checkSchema(given));
  const width = schemaWidth(schema);
  if (width === X.cols || kernel === "precomputed") return schema;
  throw invalidOption("schema", `The schema describes ${counted(width, "column")}, but X has ${grouped(X.cols)}.`);
}
