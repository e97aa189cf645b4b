/** The source of the virtual modules through which the compiled engine and its workers are inlined. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { zlibAsync } from "@gfx/zopfli";
import { Failure } from "../support/command.mjs";
import { writeAtomically } from "../support/files.mjs";
import { ROOT, WASM_BUILD } from "../support/paths.mjs";
import { minify } from "./minify.mjs";
import { tighten } from "./tighten.mjs";

/**
 * Code that must reach the output exactly as it is. esbuild sees only its name, as a global, which is replaced afterwards.
 * @typedef {Map<string, string>} Verbatim
 */

/** Properties that only Embind's own JavaScript uses, and that may therefore be renamed. */
const EMBIND_PROPERTIES =
  /^((from|to)WireType|readValueFromPointer|argPackAdvance|destructorFunction|to(Value|Handle))$/;

/**
 * Zopfli packs 6% tighter than zlib, but takes seconds, so all bundles share its result.
 * @type {Promise<Uint8Array> | undefined}
 */
let deflatedEngine;

/**
 * Deflated first, since base64 of the plain bytes would gzip a third larger than they do. The text is verbatim because
 * line breaks in it would spoil its compression.
 * @param {Verbatim} verbatim
 * @returns {Promise<string>}
 */
export async function wasmModule(verbatim) {
  const deflated = await (deflatedEngine ??= deflateEngine());
  verbatim.set("VERBATIM_WASM", `"${Buffer.from(deflated).toString("base64")}"`);
  return "export default VERBATIM_WASM;";
}

/**
 * The result is kept beside the engine, for as long as it still unpacks to it.
 * @returns {Promise<Uint8Array>}
 */
async function deflateEngine() {
  const wasm = readFileSync(engineFile("engine.wasm"));
  const kept = join(WASM_BUILD, "engine.wasm.deflated");
  if (!existsSync(kept) || !inflateSync(readFileSync(kept)).equals(wasm)) {
    writeAtomically(kept, await zlibAsync(wasm, { numiterations: 5 }));
  }
  return readFileSync(kept);
}

/**
 * Emscripten's glue is needed twice: as code, since a page may forbid `eval`, and as text for the workers. Side by side
 * and letter for letter the same, the second copy compresses to almost nothing.
 * @param {Verbatim} verbatim
 * @returns {Promise<string>}
 */
export async function glueModule(verbatim) {
  const { outputFiles } = await minify({
    stdin: { contents: `import f from ${JSON.stringify(engineFile("engine.mjs"))}; factory = f;`, resolveDir: ROOT },
    format: "iife",
    define: {
      // The glue would look for engine.wasm beside itself, and a user's bundler would follow it there.
      "import.meta.url": '"file:///"',
      // It is always handed the bytes, and asks where it runs only to choose a way to download them.
      window: "undefined",
      WorkerGlobalScope: "undefined",
      process: "undefined",
    },
  });
  const body = await tighten(outputFiles[0].text, { mangle: { properties: { regex: EMBIND_PROPERTIES } } });
  const code = `(factory=>{${body}\nreturn factory})()`;
  verbatim.set("VERBATIM_GLUE", code);
  verbatim.set("VERBATIM_GLUE_TEXT", `'${code.replace(/[\\']/g, "\\$&").replaceAll("\n", "\\n")}'`);
  return "export default VERBATIM_GLUE; export const glueText = VERBATIM_GLUE_TEXT;";
}

/**
 * The script of the engine's workers, which takes its glue from that text.
 * @returns {Promise<string>}
 */
export async function engineWorkerModule() {
  const { outputFiles } = await minify({
    entryPoints: ["web/worker/main.ts"],
    format: "iife",
    alias: { "virtual:engine-glue": "data:text/javascript,export default engineGlue" },
  });
  return `import { glueText } from "virtual:engine-glue";
    export default "const engineGlue=" + glueText + ";" + ${JSON.stringify(await tighten(outputFiles[0].text))};`;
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
