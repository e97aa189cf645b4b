/** The whole build, with which every command but the linter begins. */
import { setUpDependencies } from "../setup/dependencies.mjs";
import { compile, wasmTree } from "./trees.mjs";

/** The `parseArgs` options of every command that builds. */
export const BUILD_OPTIONS = /** @type {const} */ ({ "skip-wasm": { type: "boolean" } });

/**
 * Sets up what is missing, compiles the engine and fills `dist/`.
 * @param {{ "skip-wasm"?: boolean | undefined }} options `skip-wasm` takes the engine as it was last compiled.
 * @returns {Promise<void>}
 */
export async function buildProject(options) {
  await setUpDependencies();
  if (!options["skip-wasm"]) await compile(await wasmTree(), "engine");
  // Only now are its dependencies sure to be there.
  const { buildDist } = await import("./dist.mjs");
  await buildDist();
}
