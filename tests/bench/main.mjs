/** The benchmark of the built package. docs/performance.md gives its method. */
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { command, Failure } from "../../scripts/support/command.mjs";
import { setUpLibsvm } from "./peers/libsvm.mjs";
import { setUpOneDal, setUpScikitLearn } from "./peers/python.mjs";
import { finish } from "./suites/finish.mjs";
import { hard } from "./suites/hard.mjs";
import { linear } from "./suites/linear.mjs";
import { memory } from "./suites/memory.mjs";
import { page } from "./suites/page.mjs";
import { parallel } from "./suites/parallel.mjs";
import { path } from "./suites/path.mjs";
import { peak } from "./suites/peak.mjs";
import { prediction } from "./suites/prediction.mjs";
import { rank } from "./suites/rank.mjs";
import { reading } from "./suites/reading.mjs";
import { PARTS, selection } from "./suites/selection.mjs";
import { startup } from "./suites/startup.mjs";
import { sweep } from "./suites/sweep.mjs";
import { training } from "./suites/training.mjs";
import { listWorkloads } from "./workloads.mjs";

const family = (plan) => training({ ...plan, workloads: plan.familyWorkloads });
const SUITES = {
  training,
  finish,
  family,
  prediction,
  parallel,
  selection,
  sweep,
  hard,
  linear,
  rank,
  memory,
  reading,
  startup,
  peak,
  page,
  path,
};
const PEERS = { libsvm: setUpLibsvm, "scikit-learn": setUpScikitLearn, onedal: setUpOneDal };
const OPTIONS = { alone: { type: "boolean" }, runs: { type: "string" }, rows: { type: "string" } };

await command(async () => {
  const { values, positionals: names } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [workloads, familyWorkloads] = [listWorkloads(), listWorkloads("family-workloads.json")];
  const choices = {
    suites: Object.keys(SUITES),
    workloads: [...workloads, ...familyWorkloads].map(({ id }) => id),
    parts: Object.keys(PARTS),
    peers: Object.keys(PEERS),
  };
  requireKnown(names, choices);
  const named = (kind, otherwise) => {
    const found = choices[kind].filter((name) => names.includes(name));
    return found.length > 0 ? found : otherwise;
  };

  const ids = named("workloads", choices.workloads);
  const plan = {
    workloads: workloads.filter(({ id }) => ids.includes(id)),
    familyWorkloads: familyWorkloads.filter(({ id }) => ids.includes(id)),
    parts: named("parts", choices.parts),
    runs: count("runs", values.runs) ?? 3,
    rows: count("rows", values.rows),
    peers: [],
  };
  const isSelection = names.some((name) => name === "selection" || choices.parts.includes(name));
  const suites = names.includes("all") ? choices.suites : named("suites", [isSelection ? "selection" : "training"]);
  const usualPeers = isSelection ? ["libsvm", "scikit-learn"] : ["libsvm"];
  for (const name of values.alone ? [] : named("peers", usualPeers)) plan.peers.push(await PEERS[name]());

  const programs = [`Node ${process.versions.node}`, ...plan.peers.map(({ name, version }) => `${name} ${version}`)];
  console.log(`\n${cpus().length} × ${cpus()[0]?.model.trim()}, ${process.platform}; ${programs.join(", ")}`);
  for (const name of suites) await SUITES[name](plan);
});

function requireKnown(names, choices) {
  const unknown = names.find((name) => name !== "all" && !Object.values(choices).flat().includes(name));
  if (unknown === undefined) return;
  const lists = Object.entries(choices).map(([kind, list]) => `\n  ${kind}: ${list.join(", ") || "none"}`);
  throw new Failure(`Nothing is called "${unknown}". Choose "all", or from the${lists.join("")}`);
}

function count(option, text) {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(text)) throw new Failure(`--${option} is "${text}". Give a whole number from 1.`);
  return Number(text);
}
