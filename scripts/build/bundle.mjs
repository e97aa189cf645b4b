/** Bundling of the sources in `web/`, with the modules that only the build can supply. */
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { compileScript, compileStyles } from "./compile.mjs";
import { engineWorkerModule, glueModule, wasmModule, withGlue } from "./engine-modules.mjs";
import { realSetsModule } from "./real-sets.mjs";

/** @typedef {{ script: string, imports: string[], sheets: string[] }} Bundle */

/** @type {Record<string, () => string | Promise<string>>} */
const VIRTUAL_MODULES = {
  "engine-wasm": wasmModule,
  "engine-glue": glueModule,
  "engine-worker": engineWorkerModule,
  "real-sets": realSetsModule,
};

/**
 * For each prefix of an import, the source of the module that follows it.
 * @type {Record<string, (name: string) => string | Promise<string>>}
 */
const GENERATORS = {
  virtual: (name) => VIRTUAL_MODULES[name](),
  "css-text": async (path) => textModule((await compileStyles([path], "text.css"))[0].text),
  // A classic script, because only that can start from a Blob on file:// and in a sandboxed frame.
  "worker-source": async (path) => textModule((await bundle(path, { format: "iife" })).script),
};

/**
 * Bundles and minifies one entry point, in memory.
 * @param {string} entry A path from the root of the clone, or an absolute one.
 * @param {import("rolldown").OutputOptions} output
 * @param {import("./compile.mjs").InputOptions} [input]
 * @returns {Promise<Bundle>} The script, the modules that it leaves to be imported, and the style sheets that it asks for.
 */
export async function bundle(entry, output, input = {}) {
  const plugins = [...(input.plugins ?? []), generatedModules, litForServers, unindentedTemplates, styleSheets];
  const { code, imports, moduleIds } = await compileScript(entry, output, { ...input, plugins });
  return { script: asAscii(await withGlue(code)), imports, sheets: moduleIds.filter((id) => id.endsWith(".css")) };
}

/**
 * A page that names no encoding would misread characters beyond ASCII. Rolldown's own escaping leaves them in regular
 * expressions and tagged templates.
 * @param {string} script
 * @returns {string}
 */
function asAscii(script) {
  return script.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * @param {string} text
 * @returns {string}
 */
function textModule(text) {
  return `export default ${JSON.stringify(text)};`;
}

/** @type {import("rolldown").Plugin} */
const generatedModules = {
  name: "generated-modules",
  resolveId: {
    filter: { id: /^(virtual|css-text|worker-source):/ },
    handler(source, importer = "") {
      const [prefix, name] = source.split(":");
      const id = `\0${prefix}\0${name.startsWith(".") ? resolve(dirname(importer), name) : name}\0`;
      return { id, moduleSideEffects: false };
    },
  },
  load(id) {
    const [, prefix, name] = id.split("\0");
    return Object.hasOwn(GENERATORS, prefix) ? GENERATORS[prefix](name) : null;
  },
};

/**
 * Takes the build of Lit that Node would. It runs in a browser too, and unlike the other it can be imported on a server.
 * @type {import("rolldown").Plugin}
 */
const litForServers = {
  name: "lit-for-servers",
  resolveId: { filter: { id: /^lit-html(\/|$)/ }, handler: (source) => fileURLToPath(import.meta.resolve(source)) },
};

/**
 * The minifier keeps the text of templates as it is. Those of the figure that span lines are all markup.
 * @type {import("rolldown").Plugin}
 */
const unindentedTemplates = {
  name: "unindented-templates",
  transform: { filter: { id: /web[\\/]element[\\/].*\.ts$/ }, handler: (code) => code.replace(/^ +/gm, "") },
};

/**
 * An imported style sheet adds nothing to the script, and stays in its list of modules.
 * @type {import("rolldown").Plugin}
 */
const styleSheets = {
  name: "style-sheets",
  load: {
    filter: { id: /\.css$/ },
    handler: () => ({ code: "", moduleType: "js", moduleSideEffects: "no-treeshake" }),
  },
};
