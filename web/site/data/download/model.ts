import type { AnyModel } from "../../../api/index.js";
import type { Dataset } from "../../../figure/data/dataset.js";
import { classLabels } from "./labels.js";

/**
 * A model as JSON. The page trains a chosen positive class as 1 against −1. The saved model has the classes' names
 * instead, and its schema has `readData` give a new file the same ones.
 */
export function savedModel(model: AnyModel, dataset: Dataset): string {
  if (model.task !== "classification" || dataset.classes === dataset.labels) return JSON.stringify(model);
  const [negative, positive] = classLabels(dataset);
  const isAgainstOne = dataset.classOfLabel.indexOf(0) === dataset.classOfLabel.lastIndexOf(0);
  const choice = { positive: String(positive), negative: isAgainstOne ? String(negative) : undefined };
  const { schema } = model;
  // The schema of a file in LIBSVM's format describes its labels only when there is such a choice.
  const label = { name: "label", type: "number", ...schema?.label, ...choice };
  return JSON.stringify({
    ...model.withLabels([negative, positive]).toJSON(),
    ...(schema && { schema: { ...schema, label } }),
  });
}
