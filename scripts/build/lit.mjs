/** Lit, as a guest in other people's pages. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

const REGISTRATION = /\(\w+\.litHtmlVersions\?\?=\[\]\)\.push\("[\d.]+"\)/;

/**
 * Lit lists its versions in a global, by which a host's own Lit would warn of a second copy. Ours is private.
 * @type {import("esbuild").Plugin}
 */
export const litWithoutGlobal = {
  name: "lit-without-global",
  setup(build) {
    build.onLoad({ filter: /[\\/]lit-html\.js$/ }, ({ path }) => {
      // Its build for Node is its build for browsers, less the use of `document` at import.
      const source = readFileSync(join(path, "..", "node", "lit-html.js"), "utf8");
      if (REGISTRATION.test(source)) return { contents: source.replace(REGISTRATION, "0") };
      return { errors: [{ text: "Lit no longer registers itself as it did. Mend scripts/build/lit.mjs." }] };
    });
  },
};
