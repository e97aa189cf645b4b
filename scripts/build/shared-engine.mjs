/** Lets a module of the package import `./index.js`, so that a program that uses both holds one engine. */
import { join, resolve } from "node:path";
import { ROOT } from "../support/paths.mjs";

const API = join(ROOT, "web", "api", "index.js");

/**
 * Goes before the plugin of the virtual modules.
 * @type {import("esbuild").Plugin}
 */
export const sharedEngine = {
  name: "shared-engine",
  setup(build) {
    build.onResolve({ filter: /\/index\.js$/ }, ({ path, resolveDir }) =>
      resolve(resolveDir, path) === API ? { path: "./index.js", external: true } : undefined,
    );
    build.onEnd(({ metafile }) => {
      const outputs = Object.values(metafile?.outputs ?? {});
      const hasEngine = outputs.some(({ inputs }) => Object.keys(inputs).some((name) => name.includes("engine-wasm")));
      const text = "The engine was bundled a second time. Import what needs it from web/api/index.ts alone.";
      return { errors: hasEngine ? [{ text }] : [] };
    });
  },
};
