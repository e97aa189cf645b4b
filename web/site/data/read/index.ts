/** Reads files in a worker, so that a large one does not freeze the page. */
import source from "worker-source:./worker.ts";
import type { Schema } from "../../../api/index.js";
import type { Reader } from "../../../figure/load/load.js";
import { sizeOf, type Table } from "../../../figure/data/table.js";
import { only, SOURCE_FIELDS, type SourceSettings } from "../../../figure/settings/settings.js";
import { TranslatableError } from "../../../figure/text/errors.js";
import { inWorker } from "./in-worker.js";
import { answer, type Failure, type ReadJob } from "./tasks.js";
import type { RowsToPredict } from "./to-predict.js";

/** Below this many bytes, reading takes less time than starting a worker. */
const SMALL = 20_000;

/** Why files were not read, with what is needed to try again. */
export class ReadError extends TranslatableError {
  readonly columns: Failure["columns"];
  readonly option: Failure["option"];
  readonly otherTasks: Failure["otherTasks"];

  constructor(
    readonly settings: SourceSettings,
    { reason, columns, option, otherTasks }: Failure,
  ) {
    const names = [settings.data, settings.testData].filter((file) => file instanceof File).map(({ name }) => name);
    super((language) => (names.length > 0 ? `${names.join(" + ")}: ${reason[language]}` : reason[language]));
    this.columns = columns;
    this.option = option;
    this.otherTasks = otherTasks;
  }
}

/** The page's way to read a table. */
export const readInWorker: Reader = (request, signal) => run(request, signal) as Promise<Table>;

/** Every row of a file, in the columns of a schema. The settings say how its text is written. */
export function readToPredict(
  file: File,
  schema: Schema,
  settings: SourceSettings,
  signal: AbortSignal,
): Promise<RowsToPredict> {
  return run(
    { ...only(SOURCE_FIELDS, settings), data: file, testData: undefined, schema },
    signal,
  ) as Promise<RowsToPredict>;
}

async function run(job: ReadJob, signal?: AbortSignal): Promise<Table | RowsToPredict> {
  const isSmall = sizeOf(job.data) + sizeOf(job.testData) < SMALL;
  const reply = await (isSmall ? answer(job) : inWorker(source, job, answer, signal));
  if ("reason" in reply) throw new ReadError(only(SOURCE_FIELDS, job), reply);
  return reply.value;
}
