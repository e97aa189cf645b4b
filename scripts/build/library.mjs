/** Builds the entry `softmargin`. */
import { join } from "node:path";
import { parse } from "acorn";
import { Failure } from "../support/command.mjs";
import { DIST } from "../support/paths.mjs";
import { MISSING_GLOBALS } from "./engine-modules.mjs";
import { inFolderOrder } from "./order.mjs";
import { bundleOrFail, FORMATS, publish } from "./output.mjs";

const LINE_LENGTH = 500;

/**
 * Writes the library as an ES module and as CommonJS.
 * @returns {Promise<void>}
 */
export async function buildLibrary() {
  const input = { transform: { inject: MISSING_GLOBALS }, plugins: [inFolderOrder("api")] };
  for (const [format, extension] of FORMATS) {
    const { script, imports } = await bundleOrFail("web/api/index.ts", { format }, input);
    if (imports.length > 0)
      throw new Failure(`Browsers cannot import "${imports[0]}". Load it only where it is needed.`);
    publish(join(DIST, `index.${extension}`), inShortLines(format === "esm" ? withPureInitialisers(script) : script));
  }
}

/**
 * Above an uncaught error, Node prints the whole line that threw it. A line may end after any comma or semicolon.
 * @param {string} script
 * @returns {string}
 */
function inShortLines(script) {
  const starts = [0];
  parse(script, {
    ecmaVersion: "latest",
    sourceType: "module",
    onToken({ type, end }) {
      if (/^[,;]$/.test(type.label) && end > starts[starts.length - 1] + LINE_LENGTH) starts.push(end);
    },
  });
  return starts.map((start, line) => script.slice(start, starts[line + 1])).join("\n");
}

/**
 * Importing the library starts nothing, so a user's bundler may drop any variable that it does not need. In one file it
 * cannot tell that of a call, such as the one that loads a CommonJS dependency, unless the call is annotated as pure.
 * @param {string} script
 * @returns {string}
 */
function withPureInitialisers(script) {
  return parse(script, { ecmaVersion: "latest", sourceType: "module" })
    .body.flatMap((statement) => (statement.type === "VariableDeclaration" ? statement.declarations : []))
    .flatMap(({ init }) => (init && mayHaveEffects(init) ? init : []))
    .reduceRight(
      (text, { start, end }) =>
        `${text.slice(0, start)}/*@__PURE__*/(()=>(${text.slice(start, end)}))()${text.slice(end)}`,
      script,
    );
}

/**
 * @param {unknown} node A part of a syntax tree.
 * @returns {boolean} Whether evaluating it may run code, as far as a bundler can see.
 */
function mayHaveEffects(node) {
  if (typeof node !== "object" || node === null) return false;
  const type = "type" in node ? String(node.type) : "";
  return (
    !type.includes("Function") &&
    (/^(Call|New|Member|Spread|Template)/.test(type) || Object.values(node).some(mayHaveEffects))
  );
}
