/** Finds or installs the Chromium in which the page is tested. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, say } from "../support/command.mjs";
import { capture, findProgram, nodeTool, run } from "../support/programs.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"];
const USE_YOUR_OWN = "Install Chrome or Chromium yourself and set SOFTMARGIN_BROWSER to its path.";

/**
 * The path of a browser of the Chromium family.
 * @returns {Promise<string>}
 */
export async function setUpBrowser() {
  const browser = chosenBrowser() ?? (await findBrowser());
  if (browser !== undefined) return browser;
  await (canUseApt() ? installWithApt() : installWithPlaywright());
  const installed = await findBrowser();
  if (installed === undefined) throw new Failure(`The installed Chromium does not start. ${USE_YOUR_OWN}`);
  return installed;
}

/** @returns {string | undefined} */
function chosenBrowser() {
  const setting = process.env.SOFTMARGIN_BROWSER;
  if (!setting) return undefined;
  const path = findProgram(setting);
  if (path === undefined) throw new Failure(`SOFTMARGIN_BROWSER is "${setting}", which is no program. Unset it.`);
  return path;
}

/** @returns {Promise<string | undefined>} */
async function findBrowser() {
  for (const name of [...NAMES, ...usualPlaces(), await playwrightPlace()]) {
    const path = findProgram(name);
    // Ubuntu has a stub that only advertises a snap. On Windows, asking for the version opens a window.
    if (path && (process.platform === "win32" || (await capture([path, "--version"])).ok)) return path;
  }
  return undefined;
}

/** @returns {string[]} */
function usualPlaces() {
  if (process.platform === "darwin") {
    return ["Google Chrome", "Chromium", "Microsoft Edge"].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    );
  }
  if (process.platform === "win32") {
    const programs = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];
    const roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].flatMap((name) => process.env[name] ?? []);
    return programs.flatMap((program) => roots.map((root) => join(root, program)));
  }
  return ["/usr/bin/chromium", "/opt/google/chrome/chrome", "/snap/bin/chromium"];
}

/** @returns {Promise<string>} Where Playwright keeps its own Chromium, if it has one. */
async function playwrightPlace() {
  const { chromium } = await import("playwright-core");
  return chromium.executablePath();
}

/**
 * Root on Debian is a container or a CI machine, which lacks the libraries that Playwright's download needs.
 * @returns {boolean}
 */
function canUseApt() {
  const release = "/etc/os-release";
  return process.getuid?.() === 0 && existsSync(release) && /^ID="?debian/m.test(readFileSync(release, "utf8"));
}

/** @returns {Promise<void>} */
async function installWithApt() {
  say("Installing Debian's chromium package into /usr, with apt-get");
  const setting = {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    failure: `apt-get could not install Chromium. ${USE_YOUR_OWN}`,
  };
  const apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"];
  await capture(["dpkg", "--configure", "--pending"], setting); // apt-get refuses to run after an interrupted install.
  await run([...apt, "update"], setting);
  await run([...apt, "install", "--yes", "--no-install-recommends", "chromium"], setting);
}

/** @returns {Promise<void>} */
async function installWithPlaywright() {
  say(`Installing Playwright's Chromium as ${await playwrightPlace()}`);
  await run(nodeTool("playwright-core/cli.js", "install", "--no-shell", "chromium"), {
    failure: `Playwright could not download Chromium. ${USE_YOUR_OWN}`,
  });
}
