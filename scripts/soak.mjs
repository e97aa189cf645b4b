/** `npm run soak`: builds, then runs the tests that are too long for `npm test` or need the network, or those named. */
import { parseArgs } from "node:util";
import { BUILD_OPTIONS, buildProject } from "./build/project.mjs";
import { setUpBrowser } from "./setup/browser.mjs";
import { command } from "./support/command.mjs";
import { nodeTool, run } from "./support/programs.mjs";

await command(async () => {
  const { values, positionals: filters } = parseArgs({ options: BUILD_OPTIONS, allowPositionals: true });
  await buildProject(values);
  await run(nodeTool("vitest/vitest.mjs", "run", "--config", "tests/soak/vitest.config.js", ...filters), {
    env: { ...process.env, SOFTMARGIN_BROWSER: await setUpBrowser() },
    failure: "The soak failed.",
  });
});
