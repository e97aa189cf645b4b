import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import jsdoc from "eslint-plugin-jsdoc";
import ts from "typescript-eslint";
import { webLayering } from "./scripts/lint/layers.mjs";

const UNUSED_NAMES = ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }];

/** What needs a doc comment: every export but those that pass on a name, which has its comment where it is declared. */
const EXPORTS = ["ExportNamedDeclaration[source=null]", "ExportDefaultDeclaration[declaration.type!=Identifier]"];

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
    plugins: { softmargin: { rules: { layering: webLayering } } },
    rules: {
      "softmargin/layering": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["web/**/*.ts", "scripts/**/*.mjs"],
    plugins: { jsdoc },
    rules: {
      "jsdoc/require-jsdoc": [
        "error",
        { contexts: EXPORTS, require: { FunctionDeclaration: false }, enableFixer: false },
      ],
      "jsdoc/require-description": ["error", { contexts: EXPORTS }],
      "jsdoc/no-blank-blocks": "error",
    },
  },
  {
    // A wrong assertion in a test fails that test, which is all that a check would do.
    files: ["tests/**/*.ts"],
    rules: { "@typescript-eslint/no-non-null-assertion": "off" },
  },
);
