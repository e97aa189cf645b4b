/** Fills `dist/site/`. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../support/files.mjs";
import { DIST, ROOT } from "../support/paths.mjs";
import { bundleOrFail, publish } from "./output.mjs";

const SITE = join(DIST, "site");

/**
 * The figure must have been built.
 * @returns {Promise<void>}
 */
export async function buildSite() {
  // A classic script, because a page on file:// cannot import a module.
  const { outputFiles } = await bundleOrFail("web/site/main.ts", { format: "iife", outdir: SITE });
  for (const { path, contents } of outputFiles) publish(path, contents);
  publish(join(SITE, "index.html"), readFileSync(join(ROOT, "web", "site", "index.html")));
  writeAtomically(join(SITE, "svm-figure.js"), readFileSync(join(DIST, "svm-figure.js")));
  for (const name of ["LICENSE", "NOTICES.txt"]) writeAtomically(join(SITE, name), readFileSync(join(ROOT, name)));
}
