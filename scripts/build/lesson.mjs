/** Typesets the lesson into `dist/site/`, running its figures for their numbers and their still pictures. */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Failure } from "../support/command.mjs";
import { writeAtomically } from "../support/files.mjs";
import { ROOT } from "../support/paths.mjs";
import { compileStyles } from "./compile.mjs";
import { bundleOrFail, publish } from "./output.mjs";

const SOURCE = join(ROOT, "web", "site", "lesson");

/**
 * What web/site/lesson/build/index.ts exports.
 * @typedef {object} Typesetter
 * @property {(read: (language: string) => string) => Promise<Map<string, string>>} lessonPages
 * @property {() => string} inkRules
 */

/**
 * Writes the page of each language, and the script, styles and fonts that they share.
 * @param {string} site The folder of the site.
 * @returns {Promise<void>}
 */
export async function buildLesson(site) {
  const typesetter = await loadTypesetter();
  const { script, sheets } = await bundleOrFail(join(SOURCE, "main.ts"), { format: "iife" });
  writeAtomically(join(site, "lesson", "lesson.js"), script);
  for (const { path, contents, text } of await compileStyles(sheets, join(site, "lesson", "lesson.css"))) {
    writeAtomically(path, path.endsWith(".css") ? withoutOldFonts(text) + typesetter.inkRules() : contents);
  }
  const pages = await typesetter
    .lessonPages((language) => readFileSync(join(SOURCE, "text", `${language}.md`), "utf8"))
    .catch((/** @type {unknown} */ cause) => {
      throw new Failure(`The lesson could not be typeset. ${String(cause)}`, { cause });
    });
  for (const [name, html] of pages) publish(join(site, name), html);
}

/** @returns {Promise<Typesetter>} */
async function loadTypesetter() {
  // Under the clone, so that Node finds the two packages.
  const outfile = join(ROOT, "build", `lesson.${process.pid}.mjs`);
  const { script } = await bundleOrFail(
    join(SOURCE, "build", "index.ts"),
    { format: "esm", minify: false },
    { external: [/^node:/, "katex", "marked"] },
  );
  writeAtomically(outfile, script);
  return /** @type {Promise<Typesetter>} */ (import(pathToFileURL(outfile).href)).finally(() => rmSync(outfile));
}

/**
 * KaTeX names each font in three formats, and every browser that can run a figure reads the first.
 * @param {string} css
 * @returns {string}
 */
function withoutOldFonts(css) {
  return css.replace(/,url\([^)]+\.(woff|ttf)\) ?format\("\w+"\)/g, "");
}
