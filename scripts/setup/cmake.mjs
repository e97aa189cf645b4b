/** Finds or installs CMake, a build tool for it to drive, and the C++ libraries. */
import { join } from "node:path";
import { Failure } from "../support/command.mjs";
import { findProgram } from "../support/programs.mjs";
import { condaEnvironment, condaProgram, libraryRoot } from "./conda.mjs";
import { BUILD_PACKAGES } from "./versions.mjs";

/**
 * @typedef {object} CMake
 * @property {string} cmake
 * @property {string} ctest
 * @property {string[]} options What to configure with: the generator, and where the libraries are.
 */

/**
 * The pinned tools and libraries from conda-forge; else the user's own tools, with which CMake finds or fetches the
 * libraries itself.
 * @returns {Promise<CMake>}
 */
export async function setUpCMake() {
  const prefix = await condaEnvironment(BUILD_PACKAGES);
  return prefix === undefined ? fromPath() : fromConda(prefix);
}

/**
 * @param {string} prefix
 * @returns {CMake}
 */
function fromConda(prefix) {
  return {
    cmake: condaProgram(prefix, "cmake"),
    ctest: condaProgram(prefix, "ctest"),
    options: [
      "-GNinja",
      `-DCMAKE_MAKE_PROGRAM=${condaProgram(prefix, "ninja")}`,
      `-DEigen3_DIR=${join(libraryRoot(prefix), "share", "eigen3", "cmake")}`,
      // Not Catch2_DIR, which the WASM tree would report as unused.
      `-DCMAKE_PREFIX_PATH=${join(libraryRoot(prefix), "lib", "cmake", "Catch2")}`,
    ],
  };
}

/** @returns {CMake} */
function fromPath() {
  const [cmake, ctest, ninja, make] = ["cmake", "ctest", "ninja", "make"].map((name) => findProgram(name));
  if (!cmake || !ctest || !(ninja ?? make)) {
    throw new Failure(`The build needs CMake, and Ninja or Make. Install them with "${installCommand()}".`);
  }
  return { cmake, ctest, options: [ninja ? "-GNinja" : "-GUnix Makefiles"] };
}

/** @returns {string} */
function installCommand() {
  if (process.platform === "win32") return "winget install Kitware.CMake Ninja-build.Ninja";
  if (process.platform === "darwin") return "brew install cmake ninja";
  return `sudo ${findProgram("dnf") ? "dnf" : "apt"} install cmake ninja-build`;
}
