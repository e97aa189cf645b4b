/** npm's `prepare`: builds a clone that is about to be packed, or installed into another project, and has no `dist/`. */
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { command } from "./support/command.mjs";
import { DIST, ROOT } from "./support/paths.mjs";
import { run } from "./support/programs.mjs";

const { npm_command: npmCommand = "", npm_config_local_prefix: project = ROOT } = process.env;

// npm also runs this whenever the clone installs its own dependencies, which is the first step of an install from Git.
const isOwnInstall = realpathSync(project) === ROOT && !["pack", "publish"].includes(npmCommand);

if (!isOwnInstall && !existsSync(join(DIST, "index.js"))) {
  await command(() =>
    // The standard output is npm's, for the name of the tarball or for JSON.
    run([process.execPath, join(ROOT, "scripts", "build.mjs")], { output: "stderr", failure: "The build failed." }),
  );
}
