import type { Label } from "../core/labels.js";
import type { Model, ModelData } from "../core/model.js";
import { loadEngine } from "../engine/binary.js";
import { parseModel } from "../formats/model/index.js";
import { isTextSource, readText, type TextSource } from "../formats/text.js";
import { createModel } from "./model.js";

/**
 * Reads a model that `toJSON`, `toLibsvm` or LIBSVM's `svm-train` wrote: as text, bytes, a Blob or parsed JSON.
 * The type of the labels is the file's; `L` only tells TypeScript what to expect.
 */
export async function loadModel<L extends Label = Label>(source: TextSource | object): Promise<Model<L>> {
  const data = parseModel(isTextSource(source) ? await readText(source, { code: "INVALID_MODEL" }) : source);
  // Prediction is synchronous, so it cannot load the engine itself.
  await loadEngine();
  return createModel(data as ModelData<L>, {});
}
