/** Lets a module of the package import the library from beside it, so that a program that uses both holds one engine. */
import { dirname, join, resolve } from "node:path";
import { ROOT } from "../support/paths.mjs";

const API = join(ROOT, "web", "api", "index.js");

/**
 * Leaves the API to be imported, and fails if the engine is bundled all the same.
 * @param {string} library The name of the library's file in `dist/`.
 * @returns {import("rolldown").Plugin}
 */
export function sharedEngine(library) {
  return {
    name: "shared-engine",
    resolveId: {
      filter: { id: /\/index\.js$/ },
      handler: (source, importer = "") =>
        resolve(dirname(importer), source) === API ? { id: `./${library}`, external: true } : null,
    },
    renderChunk(_, { moduleIds }) {
      if (moduleIds.some((id) => id.includes("engine-wasm"))) {
        this.error("The engine was bundled a second time. Import what needs it from web/api/index.ts alone.");
      }
    },
  };
}
