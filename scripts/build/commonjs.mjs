/** The element and the widget for `require`, as under Jest. Each leans on the entry before it, and has no engine. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { writeAtomically } from "../support/files.mjs";
import { DIST } from "../support/paths.mjs";
import { bundle } from "./bundle.mjs";

/**
 * Writes `element.cjs` from the finished `element.js`, and `widget.cjs`.
 * @returns {Promise<void>}
 */
export async function buildFigureAsCommonJs() {
  const element = readFileSync(join(DIST, "element.js"), "utf8").replaceAll('"./index.js"', '"./index.cjs"');
  const { code } = await transform(element, { format: "cjs", target: "es2022", minify: true });
  writeAtomically(join(DIST, "element.cjs"), `"use strict";${code}`);

  // esbuild's own CommonJS replaces `module.exports`, which the types of a lone default export cannot describe.
  const { outputFiles } = await bundle("web/widget/index.ts", {
    format: "iife",
    globalName: "widget",
    banner: { js: '"use strict";require("./element.cjs");' },
    footer: { js: "exports.__esModule=true;exports.default=widget.default;" },
  });
  writeAtomically(join(DIST, "widget.cjs"), outputFiles[0].contents);
}
