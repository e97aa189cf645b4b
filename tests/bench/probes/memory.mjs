/** Fits the generated set that its argument describes, and prints the time and the peak resident memory. */
import { readFileSync } from "node:fs";
import * as sets from "../large-sets.mjs";
import { fit } from "../measure.mjs";

/** On Linux, `maxRSS` starts at the peak of the parent process. */
function peak() {
  if (process.platform !== "linux") return process.resourceUsage().maxRSS * 1024;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]) * 1024;
}

const { set, rows, cols, options } = JSON.parse(process.argv[2]);
const data = sets[set](rows, cols, options.task);
const before = peak();
// As a user's call runs: on a worker, and to the exact optimum.
const { model, seconds } = await fit(data, { workers: "auto", exact: true, ...options });
console.log(JSON.stringify({ support: model.support.length, seconds, before, after: peak() }));
