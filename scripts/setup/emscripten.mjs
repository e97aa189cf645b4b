/** Finds or installs Emscripten: from PATH, else from conda-forge, else with the official emsdk. */
import { dirname, join } from "node:path";
import { Failure, say } from "../support/command.mjs";
import { capture, findProgram, run, withPath } from "../support/programs.mjs";
import { condaEnvironment, condaProgram, GET_CONDA, libraryRoot, programFolders } from "./conda.mjs";
import { installOnce, TRY_AGAIN } from "./install.mjs";
import { BINARYEN_VERSION, EMSCRIPTEN_VERSION } from "./versions.mjs";

const OLDEST_MAJOR = 4;
const EMSDK_REPOSITORY = "https://github.com/emscripten-core/emsdk.git";

/**
 * @typedef {object} Emscripten
 * @property {string} folder Where `emcc` and its companions are.
 * @property {NodeJS.ProcessEnv} env For them alone: its PATH may lead to another Node than the user's.
 */

/**
 * An Emscripten that can build the engine.
 * @returns {Promise<Emscripten>}
 */
export async function setUpEmscripten() {
  return withRecentBinaryen((await fromPath()) ?? (await fromConda()) ?? (await fromEmsdk()));
}

/**
 * The path of one of Emscripten's programs, such as `emcmake`.
 * @param {Emscripten} emscripten
 * @param {string} name
 * @returns {string}
 */
export function emscriptenProgram({ folder }, name) {
  const path = findProgram(name, [folder]);
  if (path === undefined) throw new Failure(`${name} is missing. Reinstall the Emscripten in ${folder}.`);
  return path;
}

/** @returns {Promise<Emscripten | undefined>} */
async function fromPath() {
  const emcc = findProgram("emcc");
  if (emcc === undefined) return undefined;
  const { ok, stdout } = await capture([emcc, "-dumpversion"]);
  if (ok && parseInt(stdout) >= OLDEST_MAJOR) return { folder: dirname(emcc), env: process.env };
  say(`Passing over ${emcc}, which ${ok ? `is version ${stdout.trim()}, older than ${OLDEST_MAJOR}` : "does not run"}`);
  return undefined;
}

/** @returns {Promise<Emscripten | undefined>} */
async function fromConda() {
  const prefix = await condaEnvironment([`emscripten=${EMSCRIPTEN_VERSION}`]);
  if (prefix === undefined) return undefined;
  return {
    folder: dirname(condaProgram(prefix, "emcc")),
    env: withPath(programFolders(prefix), withoutOtherEmscripten()),
  };
}

/** @returns {Promise<Emscripten>} */
async function fromEmsdk() {
  const env = withoutOtherEmscripten();
  const what = `Emscripten ${EMSCRIPTEN_VERSION} with emsdk`;
  const sdk = await installOnce(`emsdk-${EMSCRIPTEN_VERSION}`, what, async (folder) => {
    const git = findProgram("git");
    const python = findProgram("python3") ?? findProgram("python");
    if (!git || !python)
      throw new Failure(`emsdk needs ${git ? "Python 3" : "Git"}, which is not on PATH. ${GET_CONDA}`);
    const setting = { env, failure: `emsdk could not install Emscripten ${EMSCRIPTEN_VERSION}. ${TRY_AGAIN}` };
    await run(
      [git, "clone", "--quiet", "--depth=1", `--branch=${EMSCRIPTEN_VERSION}`, EMSDK_REPOSITORY, folder],
      setting,
    );
    await run([python, join(folder, "emsdk.py"), "install", EMSCRIPTEN_VERSION], setting);
    await run([python, join(folder, "emsdk.py"), "activate", EMSCRIPTEN_VERSION], setting);
  });
  return { folder: join(sdk, "upstream", "emscripten"), env: { ...env, EM_CONFIG: join(sdk, ".emscripten") } };
}

/**
 * The user's environment, less the variables that would send our Emscripten to the parts of another.
 * @returns {NodeJS.ProcessEnv}
 */
function withoutOtherEmscripten() {
  const foreign = /^(EM_.*|EMSDK.*|EMSCRIPTEN.*|LLVM|BINARYEN|NODE_JS)$/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name)));
}

/**
 * conda-forge's Emscripten, ours or the user's, comes with a Binaryen that is too old to link at -O3.
 * @param {Emscripten} emscripten
 * @returns {Promise<Emscripten>}
 */
async function withRecentBinaryen(emscripten) {
  const { folder, env } = emscripten;
  const root = (await capture([emscriptenProgram(emscripten, "em-config"), "BINARYEN_ROOT"], { env })).stdout.trim();
  const { stdout } = await capture([join(root, "bin", "wasm-opt"), "--version"], { env });
  if (Number(/version (\d+)/.exec(stdout)?.[1]) >= BINARYEN_VERSION) return emscripten;
  const prefix = await condaEnvironment([`binaryen=${BINARYEN_VERSION}`]);
  if (prefix === undefined) {
    throw new Failure(`The Emscripten in ${folder} lacks Binaryen ${BINARYEN_VERSION} or later. ${GET_CONDA}`);
  }
  return { folder, env: { ...env, EM_BINARYEN_ROOT: libraryRoot(prefix) } };
}
