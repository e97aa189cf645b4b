import { show } from "../../core/wording.js";
import type { SourceSettings } from "../settings/settings.js";
import { yieldIfManyRows } from "../base/pacing.js";
import { TranslatableError } from "../text/errors.js";
import { readTable, type ReadRequest } from "./read-table.js";
import { builtIn } from "./built-in.js";
import type { Table } from "../data/table.js";
import { WORDS } from "../data/words.js";

/** A way to do what `readTable` does. */
export type Reader = (request: ReadRequest, signal: AbortSignal) => Promise<Table>;

const FILE_NAME = /^[^\n,]{1,500}\.[a-z]{3,6}$/i;

let read: Reader = readTable;

/** Has every table read in another way, such as in a worker. */
export function setReader(reader: Reader): void {
  read = reader;
}

/** The table that the settings name: `data`, or else `src`, or else the built-in `dataset`. */
export async function loadTable(settings: SourceSettings, signal: AbortSignal): Promise<Table> {
  const [data, testData] = await Promise.all([
    settings.data ?? download(settings.src, signal),
    settings.testData ?? download(settings.testSrc, signal),
  ]);
  if (typeof data === "string" && FILE_NAME.test(data))
    throw new TranslatableError((to) => WORDS[to].notText(show(data)));
  const given: ReturnType<typeof builtIn> = data === undefined ? builtIn(settings) : { data };
  await yieldIfManyRows(settings.size ?? 0);
  const table = await read({ ...settings, ...given, testData: testData ?? given.testData }, signal);
  return { ...table, isSynthetic: data === undefined && !table.reading, sources: { data, testData } };
}

async function download(address: string | undefined, signal: AbortSignal): Promise<Blob | undefined> {
  // A template leaves an unset address empty, and that would fetch the page itself.
  if (!address) return undefined;
  let response: Response;
  try {
    response = await fetch(address, { signal });
    if (response.ok) return await response.blob();
  } catch {
    // A browser does not tell a script why. An address with no scheme has that of the page.
    const isLocal = /^file:/i.test(/^\w+:/.test(address) || typeof location !== "object" ? address : location.href);
    throw new TranslatableError((language) => WORDS[language][isLocal ? "localFile" : "unreachable"](show(address)));
  }
  throw new TranslatableError((language) => WORDS[language].refused(show(address), response.status));
}
