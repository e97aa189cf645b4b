/** clang-format and clang-tidy, over all the C++. */
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, sep } from "node:path";
import { nativeTree, wasmTree } from "../build/trees.mjs";
import { condaEnvironment, condaProgram, GET_CONDA } from "../setup/conda.mjs";
import { emscriptenProgram } from "../setup/emscripten.mjs";
import { CLANG_VERSION, LINT_PACKAGES } from "../setup/versions.mjs";
import { Failure } from "../support/command.mjs";
import { ROOT } from "../support/paths.mjs";
import { capture, findProgram, run } from "../support/programs.mjs";

const WASM_LAYER = join(ROOT, "cpp", "wasm") + sep;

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
 * Runs clang-tidy on every source file, one to a core: the Embind layer as Emscripten sees it, the rest natively.
 * @returns {Promise<void>}
 */
export async function clangTidy() {
  const tidy = await clangTool("clang-tidy");
  const native = ["-p", (await nativeTree()).folder, "--extra-arg=-Wno-unknown-warning-option"];
  const wasm = ["--", ...(await emscriptenFlags())];
  const waiting = cppFiles().filter((path) => path.endsWith(".cpp"));
  /** @type {string[]} */
  const faulty = [];
  const work = async () => {
    for (let path = waiting.pop(); path !== undefined; path = waiting.pop()) {
      const { ok, stdout, stderr } = await capture([
        tidy,
        "--quiet",
        path,
        ...(path.startsWith(WASM_LAYER) ? wasm : native),
      ]);
      if (ok) continue;
      faulty.push(relative(ROOT, path));
      console.log(stdout || stderr);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (faulty.length > 0) throw new Failure(`clang-tidy found faults through ${faulty.sort().join(", ")}.`);
}

/**
 * clang-tidy does not understand em++'s own options, so em++ is asked what it would pass to clang.
 * @returns {Promise<string[]>}
 */
async function emscriptenFlags() {
  const { folder, env, emscripten } = await wasmTree();
  /** @type {unknown} */
  const database = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  const entry = /** @type {{ file: string, command: string }[]} */ (database).find(({ file }) =>
    join(file).startsWith(WASM_LAYER),
  );
  if (entry === undefined) throw new Failure("CMakeLists.txt compiles nothing in cpp/wasm.");
  const words = splitWords(entry.command);
  const ours = words.filter((word, place) => /^-(I|D|isystem|std=|m|f)/.test(word) || words[place - 1] === "-isystem");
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
  if (path === undefined) throw new Failure(`${name}-${CLANG_VERSION} is not on PATH. ${GET_CONDA}`);
  return path;
}
