/** The order of the modules in a bundle that has a budget. gzip finds only those repeats that lie within 32 KB. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { LAYERS } from "../lint/layers.mjs";
import { ROOT } from "../support/paths.mjs";

/** The modules that are unlike our own code. */
const FOREIGN = ["virtual:engine-wasm", "virtual:real-sets", "chardet", "fzstd", "papaparse", "virtual:engine-glue"];

/** The files that hold sentences, in any language. */
const WORDS = /\bmessages\b|(figure|element)[\\/].*\bwords\b/;

/**
 * Has the entry import the data and the libraries, then the words, then our code folder by folder. A module that nothing uses is dropped.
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
  const imports = [...FOREIGN, ...paths].map((id) => `import ${JSON.stringify(id)};`);
  return {
    name: "in-folder-order",
    transform(code, id) {
      return this.getModuleInfo(id)?.isEntry ? imports.join("") + code : null;
    },
  };
}
