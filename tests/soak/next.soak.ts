/** A real Next.js app, whose server and browser both import every entry. It is installed from the registry. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { useBrowser } from "../browser/support/browser.js";
import { FITTED, OUTCOME, PAGE, visit } from "../package/support/app.js";
import { useInstalledPackage } from "../package/support/project.js";

const project = useInstalledPackage(900_000);
const openTab = useBrowser();
const next = join(project.folder, "node_modules", "next", "dist", "bin", "next");

beforeAll(async () => {
  vi.stubEnv("NEXT_TELEMETRY_DISABLED", "1");
  vi.stubEnv("NODE_ENV", "production");
  await project.npm("install", "next@16.5.3", "react@19.3.1", "react-dom@19.3.1");
  project.write(
    "app/layout.js",
    `export default function Layout({ children }) {
      return <html lang="en"><head><link rel="icon" href="data:," /></head><body>{children}</body></html>;
    }`,
  );
  project.write(
    "app/page.js",
    `import { train } from "softmargin";
    import "softmargin/element";
    import "softmargin/widget";
    import Client from "./client.js";
    export const dynamic = "force-dynamic";
    export default async function Page() {
      const model = await train([[0], [2]], [0, 1], { kernel: "linear", workers: 1 });
      return <><p id="server">{model.solution.bias}</p><Client /></>;
    }`,
  );
  project.write(
    "app/client.js",
    `"use client";
    import { useEffect } from "react";
    import { train } from "softmargin";
    import "softmargin/element";
    ${PAGE}
    export default function Client() {
      useEffect(() => report(async () => ({ page: await fit(train), figure: await drawn() })), []);
      return <svm-figure id="rendered" dataset="moons" c="10" />;
    }`,
  );
});

test.each(["--turbopack", "--webpack"])("next build %s gives an app that trains on both sides", async (bundler) => {
  expect(await project.run(process.execPath, next, "build", bundler)).toContain("Compiled successfully");
  const server = spawn(process.execPath, [next, "start", "--hostname=127.0.0.1", "--port=0"], { cwd: project.folder });
  onTestFinished(async () => void (server.kill() && (await once(server, "exit"))));
  let printed = "";
  server.stdout.on("data", (chunk) => (printed += chunk));
  await vi.waitUntil(() => printed.includes("Ready"), { timeout: 120_000 });

  const page = await openTab();
  expect(await visit(page, /http:\/\/127\.0\.0\.1:\d+/.exec(printed)![0])).toEqual({
    outcome: { page: FITTED, figure: OUTCOME.figure },
    logged: [],
  });
  expect(await page.innerText("#server")).toBe("-1");
  await page.waitForFunction('document.querySelector("#rendered").model?.options.C === 10');
});
