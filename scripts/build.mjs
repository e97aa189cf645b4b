/** `npm run build`: fills `dist/`. With `--skip-wasm` it bundles the engine as it was last compiled. */
import { buildDist } from "./build/dist.mjs";
import { command } from "./support/command.mjs";

await command(buildDist);
