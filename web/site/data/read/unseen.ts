/** Reads a file that is to be predicted. None of its rows may be lost, whether it has all labels, some or none. */
import { readData, type Data, type Label, type Schema } from "../../../api/index.js";
import type { Rows } from "../../../core/matrix.js";
import { readOptions, textIn } from "../../../element/data/read-source.js";
import type { ReadRequest } from "../../../element/data/read-table.js";

/** Every row of a file. */
export interface Unseen {
  readonly X: Rows;
  readonly lines: readonly number[];
  /** The labels that it gives, by line. */
  readonly labels: ReadonlyMap<number, Label>;
  readonly warnings: readonly string[];
}

/** No file has a column of this name. */
const NO_COLUMN = "\0";

/** The rows of a file, in the columns of a schema. */
export async function readUnseen(request: ReadRequest, schema: Schema): Promise<Unseen> {
  const text = await textIn(request.data as Blob, request.encoding);
  const read = (source: string, by: Schema): Promise<Data> =>
    readData(source, { ...readOptions(request, by), missing: "fill" });
  // `readData` drops the rows that lack a label, and refuses a label such as "unknown" among numbers.
  const blind = (width?: number): Promise<Data> =>
    schema.kind === "sparse"
      ? read(text.replace(/^[ \t]*(?:[^\s:#%/]+[ \t]+)?(?=\d+:)/gm, "0 "), schema)
      : read(text, withoutLabel(schema, width));

  let labelled: Data | undefined;
  let all: Data;
  try {
    labelled = await read(text, schema);
    all = labelled.y ? await blind(labelled.columnNames.length) : labelled;
  } catch (failure) {
    all = await blind().catch(() => {
      throw failure;
    });
  }
  const labels = new Map(labelled?.y?.map((label, row) => [labelled.lines[row], label]));
  return { X: all.X, lines: all.lines, labels, warnings: all.warnings };
}

/** A schema to which the label is just another column that is left out. A narrower file has only those that count. */
function withoutLabel(schema: Extract<Schema, { kind: "table" }>, width = schema.columns.length): Schema {
  const used = new Set([schema.label, ...schema.features].map(({ name }) => name));
  const columns = schema.columns.filter((name) => width === schema.columns.length || used.has(name));
  return { ...schema, columns: [...columns, NO_COLUMN], label: { name: NO_COLUMN, type: "string" } };
}
