/** Writes a model for LIBSVM's `svm-predict`. Column i of X is index i. */
import { type Classifier, KERNEL_PARAMETERS, type PairFunction } from "../../core/classifier.js";
import { SvmError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { forEachNonZero, type Rows } from "../../core/matrix.js";
import type { ModelData } from "../../core/model.js";
import { filePairs, libsvmName, nextDouble, type FilePair } from "./libsvm-conventions.js";

/** The rounding of a decision value that LIBSVM may add, in units of the margin. */
const [NEGLIGIBLE_ROUNDING, INTOLERABLE_ROUNDING] = [1e-7, 1e-3];

/** The support vectors of one class: for each, its coefficients against the other classes. */
type ClassVectors = Map<number, Float64Array>;

/** The text of a LIBSVM model file that predicts as the model does. */
export function toLibsvmText({ classes, options, classifier: ours }: ModelData): string {
  if (options.scale !== "none") throw cannotHold("scaling", 'scale X yourself and train with scale: "none"');
  const misfit = classes.find((label) => typeof label !== "number" || label !== (label | 0));
  if (misfit !== undefined) throw cannotHold(`the label ${JSON.stringify(misfit)}`, "train on 32-bit integer labels");

  const classifier = ours.kernel === "linear" ? forUncentredRows(ours) : ours;
  // Two classes have no tied vote, and are written with the positive one first, as LIBSVM writes 1 and −1.
  const order = classes.length === 2 ? [1, 0] : [...classifier.tieOrder];
  const inFile = filePairs(order);
  const byClass = groupByClass(classifier, inFile);
  const eachPair = (f: (pair: PairFunction, sign: number) => number): string =>
    inFile.map(({ index, sign }) => f(classifier.pairs[index], sign)).join(" ");

  const vectorLines = writeVectors(classifier, byClass);
  const probabilities = (): string[] => [
    `probA ${eachPair(({ sigmoid }) => -(sigmoid?.slope ?? 0))}`,
    `probB ${eachPair(({ sigmoid }, sign) => -sign * (sigmoid?.intercept ?? 0))}`,
  ];
  return [
    "svm_type c_svc",
    `kernel_type ${libsvmName(classifier.kernel)}`,
    ...KERNEL_PARAMETERS[classifier.kernel].map((name) => `${name} ${classifier[name]}`),
    `nr_class ${classes.length}`,
    `total_sv ${vectorLines.length}`,
    `rho ${eachPair(({ bias }, sign) => (sign > 0 ? -bias : nextDouble(bias, -1)))}`,
    `label ${order.map((place) => classes[place]).join(" ")}`,
    ...(options.probability ? probabilities() : []),
    `nr_sv ${byClass.map((vectors) => vectors.size).join(" ")}`,
    "SV",
    ...vectorLines,
    "",
  ].join("\n");
}

function cannotHold(what: string, advice: string): SvmError {
  return new SvmError("UNSUPPORTED_MODEL", `A LIBSVM file cannot hold ${what}. Save with toJSON, or ${advice}.`);
}

/**
 * A linear classifier as LIBSVM can evaluate it: on rows that are not centred, and through Σ coefficient × (vector · x).
 * With timestamps, or a huge C, those terms cancel and leave only rounding. Then each pair's w is its one vector.
 */
function forUncentredRows(classifier: Classifier): Classifier {
  const { supportVectors, featureMap, pairs } = classifier;
  const squaredNorms = new Float64Array(supportVectors.rows);
  for (const row of squaredNorms.keys())
    forEachNonZero(supportVectors, row, (value) => (squaredNorms[row] += value * value));
  const cancels = ({ support, coefficients }: PairFunction): boolean => {
    const size = coefficients.reduce((sum, value, at) => sum + Math.abs(value) * squaredNorms[support[at]], 0);
    return size * Number.EPSILON > NEGLIGIBLE_ROUNDING;
  };
  const uncentred = pairs.map((pair) => {
    const terms = featureMap?.origin.map((origin, column) => origin * (pair.weights?.[column] ?? NaN)) ?? [0];
    let [bias, size] = [pair.bias, 0];
    for (const term of terms) [bias, size] = [bias - term, size + Math.abs(term)];
    if (size * Number.EPSILON <= INTOLERABLE_ROUNDING) return { ...pair, bias };
    throw cannotHold("a linear model this far from the origin", "subtract each column's offset before training");
  });
  if (!pairs.some(cancels) || !pairs.every((pair) => pair.weights)) return { ...classifier, pairs: uncentred };

  const { cols } = supportVectors;
  const data = new Float64Array(pairs.length * cols);
  pairs.forEach(({ weights = [] }, row) => data.set(weights, row * cols));
  return {
    ...classifier,
    supportVectors: { data, rows: pairs.length, cols },
    pairs: uncentred.map((pair, row) => ({ ...pair, support: Int32Array.of(row), coefficients: Float64Array.of(1) })),
  };
}

/** A support vector belongs to the class towards which its coefficient pulls. */
function groupByClass({ classCount, pairs, kernel, supportVectors }: Classifier, inFile: FilePair[]): ClassVectors[] {
  const byClass = Array.from({ length: classCount }, (): ClassVectors => new Map());
  const slotsOf = (place: number, row: number): Float64Array => {
    const slots = byClass[place].get(row) ?? new Float64Array(classCount - 1);
    byClass[place].set(row, slots);
    return slots;
  };
  for (const { first, second, index, sign } of inFile) {
    pairs[index].support.forEach((row, at) => {
      const coefficient = sign * pairs[index].coefficients[at];
      if (coefficient > 0) slotsOf(first, row)[second - 1] = coefficient;
      else slotsOf(second, row)[first] = coefficient;
    });
  }
  // The file states no width, so name the last training row, if need be with coefficients of 0.
  const last = supportVectors.cols - 1;
  if (kernel === "precomputed" && !byClass.some((vectors) => vectors.has(last))) slotsOf(classCount - 1, last);
  return byClass;
}

function writeVectors({ kernel, supportVectors }: Classifier, byClass: readonly ClassVectors[]): string[] {
  const lines: string[] = [];
  let length = 0;
  for (const [row, slots] of byClass.flatMap((vectors) => [...vectors].sort(([a], [b]) => a - b))) {
    const features = kernel === "precomputed" ? [`0:${row + 1}`] : featuresOf(supportVectors, row, lines.length === 0);
    const line = [...slots, ...features].join(" ");
    length += line.length + 1;
    if (length > LIMITS.bytes)
      throw new SvmError("TOO_LARGE", `The file would pass the limit of ${LIMITS.bytes} bytes.`);
    lines.push(line);
  }
  return lines;
}

/** The non-zeros of a row. The file states no width, so one row shows it by naming the last column even if that is 0. */
function featuresOf(X: Rows, row: number, showsWidth: boolean): string[] {
  const features: string[] = [];
  forEachNonZero(X, row, (value, column) => features.push(`${column}:${value}`));
  const last = `${X.cols - 1}:`;
  if (showsWidth && !features.at(-1)?.startsWith(last)) features.push(`${last}0`);
  return features;
}
