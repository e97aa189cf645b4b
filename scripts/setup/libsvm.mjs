/** Finds or installs LIBSVM's `svm-predict`, against which the tests check the model files that we write. */
import { Failure, say } from "../support/command.mjs";
import { condaProgram, requireCondaEnvironment } from "./conda.mjs";
import { LIBSVM_PACKAGES } from "./versions.mjs";

/**
 * The path of `svm-predict`, or nothing: the tests that need it then look on PATH, and else say that they were skipped.
 * @returns {Promise<string | undefined>}
 */
export async function setUpSvmPredict() {
  if (process.env.SOFTMARGIN_SVM_PREDICT) return process.env.SOFTMARGIN_SVM_PREDICT;
  try {
    return condaProgram(await requireCondaEnvironment(LIBSVM_PACKAGES), "svm-predict");
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    say("Going on without conda-forge's LIBSVM, which only a few tests use");
    return undefined;
  }
}
