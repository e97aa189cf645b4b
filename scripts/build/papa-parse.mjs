/** Papa Parse is one function, which no bundler can take apart. Most of it serves inputs and options that we never pass. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Failure } from "../support/command.mjs";

/** Its core parser, and what that calls. */
const USED_FUNCTIONS = ["Parser", "escapeRegExp", "isFunction", "stripBom"];

/**
 * A module that offers `Papa.parse` for a string that is read row by row. The parser's other options become constants,
 * so that the minifier drops the code behind them, and a call that needs any of that code throws.
 * @returns {string}
 */
export function papaParseModule() {
  const source = readFileSync(createRequire(import.meta.url).resolve("papaparse"), "utf8");
  const functions = USED_FUNCTIONS.map((name) => excerpt(source, `^\\tfunction ${name}\\([^]*?^\\t}`))
    .join("\n")
    .replaceAll("config.fastMode", "false")
    .replace(/\bconfig\.(?!delimiter|newline|step)\w+/g, "undefined");
  return `const Papa = { BYTE_ORDER_MARK: "\\ufeff" };
    ${excerpt(source, "Papa\\.BAD_DELIMITERS = .*")}
    ${functions}
    export default {
      parse(text, { delimiter, newline, fastMode, step, ...others }) {
        if (!delimiter || !newline || fastMode !== false || Object.keys(others).length > 0) {
          throw Error("not bundled with Papa Parse");
        }
        const parser = new Parser({
          delimiter,
          newline,
          step: ({ data, errors, meta }) => step({ data: data[0], errors, meta }, parser),
        });
        parser.parse(stripBom(text));
      },
    };`;
}

/**
 * @param {string} source
 * @param {string} pattern
 * @returns {string}
 */
function excerpt(source, pattern) {
  const found = new RegExp(pattern, "m").exec(source);
  if (!found) throw new Failure(`Nothing in Papa Parse matches ${pattern}. Mend scripts/build/papa-parse.mjs.`);
  return found[0];
}
