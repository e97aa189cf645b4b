/** Finds or installs the Chromium and the Firefox in which the page is tested. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, say } from "../support/command.mjs";
import { capture, findProgram, nodeTool, run } from "../support/programs.mjs";
import { condaEnvironment, programFolders } from "./conda.mjs";
import { FIREFOX_PACKAGES } from "./versions.mjs";

/** The shell is Chromium with no window of its own, which opens pages in much less time. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "microsoft-edge",
];
const USE_YOUR_OWN = "Install Chrome or Chromium yourself and set SOFTMARGIN_BROWSER to its path.";
const USE_YOUR_OWN_FIREFOX = "Install Firefox yourself and set SOFTMARGIN_FIREFOX to its path.";

/**
 * The path of a browser of the Chromium family.
 * @returns {Promise<string>}
 */
export async function setUpBrowser() {
  const browser = chosenBrowser("SOFTMARGIN_BROWSER") ?? (await findBrowser());
  if (browser !== undefined) return browser;
  await (canUseApt() ? installWithApt(["chromium", "chromium-headless-shell"], USE_YOUR_OWN) : installWithPlaywright());
  const installed = await findBrowser();
  if (installed === undefined) throw new Failure(`The installed Chromium does not start. ${USE_YOUR_OWN}`);
  return installed;
}

/**
 * The path of Firefox. conda-forge's needs the system's GTK and ALSA, which an installed Chromium brings along.
 * @returns {Promise<string>}
 */
export async function setUpFirefox() {
  const found = chosenBrowser("SOFTMARGIN_FIREFOX") ?? (await findFirefox());
  if (found !== undefined) return found;
  const prefix = await condaEnvironment(FIREFOX_PACKAGES);
  const fromConda = prefix && (await firstThatStarts(programFolders(prefix).map((folder) => join(folder, "firefox"))));
  if (fromConda) return fromConda;
  if (canUseApt()) await installWithApt(["firefox-esr"], USE_YOUR_OWN_FIREFOX);
  const installed = await findFirefox();
  if (installed === undefined) throw new Failure(`No Firefox could be found or installed. ${USE_YOUR_OWN_FIREFOX}`);
  return installed;
}

/**
 * @param {string} variable
 * @returns {string | undefined}
 */
function chosenBrowser(variable) {
  const setting = process.env[variable];
  if (!setting) return undefined;
  const path = findProgram(setting);
  if (path === undefined) throw new Failure(`${variable} is "${setting}", which is no program. Unset it.`);
  return path;
}

/** @returns {Promise<string | undefined>} */
async function findBrowser() {
  return firstThatStarts([...NAMES, ...usualPlaces(), await playwrightPlace()]);
}

/** @returns {Promise<string | undefined>} */
function findFirefox() {
  const places = ["/Applications/Firefox.app/Contents/MacOS/firefox", ...windowsPlaces("Mozilla Firefox/firefox.exe")];
  return firstThatStarts(["firefox", "firefox-esr", ...places]);
}

/**
 * @param {string[]} names
 * @returns {Promise<string | undefined>}
 */
async function firstThatStarts(names) {
  for (const name of names) {
    const path = findProgram(name);
    // Ubuntu has stubs that only advertise a snap. On Windows, asking for the version opens a window.
    if (path && (process.platform === "win32" || (await capture([path, "--version"])).ok)) return path;
  }
  return undefined;
}

/**
 * @param {string} program Its path inside a folder of programs.
 * @returns {string[]}
 */
function windowsPlaces(program) {
  const roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].flatMap((name) => process.env[name] ?? []);
  return roots.map((root) => join(root, program));
}

/** @returns {string[]} */
function usualPlaces() {
  if (process.platform === "darwin") {
    return ["Google Chrome", "Chromium", "Microsoft Edge"].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    );
  }
  if (process.platform === "win32") {
    return ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].flatMap(windowsPlaces);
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

/**
 * @param {string[]} packages
 * @param {string} advice What to do if that fails.
 * @returns {Promise<void>}
 */
async function installWithApt(packages, advice) {
  const names = packages.join(" and ");
  say(`Installing Debian's ${names} into /usr, with apt-get`);
  const setting = {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    failure: `apt-get could not install ${names}. ${advice}`,
  };
  const apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"];
  await capture(["dpkg", "--configure", "--pending"], setting); // apt-get refuses to run after an interrupted install.
  await run([...apt, "update"], setting);
  await run([...apt, "install", "--yes", "--no-install-recommends", ...packages], setting);
}

/** @returns {Promise<void>} */
async function installWithPlaywright() {
  say(`Installing Playwright's Chromium as ${await playwrightPlace()}`);
  await run(nodeTool("playwright-core/cli.js", "install", "--no-shell", "chromium"), {
    failure: `Playwright could not download Chromium. ${USE_YOUR_OWN}`,
  });
}
