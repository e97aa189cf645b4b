/** Native LIBSVM, through its own programs. They have no clock, so their time for files is measured and taken off. */
import { readFileSync } from "node:fs";
import { condaProgram, requireCondaEnvironment } from "../../../scripts/setup/conda.mjs";
import { LIBSVM_PACKAGES } from "../../../scripts/setup/versions.mjs";
import { Failure } from "../../../scripts/support/command.mjs";
import { capture } from "../../../scripts/support/programs.mjs";
import { COMMON_OPTIONS, fastest, sum, timed } from "../measure.mjs";
import { splitRows } from "../workloads.mjs";
import { rowsFile, SCRATCH, textFile } from "./files.mjs";

const KERNELS = ["linear", "poly", "rbf", "sigmoid"];
const MODEL_OF_NOTHING =
  "svm_type c_svc\nkernel_type linear\nnr_class 2\ntotal_sv 0\nrho 0\nlabel 1 -1\nnr_sv 0 0\nSV\n";
const OVERHEAD_RUNS = 3;

export async function setUpLibsvm() {
  const prefix = await requireCondaEnvironment(LIBSVM_PACKAGES);
  const [trainer, predictor] = ["svm-train", "svm-predict"].map((name) => condaProgram(prefix, name));
  return {
    name: "LIBSVM",
    version: "3.37",
    fit: (rows, options) => fit(trainer, rows, options),
    predict: (model, rows) => predict(predictor, textFile(model.toLibsvm()), rows),
    validate: (rows, jobs) => validate(trainer, predictor, rows, jobs),
  };
}

function flagsOf({ task, kernel, C = 1, nu, epsilon, gamma, degree, coef0 }) {
  const { tol, cacheSize } = COMMON_OPTIONS;
  const type = task === "one-class" ? 2 : (task === "regression" ? 3 : 0) + (nu === undefined ? 0 : 1);
  const flags = { s: type, t: KERNELS.indexOf(kernel), c: C, g: gamma, d: degree, r: coef0, e: tol, m: cacheSize };
  Object.assign(flags, nu === undefined ? { p: epsilon ?? 0 } : { n: nu });
  return Object.entries(flags).flatMap(([name, value]) => [`-${name}`, String(value)]);
}

/** svm-train refuses a tolerance of 0 just after it has read the rows, and a folder as its model file just before it writes. */
async function fit(program, rows, options) {
  const runWith = (flags, ending) =>
    runUntil(ending, [program, ...flagsOf(options), ...flags, rowsFile(rows), SCRATCH]);
  const reading = await fastest(OVERHEAD_RUNS, () => runWith(["-e", "0"], "eps <= 0"));
  const { output, seconds } = await runWith([], "can't save model");
  // Only a ν-SVC prints its C, by whose square it has multiplied its objective.
  const pairs = output.matchAll(/^(?:C = (\S+)\n)?obj = (\S+),/gm);
  const objectives = [...pairs].map(([, C = 1, value]) => -value / C ** 2);
  return { seconds: Math.max(seconds - reading.seconds, 0), objective: sum(objectives) };
}

/** svm-predict reads and writes as it goes, so it is also run with no rows, and with no support vectors. */
async function predict(program, modelFile, rows) {
  const answers = textFile("");
  const runWith = (...files) => runUntil("Accuracy", [program, ...files, answers]);
  const forModel = await fastest(OVERHEAD_RUNS, () => runWith(textFile(""), modelFile));
  const forRows = await fastest(OVERHEAD_RUNS, () => runWith(rowsFile(rows), textFile(MODEL_OF_NOTHING)));
  const { seconds } = await runWith(rowsFile(rows), modelFile);
  const labels = readFileSync(answers, "utf8").trim().split("\n").map(Number);
  return { seconds: Math.max(seconds - forModel.seconds - forRows.seconds, 0), labels };
}

/** For each job, the time to train without its held-out rows and to predict them. A second run writes the model. */
async function validate(trainer, predictor, rows, jobs) {
  const modelFile = textFile("");
  const splits = new Map();
  const results = [];
  for (const { options, heldOut } of jobs) {
    if (!splits.has(heldOut)) splits.set(heldOut, splitRows(rows, heldOut));
    const [kept, held] = splits.get(heldOut);
    const training = await fit(trainer, kept, options);
    await runUntil("Total nSV", [trainer, ...flagsOf(options), rowsFile(kept), modelFile]);
    const { seconds, labels } = await predict(predictor, modelFile, held);
    results.push({
      seconds: training.seconds + seconds,
      wrong: labels.filter((label, at) => label !== held.y[at]).length,
    });
  }
  return results;
}

/** Times a program, which must say `ending` to show that it went as far as it was meant to. */
async function runUntil(ending, words) {
  const { value, seconds } = await timed(() => capture(words, { env: { ...process.env, OMP_NUM_THREADS: "1" } }));
  const output = value.stdout + value.stderr;
  if (!output.includes(ending)) throw new Failure(`${output}"${words.join(" ")}" did not end with "${ending}".`);
  return { output, seconds };
}
