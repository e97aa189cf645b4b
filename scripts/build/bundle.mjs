/** Bundling with esbuild, and the virtual modules through which the engine and the workers are inlined. */
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import * as esbuild from "esbuild";
import { Failure } from "../support/command.mjs";
import { ROOT, WASM_BUILD } from "../support/paths.mjs";
import { encodeAsAscii } from "./ascii-code.mjs";

/** @typedef {esbuild.BuildResult<{ write: false, metafile: true }>} Bundle */

/**
 * Bundles and minifies one entry point, in memory.
 * @param {string} entry A path from the root of the clone, or an absolute one.
 * @param {esbuild.BuildOptions} options
 * @returns {Promise<Bundle>}
 */
export function bundle(entry, options) {
  return esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    external: ["node:*"],
    // Emscripten's glue would look for engine.wasm beside itself, and a user's bundler would follow it there.
    define: { "import.meta.url": '"file:///"' },
    legalComments: "none",
    logLevel: "warning",
    plugins: [virtualModules],
    ...options,
    write: false,
    metafile: true,
  });
}

/** @type {esbuild.Plugin} */
const virtualModules = {
  name: "virtual-modules",
  setup(build) {
    build.onResolve({ filter: /^virtual:engine-glue$/ }, () => ({ path: engineFile("engine.mjs") }));
    build.onResolve({ filter: /^virtual:engine-wasm$/ }, () => ({ path: "engine.wasm", namespace: "engine" }));
    build.onResolve({ filter: /^virtual:worker-source$/ }, () => ({
      path: join(ROOT, "web", "worker", "main.ts"),
      namespace: "worker",
    }));
    build.onResolve({ filter: /^worker-source:/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice("worker-source:".length)),
      namespace: "worker",
    }));

    build.onLoad({ filter: /./, namespace: "engine" }, ({ path }) => ({
      contents: JSON.stringify(encodeAsAscii(readFileSync(engineFile(path)))),
      loader: "json",
    }));
    // A classic script, because only that can start from a Blob on file:// and in a sandboxed frame.
    build.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => ({
      contents: (await bundle(path, { format: "iife" })).outputFiles[0].text,
      loader: "text",
    }));
  },
};

/**
 * @param {string} name
 * @returns {string}
 */
function engineFile(name) {
  const path = join(WASM_BUILD, name);
  if (!existsSync(path)) throw new Failure(`${path} is not built yet. Run "npm run build" without --skip-wasm.`);
  return path;
}
