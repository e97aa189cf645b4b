import { readFile } from "node:fs/promises";
import { readData } from "softmargin";
import { noisyPlane } from "../large-sets.mjs";
import { fastest, fit, timed } from "../measure.mjs";
import { rowsFile } from "../peers/files.mjs";
import { findLiblinear, fitNear } from "../peers/liblinear.mjs";
import { figure, ratio, startTable } from "../table.mjs";
import { loadRows } from "../workloads.mjs";

const PUBLIC_SETS = ["a9a", "w8a", "news"];

/** Linear classification and regression at C = 1, beside LIBLINEAR. A public set has its first class against the rest. */
export async function linear({ workloads, peers, runs, rows: size = 500_000 }) {
  const program = peers.length > 0 ? findLiblinear() : undefined;
  const others = program ? ["LIBLINEAR", "its -e", "its excess", "ratio", "with the file"] : [];
  const printRow = startTable("Linear fits on one thread, in seconds", ["set", "task", "dual", "fit", ...others]);
  const sets = workloads
    .filter(({ id }) => PUBLIC_SETS.includes(id))
    .map((workload) => [workload.id, async () => againstTheRest(await loadRows(workload, "train"))]);
  for (const [name, load] of [...sets, [`${size} × 50`, (task) => noisyPlane(size, 50, task)]]) {
    for (const task of ["classification", "regression"]) {
      const rows = await load(task);
      const ours = await fastest(runs, () => fit(rows, { task, kernel: "linear", C: 1 }));
      const cells = program ? await comparison(program, rows, ours, runs) : [];
      printRow([name, task, ours.objective.toPrecision(8), figure(ours.seconds), ...cells]);
    }
  }
}

async function comparison(program, rows, ours, runs) {
  const { options } = ours.model;
  const { seconds, tolerance, excess, withFiles } = await fitNear(ours.objective, program, rows, options, runs);
  const read = async () => readData(await readFile(rowsFile(rows)), { task: options.task });
  const reading = await fastest(runs, () => timed(read));
  const ratios = [seconds / ours.seconds, withFiles / (reading.seconds + ours.seconds)];
  return [figure(seconds), tolerance, excess.toExponential(1), ...ratios.map(ratio)];
}

function againstTheRest({ X, y }) {
  return { X, y: y.map((label) => (label === y[0] ? 1 : -1)) };
}
