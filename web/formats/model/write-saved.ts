/** Writes a model as plain JSON values. `docs/model-files.md` describes the format. */
import type { ModelData } from "../../core/model.js";

/** The name in the `format` field of a saved model. */
export const FORMAT = "softmargin-model";

/** The version that is written. Every earlier one must stay readable. */
export const VERSION = 1;

/** The object that `model.toJSON()` returns. An absent part is null, so that a lost field cannot pass for one. */
export function toSavedModel({ classes, options, support, warnings, schema, classifier }: ModelData): object {
  const { supportVectors, featureMap = null, pairs, tieOrder } = classifier;
  return toPlain({
    format: FORMAT,
    version: VERSION,
    classes,
    options,
    warnings,
    schema: schema ?? null,
    support,
    tieOrder,
    featureMap,
    pairs: pairs.map(({ support, coefficients, bias, weights = null, sigmoid = null }) => {
      return { support, coefficients, bias, weights, sigmoid };
    }),
    supportVectors,
  }) as object;
}

/** A deep copy without typed arrays, in which the two numbers that JSON would lose are text. */
function toPlain(value: unknown): unknown {
  if (Object.is(value, -0)) return "-0";
  if (value === Infinity) return "Infinity";
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as ArrayLike<unknown>, toPlain);
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, toPlain(field)]));
}
