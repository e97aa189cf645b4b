/** Access to the public data sets, which are not part of the project. */
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { ROOT } from "../../../scripts/support/paths.mjs";

const FOLDER = resolve(ROOT, process.env["SOFTMARGIN_DATA"] || "../shared");

/** Whether the folder that holds `data/`, `published.json` and `workloads.json` is there. */
export const hasSharedData: boolean = existsSync(resolve(FOLDER, "data"));

/**
 * For `describe.skipIf(lacksSharedData("the published answers"))`: whether the data is absent, in which case it also
 * says what is being skipped and how to run it.
 */
export function lacksSharedData(what: string): boolean {
  if (!hasSharedData) process.stderr.write(`Skipped ${what}: no data in ${FOLDER}. Set SOFTMARGIN_DATA to run them.\n`);
  return !hasSharedData;
}

/** The path of a file or folder under `data/`, such as "libsvm/a9a". */
export function dataPath(name: string): string {
  return resolve(FOLDER, "data", name);
}

/** The text of a file under `data/`. */
export function dataText(name: string): string {
  return readFileSync(dataPath(name), "utf8");
}

/** The contents of a JSON file beside `data/`, such as "published.json". */
export function sharedJson<Contents>(name: string): Contents {
  return JSON.parse(readFileSync(resolve(FOLDER, name), "utf8")) as Contents;
}
