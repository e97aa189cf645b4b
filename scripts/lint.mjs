/** `npm run lint`: runs the named checks, or all of them. With `--fix`, those that can mend what they find do so. */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { clangFormat, clangTidy } from "./lint/cpp.mjs";
import { checkCppLayering } from "./lint/layers.mjs";
import { actionlint } from "./lint/workflows.mjs";
import { setUpDependencies } from "./setup/dependencies.mjs";
import { command, Failure, say } from "./support/command.mjs";
import { ROOT } from "./support/paths.mjs";
import { nodeTool, run } from "./support/programs.mjs";

/** @type {Record<string, (fix: boolean) => Promise<void> | void>} */
const CHECKS = {
  actionlint,
  "clang-format": clangFormat,
  "clang-tidy": clangTidy,
  "cpp-layers": () => checkCppLayering(join(ROOT, "cpp")),
  eslint: (fix) =>
    run(nodeTool("eslint/bin/eslint.js", ".", "--max-warnings=0", ...(fix ? ["--fix"] : [])), {
      failure: "ESLint found faults.",
    }),
  prettier: (fix) =>
    run(nodeTool("prettier/bin/prettier.cjs", ".", "--log-level=warn", fix ? "--write" : "--check"), {
      failure: 'Some files are not formatted. Run "npm run lint -- prettier --fix".',
    }),
  tsc: async () => {
    for (const project of [".", "web/cli", "scripts"]) {
      await run(nodeTool("typescript/bin/tsc", "--project", project), { failure: "tsc found type errors." });
    }
  },
};

/** These run beside the other checks, which take about as long. They mend the same files, and so take turns. */
const SECOND_QUEUE = ["eslint", "prettier"];

await command(async () => {
  const { values, positionals } = parseArgs({ options: { fix: { type: "boolean" } }, allowPositionals: true });
  const names = positionals.length > 0 ? positionals : Object.keys(CHECKS);
  const unknown = names.find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown) throw new Failure(`There is no check "${unknown}". Choose from ${Object.keys(CHECKS).join(", ")}.`);
  await setUpDependencies();
  const runInTurn = async (/** @type {string[]} */ queue) => {
    for (const name of queue) {
      say(`Checking with ${name}`);
      // Each check is a command of its own, so that one run reports the faults of all.
      await command(() => CHECKS[name](values.fix ?? false));
    }
  };
  await Promise.all(
    [false, true].map((isSecond) => runInTurn(names.filter((name) => SECOND_QUEUE.includes(name) === isSecond))),
  );
});
