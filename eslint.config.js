import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import jsdoc from "eslint-plugin-jsdoc";
import ts from "typescript-eslint";

const UNUSED_NAMES = ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }];

/** What needs a doc comment: every export but that of a mere name, which has its comment where it is declared. */
const EXPORTS = ["ExportNamedDeclaration[declaration]", "ExportDefaultDeclaration[declaration.type!=Identifier]"];

/** The folders of `web/`. Each may use only those before it. */
const LAYERS = ["core", "formats", "engine", "worker", "api", "selection", "plot", "element", "widget", "site"];

const layering = LAYERS.map((layer, place) => ({
  files: [`web/${layer}/**/*.ts`],
  // The package's entry point gathers the exports of every layer.
  ignores: ["web/api/index.ts"],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          { regex: "^softmargin$", message: "Import the source, not the built package." },
          ...LAYERS.slice(place + 1).map((later) => ({
            regex: `^(\\./)?(\\.\\./)+(web/)?${later}/`,
            message: `web/${layer} may use only the layers before it: ${LAYERS.join(", ")}.`,
          })),
        ],
      },
    ],
  },
}));

export default defineConfig(
  globalIgnores(["build/", "dist/"]),
  js.configs.recommended,
  ts.configs.strict,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      // TypeScript checks names, and knows the globals of each platform.
      "no-undef": "off",
      "@typescript-eslint/no-unused-vars": UNUSED_NAMES,
    },
  },
  {
    files: ["web/**/*.ts", "scripts/**/*.mjs"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/no-unused-vars": UNUSED_NAMES,
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["web/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["web/**/*.ts", "scripts/**/*.mjs"],
    plugins: { jsdoc },
    rules: {
      "jsdoc/require-jsdoc": [
        "error",
        { contexts: EXPORTS, require: { FunctionDeclaration: false }, enableFixer: false },
      ],
      "jsdoc/no-blank-blocks": "error",
    },
  },
  layering,
  {
    // A wrong assertion in a test fails that test, which is all that a check would do.
    files: ["tests/**/*.ts"],
    rules: { "@typescript-eslint/no-non-null-assertion": "off" },
  },
);
