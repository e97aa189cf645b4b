/** The source of the virtual modules through which the compiled engine is inlined. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compress, init } from "@bokuweb/zstd-wasm";
import { Failure } from "../support/command.mjs";
import { ROOT, WASM_BUILD } from "../support/paths.mjs";
import { compileScript } from "./compile.mjs";

await init();

/** The `inject` option that supplies the globals which Jest's jsdom hides. */
export const MISSING_GLOBALS = {
  TextDecoder: /** @type {[string, string]} */ ([join(ROOT, "web", "platform", "missing-globals.ts"), "TextDecoder"]),
};

/**
 * The WebAssembly. It is compressed first, because base64 of the plain bytes would gzip a third larger than they do.
 * @returns {string}
 */
export function wasmModule() {
  const compressed = compress(readFileSync(engineFile("engine.wasm")), 19);
  return `export default "${Buffer.from(compressed).toString("base64")}";`;
}

/**
 * Emscripten's glue code is needed twice: as code, since a page may forbid `eval`, and as text for the workers. Side by
 * side and letter for letter the same, the second copy compresses to almost nothing. So the minifier sees only these
 * names, which `withGlue` replaces.
 * @returns {string}
 */
export function glueModule() {
  return "export default ENGINE_GLUE_CODE; export const glueText = ENGINE_GLUE_TEXT;";
}

/**
 * The script of the engine's workers.
 * @returns {Promise<string>}
 */
export async function engineWorkerModule() {
  const { code } = await compileScript(
    "web/worker/main.ts",
    { format: "iife", globals: { "virtual:engine-glue": "engineGlue" } },
    { external: ["virtual:engine-glue"] },
  );
  return `import { glueText } from "virtual:engine-glue"; export default glueText + ${JSON.stringify(code)};`;
}

/**
 * A bundled script with the glue in place of its names.
 * @param {string} script
 * @returns {Promise<string>}
 */
export async function withGlue(script) {
  if (!script.includes("ENGINE_GLUE_CODE")) return script;
  const define = {
    // The glue would look for engine.wasm beside itself, and a user's bundler would follow it there.
    "import.meta.url": '"file:///"',
    // It asks where it runs only to choose a way to download the bytes, which it is always handed.
    window: "undefined",
    WorkerGlobalScope: "undefined",
    process: "undefined",
  };
  const { code } = await compileScript(
    engineFile("engine.mjs"),
    { format: "iife", name: "engineGlue" },
    { transform: { define, inject: MISSING_GLOBALS } },
  );
  return script
    .replace("ENGINE_GLUE_CODE", () => `(()=>{${code}return engineGlue})()`)
    .replace("ENGINE_GLUE_TEXT", () => JSON.stringify(code));
}

/**
 * @param {string} name
 * @returns {string}
 */
function engineFile(name) {
  const path = join(WASM_BUILD, name);
  if (!existsSync(path)) throw new Failure(`${path} is not built yet. Run "npm run build" without --skip-wasm.`);
  return path;
}
