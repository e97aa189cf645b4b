/** Bundling with esbuild, and the virtual modules through which the engine and the workers are inlined. */
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inflateSync } from "node:zlib";
import { zlibAsync } from "@gfx/zopfli";
import * as esbuild from "esbuild";
import { Failure } from "../support/command.mjs";
import { writeAtomically } from "../support/files.mjs";
import { ROOT, WASM_BUILD } from "../support/paths.mjs";
import { litWithoutGlobal } from "./lit.mjs";
import { papaParseModule } from "./papa-parse.mjs";
import { realSetsModule } from "./real-sets.mjs";
import { tighten } from "./tighten.mjs";

/** @typedef {esbuild.BuildResult<{ write: false, metafile: true }>} Bundle */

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
 * Bundles and minifies one entry point, in memory.
 * @param {string} entry A path from the root of the clone, or an absolute one.
 * @param {esbuild.BuildOptions} options
 * @param {(script: string) => Promise<string>} [refine] A further step for each script, which verbatim code is spared.
 * @returns {Promise<Bundle>}
 */
export async function bundle(entry, options, refine) {
  /** @type {Verbatim} */
  const verbatim = new Map();
  const plugins = [...(options.plugins ?? []), virtualModules(verbatim), litWithoutGlobal];
  const result = await minify({ entryPoints: [entry], ...options, plugins });
  for (const file of result.outputFiles) {
    if (/\.(css|woff2)$/.test(file.path)) continue;
    const script = refine ? await refine(file.text) : file.text;
    file.contents = Buffer.from(asAscii(script).replace(/\bVERBATIM_\w+/g, (name) => verbatim.get(name) ?? name));
  }
  return result;
}

/**
 * esbuild leaves characters beyond ASCII in regular expressions and tagged templates. A single such character makes V8
 * hold the whole script at two bytes a character, and is misread where a page names no encoding.
 * @param {string} script
 * @returns {string}
 */
function asAscii(script) {
  return script.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * @param {esbuild.BuildOptions} options
 * @returns {Promise<Bundle>}
 */
function minify(options) {
  return esbuild.build({
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    target: "es2022",
    // An engine reads the tables of \p{…} as soon as it parses a literal, but those of `new RegExp` only when it runs.
    supported: { "regexp-unicode-property-escapes": false },
    external: ["node:*"],
    legalComments: "none",
    logLevel: "warning",
    ...options,
    write: false,
    metafile: true,
  });
}

/**
 * @param {Verbatim} verbatim
 * @returns {esbuild.Plugin}
 */
function virtualModules(verbatim) {
  /** @type {Record<string, () => string | Promise<string>>} */
  const modules = {
    "virtual:engine-wasm": () => wasmModule(verbatim),
    "virtual:engine-glue": () => glueModule(verbatim),
    "virtual:worker-source": engineWorkerModule,
    "virtual:real-sets": realSetsModule,
    papaparse: papaParseModule,
  };
  return {
    name: "virtual-modules",
    setup(build) {
      build.onResolve({ filter: /^(virtual:|papaparse$)/ }, ({ path }) => ({ path, namespace: "virtual" }));
      build.onLoad({ filter: /./, namespace: "virtual" }, async ({ path }) => ({ contents: await modules[path]() }));

      build.onResolve({ filter: /^css-text:/ }, ({ path, resolveDir }) => ({
        path: resolve(resolveDir, path.slice("css-text:".length)),
        namespace: "css",
      }));
      build.onLoad({ filter: /./, namespace: "css" }, async ({ path }) => ({
        contents: (await minify({ entryPoints: [path] })).outputFiles[0].text,
        loader: "text",
      }));

      build.onResolve({ filter: /^worker-source:/ }, ({ path, resolveDir }) => ({
        path: resolve(resolveDir, path.slice("worker-source:".length)),
        namespace: "worker",
      }));
      // A classic script, because only that can start from a Blob on file:// and in a sandboxed frame.
      build.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => ({
        contents: (await bundle(path, { format: "iife" })).outputFiles[0].text,
        loader: "text",
      }));
    },
  };
}

/**
 * Deflated first, since base64 of the plain bytes would gzip a third larger than they do. The text is verbatim because
 * line breaks in it would spoil its compression.
 * @param {Verbatim} verbatim
 * @returns {Promise<string>}
 */
async function wasmModule(verbatim) {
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
async function glueModule(verbatim) {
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
async function engineWorkerModule() {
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
