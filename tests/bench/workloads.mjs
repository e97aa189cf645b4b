/** The workloads on public data, which is not part of the project. */
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readData } from "softmargin";
import { Failure, say } from "../../scripts/support/command.mjs";
import { ROOT } from "../../scripts/support/paths.mjs";

const FOLDER = resolve(ROOT, process.env.SOFTMARGIN_DATA || "../shared");

/** The entries of a file of workloads: `id`, the files `train` and `test`, `options`, and perhaps a `positive` class. */
export function listWorkloads(name = "workloads.json") {
  const path = join(FOLDER, name);
  if (existsSync(path)) return JSON.parse(readFileSync(path, "utf8"));
  say(`Skipped the workloads on public data: there is no ${path}. Set SOFTMARGIN_DATA to run them.`);
  return [];
}

/** Whether there is public data. `listWorkloads` says so if there is not. */
export function hasData() {
  return existsSync(join(FOLDER, "data"));
}

/** The `X` and `y` of a workload's "train" or "test" file, in the layout that `readData` gives them. */
export async function loadRows(workload, part) {
  const { id, positive, negative = "rest" } = workload;
  if (negative !== "rest") throw new Failure(`The workload ${id} leaves rows out. Set its "negative" to "rest".`);
  const task = workload.options?.task === "regression" ? "regression" : undefined;
  const { X, y } = await readData(readFileSync(join(FOLDER, "data", workload[part])), { label: 0, task });
  return { X, y: positive === undefined ? y : y.map((label) => (label === positive ? 1 : -1)) };
}

/** Dense rows in two parts: those that are kept, and those that are held out. */
export function splitRows({ X: { data, cols }, y }, heldOut) {
  const held = new Set(heldOut);
  return [[...y.keys()].filter((row) => !held.has(row)), [...held]].map((rows) => ({
    X: { data: rows.flatMap((row) => [...data.subarray(row * cols, (row + 1) * cols)]), rows: rows.length, cols },
    y: rows.map((row) => y[row]),
  }));
}
