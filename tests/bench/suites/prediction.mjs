import { check, fastest, fit, timed } from "../measure.mjs";
import { figure, ratio, startTable } from "../table.mjs";
import { loadRows } from "../workloads.mjs";

/** Rounding may move a row that lies on the boundary. */
const DIFFERING_FRACTION = 1e-3;

/** The test file of each workload that has one. Both sides predict with the same model, which is ours. */
export async function prediction({ workloads, peers, runs }) {
  const tested = workloads.filter(({ test }) => test !== undefined);
  if (tested.length === 0) return;
  const peer = peers.find(({ predict }) => predict !== undefined);
  const others = peer ? [peer.name, "ratio, first", "ratio, best", "labels that differ"] : [];
  const headings = ["workload", "rows", "first", "best", ...others];
  const printRow = startTable("Prediction on one thread, in seconds", headings);
  for (const workload of tested) {
    const { model } = await fit(await loadRows(workload, "train"), workload.options);
    const rows = await loadRows(workload, "test");
    const ours = await fastest(runs, () => timed(() => model.predict(rows.X)));
    const cells = [workload.id, rows.y.length, figure(ours.first), figure(ours.seconds)];
    if (peer) {
      const theirs = await fastest(runs, () => peer.predict(model, rows));
      const differing = ours.value.filter((label, row) => label !== theirs.labels[row]).length;
      check(differing <= DIFFERING_FRACTION * rows.y.length, `On ${workload.id}, ${peer.name} predicts other labels.`);
      // The peer's time is a difference of runs, in whose noise the prediction of a linear model can vanish.
      const times = [figure(theirs.seconds), ratio(theirs.seconds / ours.first), ratio(theirs.seconds / ours.seconds)];
      cells.push(...(theirs.seconds > 0 ? times : ["too short", "", ""]), differing);
    }
    printRow(cells);
  }
}
