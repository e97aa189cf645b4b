/** Lit's templates, without the indentation that makes them readable. */
import { readFileSync } from "node:fs";
import ts from "typescript";

/**
 * A minifier must leave a template literal as it is. In HTML a line break and the spaces round it are as one space.
 * @type {import("esbuild").Plugin}
 */
export const compactTemplates = {
  name: "compact-templates",
  setup(build) {
    build.onLoad({ filter: /[\\/]web[\\/]element[\\/].*\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      return source.includes("html`") ? { contents: compacted(source), loader: "ts" } : undefined;
    });
  },
};

/**
 * @param {string} source
 * @returns {string}
 */
function compacted(source) {
  const file = ts.createSourceFile("view.ts", source, ts.ScriptTarget.Latest, true);
  let [result, done] = ["", 0];
  const visit = (/** @type {ts.Node} */ node) => {
    if (ts.isTemplateLiteralToken(node) && isMarkup(node)) {
      const markup = node.getText().replace(/\s*\n\s*(\/?>)/g, "$1");
      result += source.slice(done, node.getStart()) + markup.replace(/\s*\n\s*/g, " ");
      done = node.getEnd();
    }
    node.forEachChild(visit);
  };
  visit(file);
  return result + source.slice(done);
}

/**
 * @param {ts.Node} piece A stretch of text in a template literal.
 * @returns {boolean}
 */
function isMarkup(piece) {
  const literal = ts.isNoSubstitutionTemplateLiteral(piece) ? piece : ts.findAncestor(piece, ts.isTemplateExpression);
  return (
    literal !== undefined && ts.isTaggedTemplateExpression(literal.parent) && literal.parent.tag.getText() === "html"
  );
}
