/** Where things are, in the clone and in the user's cache. */
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The root of the clone. */
export const ROOT = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** The built package and site. */
export const DIST = join(ROOT, "dist");

/** The CMake build tree of the WASM engine. */
export const WASM_BUILD = join(ROOT, "build", "wasm");

/** The CMake build tree of the native tests. */
export const NATIVE_BUILD = join(ROOT, "build", "native");

/** The folder for installed tools, which all clones share. */
export const CACHE = resolve(process.env.SOFTMARGIN_CACHE || join(userCache(), "softmargin"));

/** @returns {string} */
function userCache() {
  if (process.platform === "win32") return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  return process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
}
