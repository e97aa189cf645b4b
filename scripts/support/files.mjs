/** Writing files that another process may be reading. */
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/**
 * Writes a file so that a reader sees all of the old contents or all of the new.
 * @param {string} path
 * @param {string | Uint8Array} contents
 * @returns {void}
 */
export function writeAtomically(path, contents) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, path);
}
