/** Installing into the user's cache: once, by one process at a time, and afresh after an interruption. */
import { accessSync, constants, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, say } from "../support/command.mjs";
import { withLock } from "../support/lock.mjs";
import { CACHE } from "../support/paths.mjs";

/** The advice after a download has failed. */
export const TRY_AGAIN = "Check the network connection and run the command again.";

/**
 * The folder of a finished install.
 * @param {string} name
 * @returns {string | undefined}
 */
export function installed(name) {
  return existsSync(receipt(name)) ? join(CACHE, name) : undefined;
}

/**
 * Fills a folder of the cache, unless that has been done. Tools record their own path, so it is filled in place and
 * counts only once a receipt is in it.
 * @param {string} name The folder's name, which must change whenever its contents should.
 * @param {string} what What the user is told is being installed.
 * @param {(folder: string) => Promise<void>} fill Creates the folder and all in it.
 * @returns {Promise<string>} The folder.
 */
export async function installOnce(name, what, fill) {
  const folder = join(CACHE, name);
  if (installed(name)) return folder;
  requireWritableCache();
  await withLock(folder, async () => {
    if (installed(name)) return;
    if (existsSync(folder)) say(`Removing the unfinished install in ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    say(`Installing ${what} into ${folder}`);
    await fill(folder);
    writeFileSync(receipt(name), `${what}\n`);
  });
  return folder;
}

/**
 * @param {string} name
 * @returns {string}
 */
function receipt(name) {
  return join(CACHE, name, "softmargin-receipt.txt");
}

/** @returns {void} */
function requireWritableCache() {
  try {
    mkdirSync(CACHE, { recursive: true });
    accessSync(CACHE, constants.W_OK);
  } catch (cause) {
    throw new Failure(`Cannot install into ${CACHE}. Set SOFTMARGIN_CACHE to a folder you can write to.`, { cause });
  }
}
