/** Fills `dist/` with the package and the site, from `web/` and the compiled engine. */
import { join } from "node:path";
import { Failure } from "../support/command.mjs";
import { DIST } from "../support/paths.mjs";
import { writeDeclarations } from "./declarations.mjs";
import { buildElement } from "./element.mjs";
import { bundleOrFail, publish } from "./output.mjs";
import { buildSite } from "./site.mjs";
import { tighten } from "./tighten.mjs";

/** @type {import("terser").FormatOptions} */
const PACKAGE_FORMAT = {
  comments: /^!|webpackIgnore|@vite-ignore/,
  max_line_len: 500, // Above an uncaught error, Node prints the whole line that threw it.
};

/**
 * Builds the package and the site, and prints their sizes.
 * @returns {Promise<void>}
 */
export async function buildDist() {
  await buildPackage();
  await buildElement();
  await buildSite();
}

/** @returns {Promise<void>} */
async function buildPackage() {
  const { outputFiles, metafile } = await bundleOrFail(
    "web/api/index.ts",
    {
      format: "esm",
      outfile: join(DIST, "index.js"),
      // The WebAssembly comes first. Amid the code, it would part like texts and share two of gzip's blocks with them.
      inject: ["virtual:engine-wasm"],
      // With the white space, esbuild would drop the comments that are meant for users' bundlers.
      minify: false,
      minifySyntax: true,
    },
    (script) => tighten(script, { module: true, format: PACKAGE_FORMAT }),
  );
  const imported = metafile.outputs["dist/index.js"].imports.find(({ kind }) => kind === "import-statement");
  if (imported) throw new Failure(`Browsers cannot import "${imported.path}". Load it only where it is needed.`);
  publish(outputFiles[0].path, outputFiles[0].contents);
  writeDeclarations();
}
