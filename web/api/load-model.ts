import type { KernelFunction } from "../core/kernels.js";
import type { Label } from "../core/labels.js";
import type { AnyModel, Model } from "../core/model.js";
import { checkOptions, FUNCTION } from "../core/read-options.js";
import { loadEngine } from "../engine/binary.js";
import { parseModel } from "../formats/model/index.js";
import { withRange } from "../formats/model/read-range.js";
import { decodeText, isTextSource, type TextSource } from "../formats/text.js";
import { createModel } from "./model.js";

/** The options of `loadModel`. */
export interface LoadOptions {
  /** The function that the model was trained with, which its file cannot hold. */
  readonly kernel?: KernelFunction | undefined;
  /** The range file that `svm-scale -s` wrote for the model's training rows. The model then takes raw rows. */
  readonly range?: TextSource | undefined;
}

/**
 * Reads a model that `toJSON`, `toLibsvm` or LIBSVM's `svm-train` wrote: as text, bytes, a Blob or parsed JSON.
 * Its task and the type of its labels are the file's. `T` only tells TypeScript what to expect: the type of a
 * classifier's labels, or a type of model such as `RegressionModel` or `AnyModel`.
 */
export async function loadModel<T extends Label | AnyModel = Label>(
  source: TextSource | object,
  options?: LoadOptions,
): Promise<[T] extends [Label] ? Model<T> : T> {
  const rules = { kernel: FUNCTION, range: { expected: "the text of a range file", allows: isTextSource } };
  const { kernel, range }: LoadOptions = checkOptions(options, rules);
  const textOf = (file: TextSource): Promise<string> =>
    decodeText(file, { code: "INVALID_MODEL" }, (bytes) => [bytes[0] === 0xfe ? "utf-16be" : "utf-16le"]);
  const read = parseModel(isTextSource(source) ? await textOf(source) : source, kernel);
  const data = range === undefined ? read : withRange(read, await textOf(range));
  // Prediction is synchronous, so it cannot load the engine itself.
  await loadEngine();
  return createModel(data) as never;
}
