/** The first and last step of making each file of `dist/`. */
import { relative } from "node:path";
import { Failure } from "../support/command.mjs";
import { writeAtomically } from "../support/files.mjs";
import { ROOT } from "../support/paths.mjs";
import { gzippedSize } from "./budgets.mjs";
import { bundle } from "./bundle.mjs";

/** Eigen's licence asks that whoever gets the compiled code is told where its source is. Bundlers keep this comment. */
const BANNER =
  "/*! softmargin (MIT), with Eigen (MPL-2.0, https://gitlab.com/libeigen/eigen) and others: see NOTICES.txt */";

/** The two kinds of module in the package, each with the extension of its files. */
export const FORMATS = /** @type {const} */ ([
  ["esm", "js"],
  ["cjs", "cjs"],
]);

/**
 * Bundles under the licence banner of the engine, unless the options have another.
 * @type {typeof bundle}
 */
export function bundleOrFail(entry, output, input) {
  // Tools that tell a module by a pattern, as publint does, miss an `export` that directly follows a brace.
  const postFooter = output.format === "esm" ? "export{};" : "";
  return bundle(entry, { postBanner: BANNER, postFooter, ...output }, input).catch((/** @type {unknown} */ cause) => {
    throw new Failure(`${entry} could not be bundled. ${String(cause)}`, { cause });
  });
}

/**
 * Writes a file, and prints its size.
 * @param {string} path
 * @param {string} text
 * @returns {void}
 */
export function publish(path, text) {
  writeAtomically(path, text);
  const size = gzippedSize(Buffer.from(text)) / 1000;
  console.log(`${relative(ROOT, path).padEnd(24)}${size.toFixed(1).padStart(7)} KB gzipped`);
}
