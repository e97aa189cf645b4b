/** Fills `dist/` with the package and the site, from `web/` and the compiled engine. */
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { Failure } from "../support/command.mjs";
import { writeAtomically } from "../support/files.mjs";
import { DIST, ROOT } from "../support/paths.mjs";
import { bundle } from "./bundle.mjs";
import { writeDeclarations } from "./declarations.mjs";
import { tighten } from "./tighten.mjs";

const SITE = join(DIST, "site");

/** Eigen's licence asks that whoever gets the compiled code is told where its source is. Bundlers keep this comment. */
const BANNER = {
  js: "/*! softmargin (MIT), with Eigen (MPL-2.0, https://gitlab.com/libeigen/eigen) and others: see NOTICES.txt */",
};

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

/** @returns {Promise<void>} */
async function buildSite() {
  // A classic script, because a page on file:// cannot import a module.
  const { outputFiles } = await bundleOrFail("web/site/main.ts", { format: "iife", outdir: SITE });
  for (const { path, contents } of outputFiles) publish(path, contents);
  publish(join(SITE, "index.html"), readFileSync(join(ROOT, "web", "site", "index.html")));
  for (const name of ["LICENSE", "NOTICES.txt"]) writeAtomically(join(SITE, name), readFileSync(join(ROOT, name)));
}

/** @type {typeof bundle} */
function bundleOrFail(entry, options, refine) {
  return bundle(entry, { ...options, banner: BANNER }, refine).catch((/** @type {unknown} */ cause) => {
    throw new Failure(`${entry} could not be bundled. Mend the first error above.`, { cause });
  });
}

/**
 * @param {string} path
 * @param {Uint8Array} contents
 * @returns {void}
 */
function publish(path, contents) {
  writeAtomically(path, contents);
  const size = gzipSync(contents, { level: 9 }).length / 1000;
  console.log(`${relative(ROOT, path).padEnd(24)}${size.toFixed(1).padStart(7)} KB gzipped`);
}
