/** scikit-learn, and Intel's oneDAL through its extension of scikit-learn. */
import { fileURLToPath } from "node:url";
import { condaProgram, programFolders, requireCondaEnvironment } from "../../../scripts/setup/conda.mjs";
import { Failure } from "../../../scripts/support/command.mjs";
import { capture, withPath } from "../../../scripts/support/programs.mjs";
import { COMMON_OPTIONS } from "../measure.mjs";
import { rowsFile } from "./files.mjs";

const SCRIPT = fileURLToPath(new URL("fit_svc.py", import.meta.url));
const ONE_THREAD = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

export function setUpScikitLearn() {
  return setUpPeer("scikit-learn", "scikit-learn", "1.9");
}

export function setUpOneDal() {
  return setUpPeer("oneDAL", "scikit-learn-intelex", "2025.11");
}

async function setUpPeer(name, library, version) {
  const prefix = await requireCondaEnvironment([`${library}=${version}`, "python=3.12"]);
  const env = { ...withPath(programFolders(prefix)), ...ONE_THREAD };
  const fit = async (rows, { kernel, C, gamma, degree, coef0 }) => {
    const { tol, cacheSize } = COMMON_OPTIONS;
    const parameters = JSON.stringify({ kernel, C, gamma, degree, coef0, tol, cache_size: cacheSize });
    const words = [condaProgram(prefix, "python"), "-I", SCRIPT, library, rowsFile(rows), parameters];
    const { ok, stdout, stderr } = await capture(words, { env });
    if (!ok && !stderr.includes("Timeout (")) throw new Failure(`${stderr}${name} could not train.`);
    const fits = stdout.trim().split("\n");
    return fits.map((line) => JSON.parse(line)).sort((a, b) => a.seconds - b.seconds)[0];
  };
  return { name, version, fit };
}
