/** Builds the figure for other people's pages, bundlers and notebooks. */
import { join } from "node:path";
import { DIST } from "../support/paths.mjs";
import { inFolderOrder } from "./order.mjs";
import { bundleOrFail, FORMATS, publish } from "./output.mjs";
import { sharedEngine } from "./shared-engine.mjs";

/**
 * Writes the classic script, the notebook widget and the element. The last two are also written for `require`, as under Jest.
 * @returns {Promise<void>}
 */
export async function buildElement() {
  // The classic script only ever runs in a page, so it is built without the code for Node.
  const define = { "globalThis.process": "undefined" };
  const classic = await bundleOrFail(
    "web/element/classic.ts",
    { format: "iife" },
    { transform: { define }, plugins: [inFolderOrder("element")] },
  );
  const script = `${fitForHtml(classic.script)}\n`;
  publish(join(DIST, "svm-figure.js"), script);

  const widget = await bundleOrFail("web/widget/index.ts", { format: "esm" });
  publish(join(DIST, "widget.js"), script + widget.script);
  const intro = 'require("./element.cjs");';
  const required = await bundleOrFail("web/widget/index.ts", { format: "cjs", exports: "named", intro });
  publish(join(DIST, "widget.cjs"), required.script);

  for (const [format, extension] of FORMATS) {
    const plugins = [sharedEngine(`index.${extension}`)];
    const element = await bundleOrFail("web/element/index.ts", { format }, { plugins });
    publish(join(DIST, `element.${extension}`), element.script);
  }
}

/**
 * Lets a script stand inside a saved page, whose parser would act on these even within a string.
 * @param {string} script
 * @returns {string}
 */
function fitForHtml(script) {
  return script.replace(/<(?=!--|\/?script)/gi, "\\x3c");
}
