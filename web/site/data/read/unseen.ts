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

/** All that stands before the first `index:value` on a line of LIBSVM's format: a label, or nothing. */
const SPARSE_LABEL = /^[ \t]*(?:[^\s:#%/]+[ \t]+)?(?=\d+:)/gm;

/** No file has a column of this name. */
const NO_COLUMN = "\0";

/** The rows of a file, in the columns of a schema. */
export async function readUnseen(request: ReadRequest, schema: Schema): Promise<Unseen> {
  const text = await textIn(request.data as Blob, request.encoding);
  const read = (source: string, by: Schema): Promise<Data> =>
    readData(source, { ...readOptions(request, by), missing: "fill" });
  // `readData` drops the rows that lack a label, and refuses a label such as "unknown" among numbers. So the file is
  // read once for the labels that it has, and once without them for all its rows.
  const readUnlabelled = (width?: number): Promise<Data> =>
    schema.kind === "sparse" ? read(text.replace(SPARSE_LABEL, "0 "), schema) : read(text, withoutLabel(schema, width));

  let labelled: Data | undefined;
  let all: Data;
  try {
    labelled = await read(text, schema);
    all = labelled.y ? await readUnlabelled(labelled.columnNames.length) : labelled;
  } catch (failure) {
    all = await readUnlabelled().catch(() => {
      throw failure;
    });
  }
  const labels = new Map(labelled?.y?.map((label, row) => [labelled.lines[row], label]));
  return { X: all.X, lines: all.lines, labels, warnings: all.warnings };
}

/**
 * A schema to which the label is just another column that is left out. A file of another width than the training file
 * is taken to have only the label and the features.
 */
function withoutLabel(schema: Extract<Schema, { kind: "table" }>, width = schema.columns.length): Schema {
  const used = new Set([schema.label, ...schema.features].map(({ name }) => name));
  const columns = schema.columns.filter((name) => width === schema.columns.length || used.has(name));
  return { ...schema, columns: [...columns, NO_COLUMN], label: { name: NO_COLUMN, type: "string" } };
}
