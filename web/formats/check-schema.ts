/** Checks a schema that has been in a caller's hands. That of a wide table or of a large vocabulary takes many steps. */
import { SvmError } from "../core/errors.js";
import { isCount } from "../core/input.js";
import { LIMITS } from "../core/limits.js";
import { fieldsOf } from "../core/objects.js";
import type { Feature, LabelColumn, Schema } from "../core/schema.js";
import { forEachCell, mapInSteps, type Steps } from "./slices.js";

/** A checked copy of a schema. A malformed one throws `code`: the fault of an option, or of a saved model. */
export function* checkSchema(
  value: unknown,
  code: "INVALID_OPTION" | "INVALID_MODEL" = "INVALID_OPTION",
): Steps<Schema> {
  function demand(holds: boolean, rule: string, feature?: number): asserts holds {
    if (holds) return;
    const subject = feature === undefined ? "" : `feature ${feature} `;
    const details = code === "INVALID_OPTION" ? { option: "schema" } : {};
    throw new SvmError(code, `The schema is not one that readData made: ${subject}${rule}.`, details);
  }

  function checkLabel(given: unknown): LabelColumn {
    const { name, type, classes, positive, negative, continuous } = fieldsOf(given);
    demand(typeof name === "string", "the label must have a name");
    demand(type === "number" || type === "string" || type === "boolean", "the label has an unknown type");
    demand(classes === undefined || areDistinctStrings(classes), "the label's classes must be distinct strings");
    demand(isAbsentOrString(positive) && isAbsentOrString(negative), "positive and negative must be strings");
    const choice = positive && { positive, ...(negative && { negative }) };
    return {
      name,
      type,
      ...(classes && { classes: [...classes] }),
      ...choice,
      ...(continuous === true && { continuous }),
    };
  }

  const { kind, cols, firstIndex = 0, columns, header, label, features, missingValues } = fieldsOf(value);
  const labelled = label === undefined ? {} : { label: checkLabel(label) };
  if (kind === "sparse") {
    demand(isCount(cols) && cols <= LIMITS.features, `cols must be a whole number up to ${LIMITS.features}`);
    demand(firstIndex === 0 || firstIndex === 1, "firstIndex must be 0 or 1");
    return { kind, cols, firstIndex, ...labelled };
  }
  demand(kind === "table", 'kind must be "table" or "sparse"');
  demand(areStrings(columns), "columns must be distinct names");
  const unused = new Set<string>();
  yield* forEachCell(columns, (name) => unused.add(name));
  demand(unused.size === columns.length, "columns must be distinct names");
  demand(typeof header === "boolean", "header must be true or false");
  demand(missingValues === undefined || areDistinctStrings(missingValues), "missingValues must be distinct strings");
  demand(!labelled.label || unused.delete(labelled.label.name), "the label must be one of the columns");
  demand(Array.isArray(features) && features.length > 0, "it has no features");

  const checked = yield* mapInSteps(features, function* (feature: unknown, at): Steps<Feature> {
    const { name, type, categories, fill, unit, range, words, idf } = fieldsOf(feature);
    demand(typeof name === "string" && unused.delete(name), "must have a column of its own", at);
    if (type === "number") {
      demand(typeof fill === "number" && Number.isFinite(fill), "must have a finite number as its fill", at);
      demand(isAbsentOrString(unit), "must have a string as its unit", at);
      demand(range === undefined || areNumbers(range, 2), "must have two numbers as its range", at);
      return { name, type, fill, ...(unit && { unit }), ...(range && { range: [...range] }) };
    }
    if (type === "text") {
      demand(areDistinctStrings(words), "must have distinct strings as its words", at);
      yield;
      demand(areNumbers(idf, words.length), "must have an idf for each word", at);
      return { name, type, words: [...words], idf: [...idf] };
    }
    demand(type === "category", "has an unknown type", at);
    demand(areDistinctStrings(categories), "must have distinct strings as its categories", at);
    demand(typeof fill === "string" && categories.includes(fill), "must have a category as its fill", at);
    return { name, type, categories: [...categories], fill };
  });
  const markers = missingValues && { missingValues: [...missingValues] };
  return { kind, columns: [...columns], header, ...labelled, features: checked, ...markers };
}

function isAbsentOrString(value: unknown): value is string | undefined {
  return value === undefined || typeof value === "string";
}

function areNumbers(value: unknown, length: number): value is number[] {
  return Array.isArray(value) && value.length === length && value.every(Number.isFinite);
}

function areStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.findIndex((item) => typeof item !== "string") < 0;
}

/** `readData` sorts its words, and their order shows them to be distinct many times sooner than a set does. */
function areDistinctStrings(value: unknown): value is string[] {
  if (!areStrings(value)) return false;
  return value.every((item, at) => at === 0 || value[at - 1] < item) || new Set(value).size === value.length;
}
