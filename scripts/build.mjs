/** `npm run build`: fills `dist/`. */
import { parseArgs } from "node:util";
import { BUILD_OPTIONS, buildProject } from "./build/project.mjs";
import { command } from "./support/command.mjs";

await command(() => buildProject(parseArgs({ options: BUILD_OPTIONS }).values));
