/** The order of the modules in a bundle that has a budget. gzip finds only those repeats that lie within 32 KB. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { LAYERS } from "../lint/layers.mjs";
import { ROOT } from "../support/paths.mjs";

/** The files that hold the figure's words, in any of its languages. */
const WORDS = /(figure|element)[\\/].*\b(words|messages)\b/;

/**
 * Has the entry import the data, then the words, then the code folder by folder. A module that nothing uses is dropped.
 * @param {string} top The highest of the layers of `web/` that the entry uses.
 * @returns {import("rolldown").Plugin}
 */
export function inFolderOrder(top) {
  const layers = LAYERS.web.slice(0, LAYERS.web.indexOf(top) + 1).filter((layer) => layer !== "cli");
  const files = layers.flatMap((layer) =>
    readdirSync(join(ROOT, "web", layer), { recursive: true, encoding: "utf8" })
      .filter((name) => /(?<!\.d)\.ts$/.test(name))
      .map((name) => join("web", layer, name))
      .sort(),
  );
  const paths = [...files.filter((file) => WORDS.test(file)), ...files].map((file) => join(ROOT, file));
  const imports = ["virtual:engine-wasm", "virtual:real-sets", ...paths].map((id) => `import ${JSON.stringify(id)};`);
  return {
    name: "in-folder-order",
    transform(code, id) {
      return this.getModuleInfo(id)?.isEntry ? imports.join("") + code : null;
    },
  };
}
