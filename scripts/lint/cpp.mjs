/** clang-format and clang-tidy, over all the C++. */
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { nativeTree, wasmTree } from "../build/trees.mjs";
import { ALLOW_CONDA, condaEnvironment, condaProgram } from "../setup/conda.mjs";
import { emscriptenProgram } from "../setup/emscripten.mjs";
import { CLANG_VERSION, LINT_PACKAGES } from "../setup/versions.mjs";
import { Failure } from "../support/command.mjs";
import { ROOT } from "../support/paths.mjs";
import { capture, findProgram, run } from "../support/programs.mjs";

/**
 * Checks the layout of the C++, or mends it.
 * @param {boolean} fix
 * @returns {Promise<void>}
 */
export async function clangFormat(fix) {
  await run([await clangTool("clang-format"), ...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...cppFiles()], {
    failure: 'Some C++ is not formatted. Run "npm run lint -- clang-format --fix".',
  });
}

/**
 * Runs clang-tidy on all that CMake compiles, a unit to a core: the Embind layer as Emscripten sees it, the rest natively.
 * @returns {Promise<void>}
 */
export async function clangTidy() {
  const tidy = await clangTool("clang-tidy");
  const [native, wasm] = [await nativeTree(), await wasmTree()];
  const waiting = unitsOf(native).map(({ file }) => [file, "-p", native.folder]);
  for (const { file, command } of unitsOf(wasm)) {
    if (command.includes("engine.dir")) waiting.push([file, "--", ...(await emscriptenFlags(command, wasm))]);
  }
  /** @type {Set<string>} */
  const reports = new Set();
  const work = async () => {
    for (let unit = waiting.shift(); unit !== undefined; unit = waiting.shift()) {
      const { ok, stdout, stderr } = await capture([tidy, "--quiet", ...unit]);
      if (!ok) reports.add(stdout || stderr);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  for (const report of reports) console.log(report);
  if (reports.size > 0) throw new Failure("clang-tidy found faults.");
}

/**
 * @param {{ folder: string }} tree
 * @returns {{ file: string, command: string }[]} The translation units of a configured tree.
 */
function unitsOf({ folder }) {
  /** @type {unknown} */
  const database = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  // Catch2, if CMake had to fetch it, is compiled under _deps.
  return /** @type {{ file: string, command: string }[]} */ (database).filter(({ file }) => !file.includes("_deps"));
}

/**
 * clang-tidy does not understand em++'s own options, so em++ is asked what it would pass to clang.
 * @param {string} command
 * @param {Awaited<ReturnType<typeof wasmTree>>} tree
 * @returns {Promise<string[]>}
 */
async function emscriptenFlags(command, { env, emscripten }) {
  const words = splitWords(command);
  // Those that only steer the optimiser are left out.
  const ours = words.filter(
    (word, place) => /^-(I|D|isystem|std=|ms|fno-)/.test(word) || words[place - 1] === "-isystem",
  );
  const { ok, stdout, stderr } = await capture([emscriptenProgram(emscripten, "em++"), "--cflags", ...ours], { env });
  if (!ok) throw new Failure(`${stderr}em++ would not tell its flags.`);
  // em++ stands in for SSE with headers of its own, and clang would refuse the option.
  return [...splitWords(stdout), ...ours].filter((word) => !/^-m(ss?se|avx)/.test(word));
}

/**
 * @param {string} commandLine
 * @returns {string[]} Its words, without their quotes.
 */
function splitWords(commandLine) {
  return (commandLine.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/["']/g, ""));
}

/** @returns {string[]} */
function cppFiles() {
  return [join(ROOT, "cpp"), join(ROOT, "tests")].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => /\.[ch]pp$/.test(name))
      .map((name) => join(folder, name)),
  );
}

/**
 * Each version formats and judges differently, so only the pinned one will do.
 * @param {string} name
 * @returns {Promise<string>}
 */
async function clangTool(name) {
  const prefix = await condaEnvironment(LINT_PACKAGES);
  const path = prefix === undefined ? findProgram(`${name}-${CLANG_VERSION}`) : condaProgram(prefix, name);
  if (path === undefined) throw new Failure(`${name}-${CLANG_VERSION} is not on PATH. ${ALLOW_CONDA}`);
  return path;
}
