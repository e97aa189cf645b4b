/** The reading that the page hands to a worker, with answers in forms that can come back from one. */
import { SvmError, type Schema, type Task } from "../../../api/index.js";
import { TooLargeError, readOptions, textIn } from "../../../figure/load/read-source.js";
import { readTable, type ReadRequest } from "../../../figure/load/read-table.js";
import type { Table } from "../../../figure/data/table.js";
import { LANGUAGES, type Translations } from "../../../figure/text/language.js";
import { errorMessage, type Sentence } from "../../../figure/text/errors.js";
import { readColumns } from "../../../formats/data/index.js";
import { isTextSource } from "../../../formats/text.js";
import { WORDS } from "../words/index.js";
import { readRowsToPredict, type RowsToPredict } from "./to-predict.js";

/** A table to train on; or, with the schema of one, rows to predict. */
export type ReadJob = ReadRequest & { readonly schema?: Schema };

/** The columns of a table, and those of them that are the label and the features, as far as that is known. */
export interface Columns {
  readonly names: readonly string[];
  readonly label?: string | undefined;
  readonly features?: readonly string[] | undefined;
}

/** Why a file was not read. */
export interface Failure {
  readonly reason: Translations<string>;
  /** Present if some choice may get the file read. It has no names if the table could not be laid out. */
  readonly columns: Columns | undefined;
  /** The option of `readData` that the reason advises. */
  readonly option: unknown;
  /** The other tasks that the file may suit. */
  readonly otherTasks: readonly Task[];
}

/** What was read, or why nothing was. */
export type Reply = { readonly value: Table | RowsToPredict } | Failure;

/** Never rejects: an error would lose its class, and its words in other languages, on the way out of a worker. */
export async function answer(job: ReadJob): Promise<Reply> {
  try {
    return { value: await (job.schema ? readRowsToPredict(job, job.schema) : readTable(job)) };
  } catch (failure) {
    const code = failure instanceof SvmError ? failure.notice?.code : undefined;
    // The library's advice names an option, where the page has a button.
    const sentence: Sentence = (to) =>
      code === "looksLikeRegression" ? WORDS[to].measurements : errorMessage(failure, to);
    const reason = Object.fromEntries(LANGUAGES.map((language) => [language, sentence(language)]));
    const isTooLarge =
      failure instanceof TooLargeError || (failure instanceof SvmError && failure.code === "TOO_LARGE");
    return {
      reason: reason as Translations<string>,
      columns: isTooLarge || job.schema ? undefined : await columnsOf(job),
      option: failure instanceof SvmError ? failure.notice?.parameters.option : undefined,
      otherTasks: isTooLarge && code !== "looksLikeRegression" ? [] : otherTasksFor(job, code),
    };
  }
}

function otherTasksFor({ task, label }: ReadRequest, code: string | undefined): Task[] {
  const unlabelled: Task[] = label === undefined ? ["one-class"] : [];
  if (code === "looksLikeRegression") return ["regression", ...unlabelled];
  if (task !== "classification") return code ? ["classification"] : [];
  return code === "noLabelFound" || code === "oneColumn" ? unlabelled : [];
}

/** The columns as `readData` would have chosen them, had it not refused a cell. */
async function columnsOf(request: ReadRequest): Promise<Columns | undefined> {
  if (!isTextSource(request.data)) return undefined;
  // Bytes that are not text in the encoding that was chosen may be in another.
  const text = await textIn(request.data, request.encoding).catch(() => undefined);
  if (text === undefined) return request.encoding === undefined ? undefined : { names: [] };
  if (/^\s*(<|$)/.test(text)) return undefined;
  return readColumns(text, readOptions(request)).catch(() => (/^\s*[[{]/.test(text) ? undefined : { names: [] }));
}
