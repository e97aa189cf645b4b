/** esbuild, with the options that all bundles share. */
import * as esbuild from "esbuild";
import { ROOT } from "../support/paths.mjs";

/** @typedef {esbuild.BuildResult<{ write: false, metafile: true }>} Bundle */

/**
 * Bundles and minifies, in memory and with no plugin but those given.
 * @param {esbuild.BuildOptions} options
 * @returns {Promise<Bundle>}
 */
export function minify(options) {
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
