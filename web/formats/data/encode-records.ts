/** Records as rows of a model. This needs none of the code that reads files, so a program that only predicts stays small. */
import { SvmError } from "../../core/errors.js";
import type { Rows } from "../../core/matrix.js";
import type { FieldIssue } from "../../core/model.js";
import { fieldsOf } from "../../core/objects.js";
import type { TableSchema } from "../../core/schema.js";
import { show } from "../../core/wording.js";
import { runAtOnce } from "../slices.js";
import { cleanCell, isMissing, isMissingNumber, levelOf, parseBoolean } from "./cells.js";
import { rowWriter } from "./row-writer.js";
import { columnFinder, nameFinder } from "./table.js";

const PROBLEMS = {
  missing: "is missing",
  unseen: "was not seen in training",
  outOfRange: "is far outside the range of training",
};

/** The rows of some records in the columns of a schema, with its fills. With `strict`, any issue is an error. */
export function encodeRecords(
  records: readonly unknown[],
  { features, columns, missingValues }: TableSchema,
  strict = false,
): { X: Rows; issues: FieldIssue[] } {
  const writer = rowWriter(features, records.length);
  const issues: FieldIssue[] = [];
  for (let row = 0; row < records.length; row++) {
    const values = features.map(({ name }) => fieldOf(fieldsOf(records[row]), name, columns));
    if (values.every((value) => value === undefined)) {
      const message = `Record ${row} has none of the model's fields, such as ${show(features[0].name)}.`;
      throw new SvmError("INVALID_INPUT", message, { row, column: features[0].name });
    }
    writer.add((feature, at) => {
      const [field, value] = [feature.name, values[at]];
      const refuse = (fault: string): never => {
        const message = `Record ${row}, field ${show(field)}: ${show(value)} ${fault}.`;
        throw new SvmError("INVALID_INPUT", message, { row, column: field });
      };
      const report = (problem: FieldIssue["problem"]): unknown =>
        strict ? refuse(PROBLEMS[problem]) : issues.push({ row, field, problem, value });

      if (Object(value) === value) refuse("is not a single value");
      const cell = Number.isNaN(value)
        ? ""
        : cleanCell(String((value as string | number | boolean | null | undefined) ?? ""));
      const isUsualGap = feature.type === "number" ? isMissingNumber : isMissing;
      const isGap = missingValues ? !cell || missingValues.includes(levelOf(cell)) : isUsualGap(cell);
      if (feature.type === "category") {
        const { categories, fill } = feature;
        if (categories.includes(cell)) return categories.indexOf(cell);
        const index = nameFinder(categories)(isGap ? fill : levelOf(cell));
        if (isGap || index < 0) report(isGap ? "missing" : "unseen");
        return index;
      }
      if (isGap) report("missing");
      if (feature.type === "text") return isGap ? "" : cell;
      if (isGap) return feature.fill;

      const { unit, range: [low, high] = [-Infinity, Infinity] } = feature;
      const bare = unit && cell.endsWith(unit) ? cell.slice(0, -unit.length) : cell;
      const number = /^[-+.\de ]*\d[. ]*$/i.test(bare) ? Number(bare) : parseBoolean(bare);
      if (!Number.isFinite(number)) refuse("is not a finite number");
      if (Math.max(low - number, number - high) > (high - low) / 2) report("outOfRange");
      return number;
    });
  }
  return { X: runAtOnce(writer.finish()), issues };
}

/** The value under a key, or under one that is spelled nearly so, or else at a path such as "size.width". */
function fieldOf(record: Readonly<Record<string, unknown>>, name: string, columns: readonly string[]): unknown {
  if (Object.hasOwn(record, name)) return record[name];
  const keys = Object.keys(record);
  const index = columnFinder(keys, columns)(name);
  if (index >= 0) return record[keys[index]];
  const path = name.match(/[^.[\]]+/g) ?? [];
  return path.length > 1 ? path.reduce<unknown>((inner, key) => fieldsOf(inner)[key], record) : undefined;
}
