/** Papa Parse is one function, which no bundler can take apart. Most of it serves options that we never pass. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Failure } from "../support/command.mjs";

const UNUSED_FUNCTIONS = [
  ["JsonToCsv"],
  ["NetworkStreamer", "FileStreamer", "ReadableStreamStreamer", "DuplexStreamStreamer"],
  ["newWorker", "getWorkerBlob", "mainThreadReceivedMessage", "workerThreadReceivedMessage", "completeWorker"],
  ["fillHeaderFields", "shouldApplyDynamicTyping", "parseDynamic", "testFloat", "guessDelimiter"],
].flat();

/**
 * A module that offers `Papa.parse` for strings, and sets Papa Parse up when that is first called.
 * @returns {string}
 */
export function papaParseModule() {
  const source = readFileSync(createRequire(import.meta.url).resolve("papaparse"), "utf8");
  const slim = UNUSED_FUNCTIONS.reduce(withoutFunction, source);
  return `function load(module, exports, define) { ${slim}; return module.exports; }
    let Papa;
    export default { parse: (text, config) => (Papa ??= load({}, {})).parse(text, config) };`;
}

/**
 * Gives a function a body that only throws, so that an option which needs it cannot go unnoticed.
 * @param {string} source
 * @param {string} name
 * @returns {string}
 */
function withoutFunction(source, name) {
  const declaration = new RegExp(`^(\\t+)function ${name}\\([^]*?^\\1}`, "m");
  if (!declaration.test(source)) throw new Failure(`Papa Parse has no ${name}. Mend scripts/build/papa-parse.mjs.`);
  return source.replace(declaration, `function ${name}() { throw Error("not bundled with Papa Parse"); }`);
}
