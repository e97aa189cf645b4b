/** Finding and running other programs, alike on every system. */
import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { Failure } from "./command.mjs";
import { ROOT } from "./paths.mjs";

const WINDOWS = process.platform === "win32";

/** @typedef {{ env?: NodeJS.ProcessEnv, cwd?: string, timeout?: number }} Setting */
/** @typedef {{ ok: boolean, stdout: string, stderr: string }} Outcome */

/**
 * The path of a program, given by name or by its whole path.
 * @param {string} name
 * @param {string[]} [folders] By default, those of PATH.
 * @returns {string | undefined}
 */
export function findProgram(name, folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean)) {
  const stems = isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name));
  const endings = WINDOWS && !/\.(exe|bat|cmd)$/i.test(name) ? [".exe", ".bat", ".cmd"] : [""];
  return stems.flatMap((stem) => endings.map((ending) => stem + ending)).find(isProgram);
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function isProgram(path) {
  try {
    const file = statSync(path);
    return file.isFile() && (WINDOWS || (file.mode & 0o111) !== 0);
  } catch {
    return false; // PATH may name folders that are gone or unreadable.
  }
}

/**
 * An environment whose PATH starts with the given folders.
 * @param {string[]} folders
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {NodeJS.ProcessEnv}
 */
export function withPath(folders, env = process.env) {
  const key = Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  return { ...env, [key]: [...folders, env[key]].filter(Boolean).join(delimiter) };
}

/**
 * Runs a program in the user's terminal.
 * @param {string[]} words The program and its arguments.
 * @param {Setting & { failure: string, output?: "stderr" }} setting `failure` is what to tell the user if it does not
 *   succeed. With `output`, all that it prints goes there.
 * @returns {Promise<void>}
 */
export async function run(words, { failure, output, ...setting }) {
  const { ok, stderr } = await execute(words, setting, output ? process.stderr.fd : "inherit");
  if (!ok) throw new Failure(stderr + failure);
}

/**
 * Runs a program silently. One that cannot start is simply not `ok`.
 * @param {string[]} words The program and its arguments.
 * @param {Setting} [setting]
 * @returns {Promise<Outcome>}
 */
export function capture(words, setting = {}) {
  return execute(words, setting, "pipe");
}

/**
 * @param {string[]} words
 * @param {Setting} setting
 * @param {"inherit" | "pipe" | number} output
 * @returns {Promise<Outcome>}
 */
function execute(words, setting, output) {
  // Only a shell can start a batch file, and then the quoting falls to us.
  const shell = WINDOWS && /\.(bat|cmd)$/i.test(words[0]);
  const [program, ...args] = shell ? [words.map((word) => `"${word}"`).join(" ")] : words;
  const child = spawn(program, args, { cwd: ROOT, ...setting, shell, stdio: ["ignore", output, output] });
  const text = { stdout: "", stderr: "" };
  child.stdout?.setEncoding("utf8").on("data", (chunk) => (text.stdout += String(chunk)));
  child.stderr?.setEncoding("utf8").on("data", (chunk) => (text.stderr += String(chunk)));
  return new Promise((resolve) => {
    child.on("error", (error) => resolve({ ok: false, stdout: "", stderr: `${error.message}. ` }));
    child.on("close", (code) => resolve({ ok: code === 0, ...text }));
  });
}

/**
 * The command that runs a script of an npm dependency with this Node.
 * @param {string} script Its path inside `node_modules`.
 * @param {string[]} args
 * @returns {string[]}
 */
export function nodeTool(script, ...args) {
  return [process.execPath, join(ROOT, "node_modules", script), ...args];
}
