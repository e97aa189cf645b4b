/** A second minifier, for the code that goes into the package. Terser is slower than esbuild, but packs tighter. */
import { minify } from "terser";

/**
 * Minifies a script that esbuild has bundled.
 * @param {string} script
 * @param {import("terser").MinifyOptions} [options]
 * @returns {Promise<string>}
 */
export async function tighten(script, options) {
  const { code = "" } = await minify(script, {
    ecma: 2020,
    // A function that is moved to its only caller becomes a new closure at every call, and is compiled with the caller.
    compress: { passes: 2, reduce_funcs: false, inline: false },
    ...options,
  });
  return code;
}
