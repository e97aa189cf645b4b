/** Builds the figure for other people's pages, bundlers and notebooks. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT } from "../support/paths.mjs";
import { bundleOrFail, publish } from "./output.mjs";
import { sharedEngine } from "./shared-engine.mjs";
import { tighten } from "./tighten.mjs";

const STYLES = join(ROOT, "web", "element", "styles", "sheets.ts");

/**
 * Writes the classic script, the notebook widget and the ES module.
 * @returns {Promise<void>}
 */
export async function buildElement() {
  const classic = await bundleOrFail(
    "web/element/classic.ts",
    // Like compresses best beside like, so the WebAssembly, numbers, styles and words go ahead of the code.
    {
      format: "iife",
      define: { "globalThis.process": "undefined" },
      inject: ["virtual:engine-wasm", "virtual:real-sets", STYLES, ...wordFiles()],
    },
    // Unlike the library, it is shorter of bytes than of time to start, so functions may be moved to their callers.
    async (script) => fitForHtml(await tighten(script, { compress: { passes: 2 }, format: { comments: /^!/ } })),
  );
  const script = Buffer.from(`${classic.outputFiles[0].text}\n`);
  publish(join(DIST, "svm-figure.js"), script);

  const widget = await bundleOrFail("web/widget/index.ts", { format: "esm" });
  publish(join(DIST, "widget.js"), Buffer.concat([script, widget.outputFiles[0].contents]));

  const module = await bundleOrFail("web/element/index.ts", { format: "esm", plugins: [sharedEngine] });
  publish(join(DIST, "element.js"), module.outputFiles[0].contents);
}

/** @returns {string[]} The modules that hold the figure's words. */
function wordFiles() {
  const folder = join(ROOT, "web", "element");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return names.filter((name) => /words([\\/]index)?\.ts$/.test(name)).map((name) => join(folder, name));
}

/**
 * Lets a script stand inside a saved page, whose parser would act on these even within a string.
 * @param {string} script
 * @returns {string}
 */
function fitForHtml(script) {
  return script.replace(/<(?=!--|\/?script)/gi, "\\x3c");
}
