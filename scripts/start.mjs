/** `npm start`: builds everything and serves the page to this machine, on `--port` or the first free port from 8000. */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { BUILD_OPTIONS, buildProject } from "./build/project.mjs";
import { command, Failure, say } from "./support/command.mjs";
import { DIST } from "./support/paths.mjs";

await command(async () => {
  const { values } = parseArgs({ options: { ...BUILD_OPTIONS, port: { type: "string" } } });
  await buildProject(values);
  const esbuild = await import("esbuild");
  const server = await esbuild.context({ logLevel: "silent" });
  try {
    const chosen = values.port === undefined ? {} : { port: Number(values.port) };
    const { port } = await server.serve({ servedir: join(DIST, "site"), host: "127.0.0.1", ...chosen });
    say(`The page is at http://127.0.0.1:${port}/ (Ctrl+C stops the server)`);
  } catch (cause) {
    await server.dispose();
    throw new Failure(`Cannot serve the page (${String(cause)}). Choose a free port: "npm start -- --port 8123".`);
  }
});
