/** Reads what a saved model tells of its training. Prediction needs none of it, so `softmargin/predict` leaves it out. */
import { isRecord } from "../../core/input.js";
import type { ModelData } from "../../core/model.js";
import type { Notice } from "../../core/notice.js";
import { fieldsOf } from "../../core/objects.js";
import type { ClassWeight } from "../../core/options.js";
import { checkSchema } from "../check-schema.js";
import { runAtOnce } from "../slices.js";
import { demand, list, nonNegative, oneOf } from "./checks.js";

type Fields = Readonly<Record<string, unknown>>;

/** A model with the warnings and the options of training that are in the fields of its file, and its whole schema checked. */
export function withTrainingRecord(model: Omit<ModelData, "notices">, file: Fields): ModelData {
  const { exact, classWeight, ...others } = fieldsOf(file.options);
  const numbers = ["C", "epsilon", "nu", "rank", "seed", "cacheSize", "maxIter"].filter((name) => name in others);
  const options = {
    ...Object.fromEntries(
      numbers.map((name) => [name, others[name] === "Infinity" ? Infinity : nonNegative(name, others[name])]),
    ),
    ...model.options,
    ...(exact !== undefined && { exact: oneOf("exact", exact, [true, false]) }),
    ...(classWeight !== undefined && { classWeight: readClassWeight(classWeight) }),
  };
  const notices =
    file.version === 1
      ? list("warnings", file.warnings).map((message) => ({ code: "savedText", parameters: {}, message }))
      : list("notices", file.notices);
  return {
    ...model,
    options,
    notices: Array.from(notices, readNotice),
    ...(model.schema && { schema: runAtOnce(checkSchema(model.schema, "INVALID_MODEL")) }),
  };
}

function readNotice(value: unknown): Notice {
  const { code, parameters, message } = fieldsOf(value);
  demand(typeof code === "string" && typeof message === "string", "a warning must have a code and a message of text");
  demand(isRecord(parameters), "a warning must have parameters");
  const plain = (item: unknown): unknown => {
    demand(typeof item !== "object" || item === null, "the parameters of a warning must be plain values or lists");
    return item;
  };
  const copies = Object.entries(parameters).map(([name, item]) => [
    name,
    Array.isArray(item) ? item.map(plain) : plain(item),
  ]);
  return { code, parameters: Object.fromEntries(copies) as Fields, message };
}

function readClassWeight(value: unknown): ClassWeight {
  if (value === "balanced") return value;
  demand(typeof value === "object" && value !== null, 'classWeight must be "balanced" or weights by label');
  return Object.fromEntries(
    Object.entries(value).map(([label, weight]) => [label, nonNegative("classWeight", weight)]),
  );
}
