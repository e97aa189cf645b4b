import { isDeepStrictEqual } from "node:util";
import { check, fastest, fit } from "../measure.mjs";
import { figure, ratio, startTable } from "../table.mjs";
import { loadRows } from "../workloads.mjs";

/** Two workers against one, on each workload of more than two classes. */
export async function parallel({ workloads, runs }) {
  let printRow;
  for (const workload of workloads) {
    const rows = await loadRows(workload, "train");
    if (new Set(rows.y).size <= 2) continue;
    printRow ??= startTable("Many classes, in seconds", ["workload", "1 worker", "2 workers", "ratio", "same bits"]);
    const one = await fastest(runs, () => fit(rows, { ...workload.options, workers: 1 }));
    const two = await fastest(runs, () => fit(rows, { ...workload.options, workers: 2 }));
    const isSame = isDeepStrictEqual(one.model.solutions, two.model.solutions);
    check(isSame, `On ${workload.id}, the solutions depend on the number of workers.`);
    const gain = ratio(one.seconds / two.seconds);
    printRow([workload.id, figure(one.seconds), figure(two.seconds), gain, isSame ? "yes" : "no"]);
  }
}
