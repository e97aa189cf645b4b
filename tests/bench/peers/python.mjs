/** scikit-learn, and Intel's oneDAL through its extension of scikit-learn. */
import { fileURLToPath } from "node:url";
import { condaProgram, programFolders, requireCondaEnvironment } from "../../../scripts/setup/conda.mjs";
import { Failure } from "../../../scripts/support/command.mjs";
import { capture, withPath } from "../../../scripts/support/programs.mjs";
import { COMMON_OPTIONS } from "../measure.mjs";
import { rowsFile, textFile } from "./files.mjs";

export const ONE_THREAD = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

export function setUpScikitLearn() {
  return setUpPeer("scikit-learn", "scikit-learn", "1.9");
}

export function setUpOneDal() {
  return setUpPeer("oneDAL", "scikit-learn-intelex", "2025.11");
}

async function setUpPeer(name, library, version) {
  const prefix = await requireCondaEnvironment([`${library}=${version}`, "python=3.12"]);
  const env = { ...withPath(programFolders(prefix)), ...ONE_THREAD };
  const linesOf = async (script, rows, argument) => {
    const path = fileURLToPath(new URL(script, import.meta.url));
    const words = [condaProgram(prefix, "python"), "-I", path, library, rowsFile(rows), argument];
    const { ok, stdout, stderr } = await capture(words, { env });
    if (!ok && !stderr.includes("Timeout (")) throw new Failure(`${stderr}${name} could not train.`);
    const lines = stdout.trim().split("\n");
    return lines.map((line) => JSON.parse(line));
  };
  const fit = async (rows, options) => {
    const fits = await linesOf("fit_svc.py", rows, JSON.stringify(parametersOf(options)));
    return fits.sort((a, b) => a.seconds - b.seconds)[0];
  };
  const validate = (rows, jobs) => {
    const listed = jobs.map(({ options, heldOut }) => ({ parameters: parametersOf(options), heldOut: [...heldOut] }));
    return linesOf("validate_svc.py", rows, textFile(JSON.stringify(listed)));
  };
  return { name, version, fit, validate };
}

function parametersOf({ kernel, C, gamma, degree, coef0 }) {
  return { kernel, C, gamma, degree, coef0, tol: COMMON_OPTIONS.tol, cache_size: COMMON_OPTIONS.cacheSize };
}
