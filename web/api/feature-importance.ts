import { isCount } from "../core/input.js";
import type { Label } from "../core/labels.js";
import { mean, range } from "../core/lists.js";
import { forEachNonZero, isSparse, type Rows } from "../core/matrix.js";
import type { AnyModel, ModelData, ModelInput } from "../core/model.js";
import type { RunOptions } from "../core/options.js";
import { seededRandom } from "../core/random.js";
import { checkOptions, invalidOption, RULES } from "../core/read-options.js";
import { featureWidth } from "../core/schema.js";
import { alignColumns, placeFeatures } from "../formats/align.js";
import { rowsFor } from "../formats/model/input.js";
import { yieldToEventLoop } from "../platform/event-loop.js";
import { checkScorable, scoreOf, spreadOf } from "../selection/scores.js";
import { shuffle } from "../selection/splits.js";
import { checkModel } from "./evaluate.js";
import { dataOf } from "./model.js";

/** The options of `featureImportance`. */
export interface ImportanceOptions extends Pick<RunOptions, "signal"> {
  /** How many times each feature is permuted. Default 5. */
  readonly repeats?: number | undefined;
  /** Seeds the permutations. Default 0. */
  readonly seed?: number | undefined;
}

/** How much a model relies on one feature. */
export interface Importance {
  /** The name of a table's column, or else the number of a column of X, or its index in LIBSVM's format. */
  readonly name: string;
  /** By how much the accuracy, or a regression's R², falls on average when the feature is permuted. */
  readonly importance: number;
  /** The sample standard deviation of that fall over the repeats. */
  readonly spread: number;
}

/** The columns of X from `start` up to, but not including, `end`, which one feature makes. */
interface Span {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

/**
 * Permutation importance (Breiman, 2001) of each column of the user's file, the greatest first. It is best measured on
 * rows that the model was not trained on. Without y, a one-class model is scored against its own predictions. X is
 * predicted on the calling thread, once for each feature and repeat. The empty columns of a sparse X are left out.
 *
 * @example
 * const [{ name }] = await featureImportance(model, test.X, test.y);
 */
export async function featureImportance(
  model: AnyModel,
  X: ModelInput,
  y: ArrayLike<Label> | null,
  options?: ImportanceOptions,
): Promise<Importance[]> {
  const data = dataOf(checkModel(model));
  const rules = {
    repeats: { expected: "a whole number above 0", allows: (value: unknown) => isCount(value) && value > 0 },
    seed: RULES.seed,
    signal: RULES.signal,
  };
  const { repeats = 5, seed = 0, signal }: ImportanceOptions = checkOptions(options, rules);
  if (data.predictor.kernel === "precomputed")
    throw invalidOption("kernel", "A precomputed kernel has no features to permute.");
  const rows = rowsFor(data, X, alignColumns);
  const predicted = model.predict(rows);
  const given = y ?? (model.task === "one-class" ? predicted : y);
  checkScorable(predicted, given);
  const actual = Array.from(given);
  const baseline = scoreOf(predicted, actual);

  const importances: Importance[] = [];
  for (const span of spansOf(data, rows)) {
    // Every feature gets the same permutations, so that chance favours none.
    const [random, order] = [seededRandom(seed >>> 0), range(rows.rows)];
    const falls: number[] = [];
    while (falls.length < repeats) {
      await yieldToEventLoop();
      if (signal?.aborted) throw signal.reason;
      falls.push(baseline - scoreOf(model.predict(permuted(rows, span, shuffle([order], random))), actual));
    }
    importances.push({ name: span.name, importance: mean(falls), spread: spreadOf(falls) });
  }
  return importances.sort((a, b) => b.importance - a.importance);
}

/** The features of the model's table, or else the columns of X. Of a sparse X, only those that hold a value count. */
function spansOf({ schema, firstIndex = 0 }: ModelData, X: Rows): Span[] {
  if (schema?.kind === "table") {
    return placeFeatures(schema).map(({ feature, offset }) => ({
      name: feature.name,
      start: offset,
      end: offset + featureWidth(feature),
    }));
  }
  const columns = isSparse(X) ? [...new Set(X.indices)].sort((a, b) => a - b) : range(X.cols);
  return columns.map((start) => ({ name: String(firstIndex + start), start, end: start + 1 }));
}

/** A copy of X in which each row has, within the span, the values of the row that `order` gives for it. */
function permuted(X: Rows, { start, end }: Span, order: readonly number[]): ModelInput {
  const { rows, cols } = X;
  if (!isSparse(X)) {
    const data = X.data.slice();
    order.forEach((from, row) => data.set(X.data.subarray(from * cols + start, from * cols + end), row * cols + start));
    return { data, rows, cols };
  }
  const [data, indices, indptr]: number[][] = [[], [], [0]];
  const copy = (row: number, from: number, to: number): void =>
    forEachNonZero(X, row, (value, column) => {
      if (column < from || column >= to) return;
      data.push(value);
      indices.push(column);
    });
  order.forEach((from, row) => {
    copy(row, 0, start);
    copy(from, start, end);
    copy(row, end, cols);
    indptr.push(data.length);
  });
  return { data, indices, indptr, cols };
}
