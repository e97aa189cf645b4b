/** Builds the entry `softmargin/predict`. */
import { join } from "node:path";
import { DIST } from "../support/paths.mjs";
import { bundleOrFail, FORMATS, publish } from "./output.mjs";

/**
 * Writes it as an ES module and as CommonJS.
 * @returns {Promise<void>}
 */
export async function buildPredict() {
  for (const [format, extension] of FORMATS) {
    const output = { format, postBanner: "/*! softmargin (MIT) */" };
    publish(join(DIST, `predict.${extension}`), (await bundleOrFail("web/predict/index.ts", output)).script);
  }
}
