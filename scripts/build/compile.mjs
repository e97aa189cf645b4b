/** Rolldown for scripts and esbuild for styles, each with the options that all bundles share. */
import * as esbuild from "esbuild";
import { build } from "rolldown";
import { ROOT } from "../support/paths.mjs";

/** @typedef {import("rolldown").InputOptions & { plugins?: import("rolldown").Plugin[] }} InputOptions */

/**
 * Bundles and minifies a script, in memory and with no plugin but those given.
 * @param {string} entry A path from the root of the clone, or an absolute one.
 * @param {import("rolldown").OutputOptions} output
 * @param {InputOptions} [input]
 * @returns {Promise<import("rolldown").OutputChunk>}
 */
export async function compileScript(entry, output, input = {}) {
  const bundle = await build({
    cwd: ROOT,
    input: entry,
    platform: "browser",
    external: [/^node:/],
    ...input,
    transform: { target: "es2022", ...input.transform },
    output: { minify: true, comments: false, strict: true, esModule: output.format === "cjs", ...output },
    write: false,
  });
  return bundle.output[0];
}

/**
 * Joins and minifies style sheets, in memory.
 * @param {string[]} paths
 * @param {string} outfile
 * @returns {Promise<esbuild.OutputFile[]>} The sheet, and beside it the fonts that it names.
 */
export async function compileStyles(paths, outfile) {
  const { outputFiles } = await esbuild.build({
    stdin: {
      contents: paths.map((path) => `@import ${JSON.stringify(path)};`).join(""),
      loader: "css",
      resolveDir: ROOT,
    },
    outfile,
    bundle: true,
    minify: true,
    legalComments: "none",
    assetNames: "[name]",
    loader: { ".woff2": "file" },
    external: ["*.woff", "*.ttf"],
    write: false,
  });
  return outputFiles;
}
