/** `npm test`: builds and runs every test. Given parts of file names, it runs only the Vitest files that match. */
import { parseArgs } from "node:util";
import { BUILD_OPTIONS, buildProject } from "./build/project.mjs";
import { compile, nativeTree, runCTest } from "./build/trees.mjs";
import { setUpBrowser, setUpFirefox } from "./setup/browser.mjs";
import { setUpPython, setUpSvmPredict } from "./setup/peers.mjs";
import { command } from "./support/command.mjs";
import { nodeTool, run } from "./support/programs.mjs";

await command(async () => {
  const { values, positionals: filters } = parseArgs({ options: BUILD_OPTIONS, allowPositionals: true });
  const tree = filters.length === 0 ? await nativeTree() : undefined;
  // Each build has long stretches on one core.
  await Promise.all([buildProject(values), tree && compile(tree, "all").then(() => runCTest(tree))]);
  const browser = await setUpBrowser();
  await run(nodeTool("vitest/vitest.mjs", "run", ...filters), {
    env: {
      ...process.env,
      SOFTMARGIN_BROWSER: browser,
      SOFTMARGIN_FIREFOX: await setUpFirefox(),
      SOFTMARGIN_SVM_PREDICT: await setUpSvmPredict(),
      SOFTMARGIN_PYTHON: await setUpPython(),
    },
    failure: "The TypeScript tests failed.",
  });
});
