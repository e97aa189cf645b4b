import { readData, type LabelledData } from "../../api/index.js";
import { reasonOf } from "../reason.js";

/** A file, and the name of its label column if the user has chosen one. */
export interface ReadRequest {
  readonly file: File;
  readonly label: string | undefined;
}

/** What was read, or why nothing was. */
export type ReadReply = { readonly data: LabelledData } | { readonly failure: string };

/** Reads a file. A failure is a value, so that it can cross from a worker. */
export async function answer({ file, label }: ReadRequest): Promise<ReadReply> {
  try {
    return { data: await withUsefulGuess(file, await readData(file, { label })) };
  } catch (error) {
    return { failure: reasonOf(error) };
  }
}

/** A guessed label with one class would have the file refused before its owner could choose, so guess again. */
async function withUsefulGuess(file: File, data: LabelledData): Promise<LabelledData> {
  if (!data.labelGuessed || data.y.some((label) => label !== data.y[0])) return data;
  const label = data.columnNames.find((name) => name !== data.labelName);
  return { ...(await readData(file, { label })), labelGuessed: true };
}
