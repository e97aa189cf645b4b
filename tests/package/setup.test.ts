/** How the commands install their tools, with a cache of the test's own and no network. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { capture } from "../../scripts/support/programs.mjs";
import { Project } from "./support/project.js";

const SCRIPTS = new URL("../../scripts/", import.meta.url).href;

let project: Project;
beforeEach(() => void (project = new Project()));
afterEach(() => project.remove());

const tool = () => join(project.folder, "cache", "tool-1");

/** Runs some code as the body of a command. */
function runCommand(body: string, env: NodeJS.ProcessEnv = {}) {
  const source = `
    import { mkdirSync, writeFileSync } from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import { setUpCMake } from "${SCRIPTS}setup/cmake.mjs";
    import { installOnce } from "${SCRIPTS}setup/install.mjs";
    import { command } from "${SCRIPTS}support/command.mjs";
    await command(async () => { ${body} });`;
  return capture([process.execPath, "--input-type=module", "--eval", source], {
    env: { SOFTMARGIN_CACHE: join(project.folder, "cache"), ...env },
  });
}

/** Installs a tool that is one file, and does something more before the install is finished. */
function install(file: string, more = "", env: NodeJS.ProcessEnv = {}) {
  const fill = `async (folder) => { mkdirSync(folder); writeFileSync(folder + "/${file}", ""); ${more} }`;
  return runCommand(`await installOnce("tool-1", "the tool", ${fill});`, env);
}

test("an install says what goes where, and happens once", async () => {
  expect((await install("first")).stderr).toBe(`softmargin: Installing the tool into ${tool()}\n`);
  expect(await install("second")).toEqual({ ok: true, stdout: "", stderr: "" });
  expect(existsSync(join(tool(), "second"))).toBe(false);
});

test("an install that was killed starts afresh", async () => {
  expect((await install("half", 'process.kill(process.pid, "SIGKILL");')).ok).toBe(false);
  expect(readdirSync(tool())).toEqual(["half"]);
  expect((await install("whole")).ok).toBe(true);
  expect(readdirSync(tool())).toEqual(["softmargin-receipt.txt", "whole"]);
});

test("of several commands at once, one installs and the others wait", async () => {
  const outcomes = await Promise.all(["a", "b", "c"].map((file) => install(file, "await sleep(500);")));
  expect(outcomes.map(({ ok }) => ok)).toEqual([true, true, true]);
  expect(outcomes.filter(({ stderr }) => stderr.includes("Installing"))).toHaveLength(1);
});

test("a cache that cannot be written names the setting", async () => {
  const { ok, stderr } = await install("any", "", { SOFTMARGIN_CACHE: join(project.write("file", ""), "cache") });
  expect(ok).toBe(false);
  expect(stderr).toMatch(/^softmargin: Cannot install into .* Set SOFTMARGIN_CACHE to a folder you can write to\.\n$/);
});

test("with neither a conda nor CMake, the message gives the command to run", async () => {
  const { ok, stderr } = await runCommand("await setUpCMake();", { PATH: project.folder });
  expect(ok).toBe(false);
  expect(stderr).toMatch(/^softmargin: The build needs CMake.* Install them with ".*install.*"\.\n$/);
});
