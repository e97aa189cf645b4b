/** The two CMake build trees: the WASM engine, and the native tests. */
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { setUpCMake } from "../setup/cmake.mjs";
import { setUpCompiler } from "../setup/compiler.mjs";
import { emscriptenProgram, setUpEmscripten } from "../setup/emscripten.mjs";
import { withLock } from "../support/lock.mjs";
import { NATIVE_BUILD, ROOT, WASM_BUILD } from "../support/paths.mjs";
import { run } from "../support/programs.mjs";

const JOBS = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(availableParallelism());

/**
 * @typedef {import("../setup/cmake.mjs").CMake & { folder: string, env: NodeJS.ProcessEnv }} Tree
 * A configured build tree, with the tools and the environment that go with it.
 */

/**
 * Configures `build/wasm`.
 * @returns {Promise<Tree & { emscripten: import("../setup/emscripten.mjs").Emscripten }>}
 */
export async function wasmTree() {
  const tools = await setUpCMake(); // First, since it is the quicker to fail.
  const emscripten = await setUpEmscripten();
  const tree = { ...tools, folder: WASM_BUILD, env: emscripten.env, emscripten };
  await configure(tree, [emscriptenProgram(emscripten, "emcmake"), tree.cmake, "-DCMAKE_BUILD_TYPE=Release"]);
  return tree;
}

/**
 * Configures `build/native`, with the sanitizers.
 * @returns {Promise<Tree>}
 */
export async function nativeTree() {
  const tree = { ...(await setUpCMake()), folder: NATIVE_BUILD, env: process.env };
  await configure(tree, [tree.cmake, `-DCMAKE_CXX_COMPILER=${await setUpCompiler()}`, "-DSOFTMARGIN_SANITIZE=ON"]);
  return tree;
}

/**
 * Compiles what has changed.
 * @param {Tree} tree
 * @param {string} target
 * @returns {Promise<void>}
 */
export function compile({ cmake, folder, env }, target) {
  return withLock(folder, () =>
    run([cmake, "--build", folder, "--target", target, "--parallel", JOBS], {
      env,
      failure: `${relative(ROOT, folder)} did not compile. Mend the first error above.`,
    }),
  );
}

/**
 * Runs the tests of a compiled tree.
 * @param {Tree} tree
 * @returns {Promise<void>}
 */
export function runCTest({ ctest, folder, env }) {
  return run([ctest, "--output-on-failure", "--no-tests=error", "--parallel", JOBS], {
    cwd: folder,
    env,
    failure: "The C++ tests failed.",
  });
}

/**
 * CMake cannot change the compiler, generator or place of a tree, so a tree that was configured in another way, or not
 * to the end, starts afresh.
 * @param {Tree} tree
 * @param {string[]} start The first words of the command.
 * @returns {Promise<void>}
 */
function configure({ folder, options, env }, start) {
  const words = [...start, "-S", ROOT, "-B", folder, ...options];
  const record = join(folder, "configured-with.txt");
  return withLock(folder, async () => {
    const same = existsSync(record) && readFileSync(record, "utf8") === words.join("\n");
    rmSync(record, { force: true });
    if (!same) {
      for (const name of ["CMakeCache.txt", "CMakeFiles", "_deps"]) {
        rmSync(join(folder, name), { recursive: true, force: true });
      }
    }
    await run(words, {
      env,
      failure: `CMake could not configure ${relative(ROOT, folder)}. Mend the first error above.`,
    });
    writeFileSync(record, words.join("\n"));
  });
}
