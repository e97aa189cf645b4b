/** `npm run bench`: builds the package and measures it, in a process that the build has left no garbage in. */
import { join } from "node:path";
import { buildProject } from "./build/project.mjs";
import { command } from "./support/command.mjs";
import { ROOT } from "./support/paths.mjs";
import { run } from "./support/programs.mjs";

await command(async () => {
  const words = process.argv.slice(2);
  await buildProject({ "skip-wasm": words.includes("--skip-wasm") });
  await run([process.execPath, join(ROOT, "tests", "bench", "main.mjs"), ...words.filter((w) => w !== "--skip-wasm")], {
    failure: "The benchmark did not pass.",
  });
});
