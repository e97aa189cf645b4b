/** Fills `dist/site/`. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../support/files.mjs";
import { DIST, ROOT } from "../support/paths.mjs";
import { compileStyles } from "./compile.mjs";
import { buildLesson } from "./lesson.mjs";
import { bundleOrFail, publish } from "./output.mjs";

const SITE = join(DIST, "site");

/**
 * Writes the playground, the embed page and the lesson. The figure must have been built.
 * @returns {Promise<void>}
 */
export async function buildSite() {
  await buildPage("index.html", "main");
  await buildPage("embed.html", "embed");
  const workbooks = await bundleOrFail("web/site/data/workbook/main.ts", { format: "iife" });
  publish(join(SITE, "xlsx.js"), workbooks.script);
  writeAtomically(join(SITE, "script-texts.js"), scriptTexts());
  writeAtomically(join(SITE, "svm-figure.js"), readFileSync(join(DIST, "svm-figure.js")));
  await buildLesson(SITE);
  for (const name of ["LICENSE", "NOTICES.txt"]) writeAtomically(join(SITE, name), readFileSync(join(ROOT, name)));
}

/**
 * @param {string} page
 * @param {string} name Of its script and its styles. The script is classic because a page on file:// cannot import a module.
 * @returns {Promise<void>}
 */
async function buildPage(page, name) {
  const { script, sheets } = await bundleOrFail(`web/site/${name}.ts`, { format: "iife" });
  publish(join(SITE, `${name}.js`), script);
  for (const { path, text } of await compileStyles(sheets, join(SITE, `${name}.css`))) publish(path, text);
  writeAtomically(join(SITE, page), readFileSync(join(ROOT, "web", "site", page)));
}

/**
 * A script that hands the Share dialog what it saves: see `loadDelivery`. Those files travel alone, so they carry the
 * licences inside.
 * @returns {string}
 */
function scriptTexts() {
  const [figure, widget] = ["svm-figure.js", "widget.js"].map((name) => readFileSync(join(DIST, name), "utf8"));
  const licences = ["LICENSE", "NOTICES.txt"].map((name) => `${name}\n\n${readFileSync(join(ROOT, name), "utf8")}`);
  // Python reads widget.js in the system's encoding, and only ASCII is the same in all of those.
  const comment = licences
    .join("\n")
    .replaceAll("©", "(c)")
    .replace(/[^\n -~]|\*(?=\/)|<(?=!--|\/?script)/gi, "?");
  const detail = { figure: `${figure}/*\n${comment}*/\n`, widget: widget.slice(figure.length) };
  return `document.currentScript.dispatchEvent(new CustomEvent("deliver", ${JSON.stringify({ detail })}));\n`;
}
