import { fileURLToPath } from "node:url";
import { setUpPython } from "../../../scripts/setup/peers.mjs";
import { Failure } from "../../../scripts/support/command.mjs";
import { capture } from "../../../scripts/support/programs.mjs";
import { noisySurface, rowsBetween } from "../large-sets.mjs";
import { fit } from "../measure.mjs";
import { rowsFile } from "../peers/files.mjs";
import { ONE_THREAD } from "../peers/python.mjs";
import { figure, startTable } from "../table.mjs";
import { loadRows } from "../workloads.mjs";

const TEST_ROWS = 100_000;

/** Low-rank fits and their test accuracy: on a9a beside the exact model, and on a generated set beside scikit-learn. */
export async function rank({ workloads, peers, rows: size = 1_000_000 }) {
  const printRow = startTable("Low-rank fits on one thread", ["set", "model", "seconds", "test accuracy, %"]);
  const print = (set, name, seconds, accuracy) => printRow([set, name, figure(seconds), (100 * accuracy).toFixed(2)]);
  const measure = async (set, training, test, options) => {
    const { model, seconds } = await fit(training, options);
    print(set, options.rank ? `rank ${options.rank}` : "exact", seconds, model.score(test.X, test.y));
    return model;
  };

  for (const workload of workloads.filter(({ id }) => id === "a9a")) {
    const parts = [await loadRows(workload, "train"), await loadRows(workload, "test")];
    for (const rank of [undefined, 500]) await measure("a9a", ...parts, { ...workload.options, rank });
  }

  const all = noisySurface(size + TEST_ROWS, 20);
  const parts = [rowsBetween(all, 0, size), rowsBetween(all, size, size + TEST_ROWS)];
  const options = { gamma: 0.05, C: 1, rank: 256 };
  // The peer gets our landmarks, since another draw can move the accuracy by a point.
  const landmarks = [...(await measure(`${size} × 20`, ...parts, options)).support];
  const python = peers.length > 0 && (await setUpPython());
  if (!python) return;
  const script = fileURLToPath(new URL("../peers/fit_nystroem.py", import.meta.url));
  const words = [
    python,
    "-I",
    script,
    ...parts.map((part) => rowsFile(part)),
    JSON.stringify({ ...options, landmarks }),
  ];
  const { ok, stdout, stderr } = await capture(words, { env: { ...process.env, ...ONE_THREAD } });
  if (!ok) throw new Failure(`${stderr}scikit-learn could not train.`);
  const { seconds, accuracy } = JSON.parse(stdout);
  print(`${size} × 20`, "scikit-learn", seconds, accuracy);
}
