/** Finds or installs the native C++ compiler, which only the tests and the benchmark need. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure } from "../support/command.mjs";
import { capture, findProgram } from "../support/programs.mjs";
import { condaEnvironment, condaProgram } from "./conda.mjs";
import { COMPILER_PACKAGES } from "./versions.mjs";

const PROBE = "#include <bit>\n#include <span>\nint main() { return std::bit_cast<int>(0.0f); }\n";

/**
 * The path of a compiler that has C++20 and the sanitizers.
 * @returns {Promise<string>}
 */
export async function setUpCompiler() {
  for (const name of [process.env.CXX, "c++", "g++", "clang++"]) {
    const compiler = name && findProgram(name);
    if (compiler && (await isCapable(compiler))) return compiler;
  }
  // Elsewhere, conda-forge's compilers need the system's own developer tools, which bring a compiler anyway.
  const prefix = process.platform === "linux" ? await condaEnvironment(COMPILER_PACKAGES) : undefined;
  if (prefix === undefined) throw new Failure(`No compiler on PATH has C++20, ASan and UBSan. ${advice()}`);
  return condaProgram(prefix, "g++");
}

/**
 * @param {string} compiler
 * @returns {Promise<boolean>}
 */
async function isCapable(compiler) {
  const cwd = mkdtempSync(join(tmpdir(), "softmargin-"));
  try {
    writeFileSync(join(cwd, "probe.cpp"), PROBE);
    return (await capture([compiler, "-std=c++20", "-fsanitize=address,undefined", "probe.cpp"], { cwd })).ok;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** @returns {string} */
function advice() {
  if (process.platform === "win32") return "Run the command in a Visual Studio developer prompt that has Clang.";
  if (process.platform === "darwin") return 'Run "xcode-select --install".';
  return "Install g++ 12 or later.";
}
