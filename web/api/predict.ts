/** Prediction, which is synchronous and runs on the calling thread. */
import { SvmError } from "../core/errors.js";
import { checkLimit } from "../core/input.js";
import { LIMITS } from "../core/limits.js";
import { asSparse, isSparse, type Rows, toDense } from "../core/matrix.js";
import type { ModelData } from "../core/model.js";
import { readMatrix } from "../core/read-matrix.js";
import { counted, grouped } from "../core/wording.js";
import type { Predictions } from "../engine/bindings.js";
import { discardArrays } from "../engine/discard.js";
import { localEngine, releaseSpentEngine } from "../engine/local.js";

const ADVICE = "Predict fewer rows at a time.";

/** What prediction needs of a model. */
type Predicting = Pick<ModelData, "classifier"> & { readonly options: Pick<ModelData["options"], "C"> };

/** One kind of prediction for each row of the caller's X. */
export function predict<Kind extends keyof Predictions>(data: Predicting, X: unknown, kind: Kind): Predictions[Kind] {
  const { classifier } = data;
  const rows = fitToModel(readMatrix(X), data);
  const valuesPerRow = { winner: 1, probability: classifier.classCount, decision: classifier.pairs.length }[kind];
  checkLimit(rows.rows * valuesPerRow, LIMITS.values, "values to return", ADVICE);

  const result = localEngine().predict(classifier, rows, kind);
  discardArrays(rows);
  releaseSpentEngine();
  if (!("code" in result)) return result;
  const [row] = result.rows;
  const message = `The decision value of row ${row} of X overflows. Is the row on the scale of the training rows?`;
  throw new SvmError(result.code, message, { row });
}

/** The rows in a form that the engine takes: sparse, or as wide as the model. */
function fitToModel(X: Rows, { classifier, options }: Predicting): Rows {
  const { cols } = classifier.supportVectors;
  const isPrecomputed = classifier.kernel === "precomputed";
  if (X.rows === 0) return toDense(X, cols);
  if (isSparse(X) && !isPrecomputed) return X;

  // A LIBSVM file holds neither C nor the width of the data, which may go on past the last column that it uses.
  const mayBeWider = options.C === undefined;
  if (X.cols < cols || (X.cols > cols && !mayBeWider)) throw widthError(X.cols, cols, isPrecomputed, mayBeWider);
  if (!isPrecomputed) return X.cols === cols || isSparse(X) ? X : asSparse(X);
  checkLimit(X.rows * cols, LIMITS.values, "kernel values", ADVICE);
  return toDense(X, cols);
}

function widthError(given: number, cols: number, isPrecomputed: boolean, isImported: boolean): SvmError {
  let reason = ", as it had in training";
  if (isImported) reason = " or more: index i of a LIBSVM file is column i, counted from 0";
  if (isPrecomputed) reason = ": with a precomputed kernel, one for each training row";
  return new SvmError(
    "INVALID_INPUT",
    `X has ${counted(given, "column")}, but the model needs ${grouped(cols)}${reason}.`,
  );
}
