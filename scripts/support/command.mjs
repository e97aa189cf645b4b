/** What all the npm commands share: how they speak and how they fail. */

/** A failure that the user can act on. Its message ends with the one thing to do, and needs no stack trace. */
export class Failure extends Error {}

/**
 * Tells the user what is happening.
 * @param {string} message
 * @returns {void}
 */
export function say(message) {
  console.error(`softmargin: ${message}`);
}

/**
 * Runs the body of a command, and turns a `Failure` or a mistyped option into a message and an exit code.
 * @param {() => Promise<void> | void} body
 * @returns {Promise<void>}
 */
export async function command(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (!(error instanceof Failure) && !errorCode(error).startsWith("ERR_PARSE_ARGS")) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}

/**
 * The `code` of one of Node's errors, such as "EEXIST"; empty for anything else.
 * @param {unknown} error
 * @returns {string}
 */
export function errorCode(error) {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}
