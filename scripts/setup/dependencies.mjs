/** Installs the npm dependencies. Until this has run, a script may import nothing but Node's own modules. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, say } from "../support/command.mjs";
import { withLock } from "../support/lock.mjs";
import { ROOT } from "../support/paths.mjs";
import { findProgram, run } from "../support/programs.mjs";
import { TRY_AGAIN } from "./install.mjs";

const OLDEST_NODE = [20, 19];
const MODULES = join(ROOT, "node_modules");

/** @typedef {Partial<Record<string, { version?: string, optional?: boolean }>>} Packages */

/**
 * Makes `node_modules` agree with the lockfile.
 * @returns {Promise<void>}
 */
export async function setUpDependencies() {
  requireRecentNode();
  if (isUpToDate()) return;
  await withLock(join(ROOT, "build", "npm"), async () => {
    if (isUpToDate()) return;
    say(`Installing the npm dependencies into ${MODULES}`);
    await run([findProgram("npm") ?? "npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], {
      failure: `npm could not install the dependencies. ${TRY_AGAIN}`,
    });
  });
}

/** @returns {void} */
function requireRecentNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > OLDEST_NODE[0] || (major === OLDEST_NODE[0] && minor >= OLDEST_NODE[1])) return;
  throw new Failure(`This is Node ${process.versions.node}. Install Node ${OLDEST_NODE.join(".")} or later.`);
}

/**
 * npm writes its record of `node_modules` last, so an interrupted install has none.
 * @returns {boolean}
 */
function isUpToDate() {
  const record = join(MODULES, ".package-lock.json");
  if (!existsSync(record)) return false;
  const present = packagesOf(record);
  return Object.entries(packagesOf(join(ROOT, "package-lock.json"))).every(
    ([path, wanted]) => path === "" || wanted?.optional === true || present[path]?.version === wanted?.version,
  );
}

/**
 * @param {string} lockfile
 * @returns {Packages}
 */
function packagesOf(lockfile) {
  /** @type {unknown} */
  const contents = JSON.parse(readFileSync(lockfile, "utf8"));
  return /** @type {{ packages: Packages }} */ (contents).packages;
}
