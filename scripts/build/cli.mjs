/** Builds the command line, which imports the library from beside it. */
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../support/paths.mjs";
import { bundleOrFail, publish } from "./output.mjs";
import { sharedEngine } from "./shared-engine.mjs";

/**
 * Writes the package's `bin`.
 * @returns {Promise<void>}
 */
export async function buildCli() {
  const postBanner = "/*! softmargin (MIT), with Commander: see NOTICES.txt */";
  const { script } = await bundleOrFail(
    "web/cli/index.ts",
    { format: "esm", postBanner },
    { platform: "node", plugins: [sharedEngine("index.js")] },
  );
  const path = join(DIST, "cli.js");
  publish(path, script);
  chmodSync(path, 0o755);
}
