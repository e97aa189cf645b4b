import { check, fastest, fit, geometricMean, haveSameObjective } from "../measure.mjs";
import { figure, ratio, startTable } from "../table.mjs";
import { loadRows } from "../workloads.mjs";

/** Each workload against each peer. With no peer, the work done is shown, for tuning. */
export async function training({ workloads, peers, runs }) {
  if (workloads.length === 0) return;
  const others = peers.length > 0 ? peers.flatMap(({ name }) => [name, "ratio"]) : ["iterations", "SVs"];
  const headings = ["workload", "dual objective", "first run", "softmargin", ...others];
  const printRow = startTable("Training on one thread, in seconds", headings);
  const times = [];
  const ratios = peers.map(() => []);
  for (const workload of workloads) {
    const rows = await loadRows(workload, "train");
    const ours = await fastest(runs, () => fit(rows, workload.options));
    times.push(ours.seconds);
    const cells = peers.length > 0 ? [] : [ours.iterations, ours.model.support.length];
    for (const [place, peer] of peers.entries()) {
      const theirs = await fastest(runs, () => peer.fit(rows, ours.model.options));
      check(
        haveSameObjective(ours, theirs),
        `On ${workload.id} our objective is ${ours.objective}, and ${peer.name}'s is ${theirs.objective}.`,
      );
      ratios[place].push(theirs.seconds / ours.seconds);
      cells.push(figure(theirs.seconds), ratio(theirs.seconds / ours.seconds));
    }
    printRow([workload.id, ours.objective.toPrecision(8), figure(ours.first), figure(ours.seconds), ...cells]);
  }
  const means = ratios.flatMap((ofPeer) => ["", ratio(geometricMean(ofPeer))]);
  printRow(["geometric mean", "", "", figure(geometricMean(times)), ...means]);
}
