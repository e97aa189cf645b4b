/** Native LIBSVM, through its own programs. They have no clock, so their time for files is measured and taken off. */
import { readFileSync } from "node:fs";
import { condaProgram, requireCondaEnvironment } from "../../../scripts/setup/conda.mjs";
import { LIBSVM_PACKAGES } from "../../../scripts/setup/versions.mjs";
import { Failure } from "../../../scripts/support/command.mjs";
import { capture } from "../../../scripts/support/programs.mjs";
import { COMMON_OPTIONS, fastest, sum, timed } from "../measure.mjs";
import { rowsFile, SCRATCH, textFile } from "./files.mjs";

const KERNELS = ["linear", "poly", "rbf", "sigmoid"];
const MODEL_OF_NOTHING =
  "svm_type c_svc\nkernel_type linear\nnr_class 2\ntotal_sv 0\nrho 0\nlabel 1 -1\nnr_sv 0 0\nSV\n";
const OVERHEAD_RUNS = 3;

export async function setUpLibsvm() {
  const prefix = await requireCondaEnvironment(LIBSVM_PACKAGES);
  return {
    name: "LIBSVM",
    version: "3.37",
    fit: (rows, options) => fit(condaProgram(prefix, "svm-train"), rows, options),
    predict: (model, rows) => predict(condaProgram(prefix, "svm-predict"), model, rows),
  };
}

/** svm-train refuses C = 0 just after it has read the rows, and a folder as its model file just before it writes. */
async function fit(program, rows, { kernel, C, gamma, degree, coef0 }) {
  const { tol, cacheSize } = COMMON_OPTIONS;
  const flags = ["-t", KERNELS.indexOf(kernel), "-g", gamma, "-d", degree, "-r", coef0, "-e", tol, "-m", cacheSize];
  const files = [rowsFile(rows), SCRATCH];
  const runWith = (cost, ending) => runUntil(ending, [program, ...flags.map(String), "-c", String(cost), ...files]);
  const reading = await fastest(OVERHEAD_RUNS, () => runWith(0, "C <= 0"));
  const { output, seconds } = await runWith(C, "can't save model");
  const objectives = [...output.matchAll(/^obj = (\S+),/gm)].map(([, value]) => -Number(value));
  return { seconds: Math.max(seconds - reading.seconds, 0), objective: sum(objectives) };
}

/** svm-predict reads and writes as it goes, so it is also run with no rows, and with no support vectors. */
async function predict(program, model, rows) {
  const [modelFile, answers] = [textFile(model.toLibsvm()), textFile("")];
  const runWith = (...files) => runUntil("Accuracy", [program, ...files, answers]);
  const forModel = await fastest(OVERHEAD_RUNS, () => runWith(textFile(""), modelFile));
  const forRows = await fastest(OVERHEAD_RUNS, () => runWith(rowsFile(rows), textFile(MODEL_OF_NOTHING)));
  const { seconds } = await runWith(rowsFile(rows), modelFile);
  const labels = readFileSync(answers, "utf8").trim().split("\n").map(Number);
  return { seconds: Math.max(seconds - forModel.seconds - forRows.seconds, 0), labels };
}

/** Times a program, which must say `ending` to show that it went as far as it was meant to. */
async function runUntil(ending, words) {
  const { value, seconds } = await timed(() => capture(words, { env: { ...process.env, OMP_NUM_THREADS: "1" } }));
  const output = value.stdout + value.stderr;
  if (!output.includes(ending)) throw new Failure(`${output}"${words.join(" ")}" did not end with "${ending}".`);
  return { output, seconds };
}
