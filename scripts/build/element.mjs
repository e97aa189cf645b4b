/** Builds the figure for other people's pages. */
import { join } from "node:path";
import { DIST } from "../support/paths.mjs";
import { bundleOrFail, publish } from "./output.mjs";

/**
 * Writes the classic script.
 * @returns {Promise<void>}
 */
export async function buildElement() {
  const outfile = join(DIST, "svm-figure.js");
  const { outputFiles } = await bundleOrFail("web/element/index.ts", { format: "iife", outfile });
  publish(outfile, outputFiles[0].contents);
}
