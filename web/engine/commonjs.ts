/**
 * What the CommonJS build alone adds, for Jest. It refuses `import()`, and under jsdom it hides Node's globals. The build
 * puts each export here in the place of the global of that name.
 */
import { builtin, type BuiltinLoader, nodeProcess, offerLoader } from "./node.js";

declare const module: object;

// Bundlers follow `module.require` as they do `require`, and would look for Node's modules in a browser.
if (nodeProcess?.versions?.node) offerLoader((Reflect.get(module, "require") as BuiltinLoader).bind(module));

/** The platform's decoder, or else Node's. */
export const TextDecoder = "TextDecoder" in globalThis ? globalThis.TextDecoder : builtin("util")?.TextDecoder;
