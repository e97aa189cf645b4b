/** Fits as many rows as its argument says, and prints the time and the peak resident memory. */
import { readFileSync } from "node:fs";
import { fit } from "../measure.mjs";
import { overlappingClouds } from "../synthetic.mjs";

/** On Linux, `maxRSS` starts at the peak of the parent process. */
function peak() {
  if (process.platform !== "linux") return process.resourceUsage().maxRSS * 1024;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]) * 1024;
}

const rows = overlappingClouds(Number(process.argv[2]), 20, 3);
const before = peak();
const { model, seconds } = await fit(rows, { kernel: "rbf", C: 1, gamma: 0.05 });
const bytes = { X: rows.X.data.byteLength, before, after: peak() };
console.log(JSON.stringify({ support: model.support.length, seconds, bytes }));
