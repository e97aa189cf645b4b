import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { DIST, ROOT } from "../../scripts/support/paths.mjs";

test("the notices beside the site name every npm package that the source reaches", async () => {
  const sources = readdirSync(join(ROOT, "web"), { recursive: true, encoding: "utf8" });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: sources.filter((name) => /(?<!\.d)\.ts$/.test(name)).map((name) => join(ROOT, "web", name)),
    external: ["virtual:*", "worker-source:*", "css-text:*", "node:*"],
    loader: { ".woff2": "empty", ".woff": "empty", ".ttf": "empty" },
    bundle: true,
    splitting: true,
    format: "esm",
    outdir: "unused",
    write: false,
    metafile: true,
  });
  const packageOf = (path: string) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [];
  const bundled = new Set(Object.keys(metafile.inputs).flatMap(packageOf));
  const named = readFileSync(join(DIST, "site", "NOTICES.txt"), "utf8").split(/[\s,]+/);

  expect(bundled).toContain("papaparse");
  expect([...bundled].filter((name) => !named.includes(name))).toEqual([]);
});
