/** How every side is timed, and how its answer is judged. */
import { fileURLToPath } from "node:url";
import { train } from "softmargin";
import { Failure, say } from "../../scripts/support/command.mjs";
import { capture } from "../../scripts/support/programs.mjs";

/** What every side trains with. The peers have no exact finish. */
export const COMMON_OPTIONS = { tol: 1e-3, exact: false, cacheSize: 200 };

/** Once a measurement has taken this long, noise matters little and it is not repeated. */
const ENOUGH_SECONDS = 10;

/** How far apart, relatively, two objectives that both meet `tol` may be. */
const OBJECTIVE_TOLERANCE = 1e-4;

/** Does some work, and returns its `value` and the `seconds` that it took. */
export async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { value, seconds: (performance.now() - start) / 1000 };
}

/** Of up to `runs` attempts, the result with the fewest `seconds`, together with the seconds of the `first`. */
export async function fastest(runs, attempt) {
  let best = await attempt();
  const first = best.seconds;
  for (let run = 1, spent = first; run < runs && spent < ENOUGH_SECONDS; run++) {
    const result = await attempt();
    spent += result.seconds;
    if (result.seconds < best.seconds) best = result;
  }
  return { ...best, first };
}

/** One cold fit through the public API, by default on the calling thread. The objective is summed over class pairs. */
export async function fit({ X, y }, options) {
  const labels = options.task === "one-class" ? null : y;
  const { value: model, seconds } = await timed(() => train(X, labels, { ...COMMON_OPTIONS, workers: 0, ...options }));
  const reports = model.solutions.map(({ report }) => report);
  const unfinished = reports.find(({ status }) => status !== "optimal");
  check(!unfinished, `A fit with ${JSON.stringify(options)} ended as "${unfinished?.status}".`);
  const [objective, iterations] = ["dual", "iterations"].map((key) => sum(reports.map((report) => report[key])));
  // A ν-SVC minimises ‖w‖² / 2 with every α at most 1. A solution is stated for α at most C, which multiplies w by C.
  const isNuSvc = model.task === "classification" && options.nu !== undefined;
  const quadratic = () => -sum(model.solutions.map(({ normW, C }) => (normW / C) ** 2 / 2));
  return { model, seconds, objective: isNuSvc ? quadratic() : objective, iterations };
}

/** Runs a script of `probes/` in a process of its own, and returns the JSON that it prints. */
export async function probe(name, ...args) {
  const path = fileURLToPath(new URL(`probes/${name}.mjs`, import.meta.url));
  const { ok, stdout, stderr } = await capture([process.execPath, path, ...args.map(String)]);
  if (!ok) throw new Failure(`${stderr}${path} failed.`);
  return JSON.parse(stdout);
}

/** Whether two sides have solved the same problem. */
export function haveSameObjective(ours, theirs) {
  return Math.abs(ours.objective - theirs.objective) <= OBJECTIVE_TOLERANCE * Math.abs(ours.objective);
}

/** A wrong answer fails the benchmark, which still goes on to its end. */
export function check(isRight, complaint) {
  if (isRight) return;
  say(complaint);
  process.exitCode = 1;
}

export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

export function geometricMean(values) {
  return Math.exp(sum(values.map(Math.log)) / values.length);
}
