import { fastest, fit } from "../measure.mjs";
import { overlappingClouds } from "../synthetic.mjs";
import { figure, startTable } from "../table.mjs";

const CASES = [
  { rows: 5000, cols: 500, options: { kernel: "linear" } },
  { rows: 20_000, cols: 4, options: { kernel: "rbf", C: 1000 } },
];

/** Ill-conditioned fits on overlapping clouds. A peer would take many minutes, so none is run. */
export async function hard({ runs }) {
  const printRow = startTable("Hard fits, in seconds", ["rows × features", "options", "iterations", "softmargin"]);
  for (const { rows, cols, options } of CASES) {
    const data = overlappingClouds(rows, cols, 2);
    const { iterations, seconds } = await fastest(runs, () => fit(data, options));
    printRow([`${rows} × ${cols}`, JSON.stringify(options), iterations, figure(seconds)]);
  }
}
