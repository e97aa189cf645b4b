/** A lock between processes, which a killed holder cannot leave stuck. */
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, say } from "./command.mjs";

const RENEWAL_MS = 2_000;
const EXPIRY_MS = 120_000;

/**
 * Does some work on a folder while no other process does.
 *
 * Each contender puts down a ticket and then looks for others, so two can never both find themselves alone. The ticket
 * of a dead process is ignored, and so is one that is not renewed, as its process id may have been used again.
 * @template Result
 * @param {string} folder
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function withLock(folder, work) {
  const tickets = `${folder}.lock`;
  const ticket = join(tickets, String(process.pid));
  mkdirSync(tickets, { recursive: true });
  for (let attempt = 0; ; attempt++) {
    writeFileSync(ticket, "");
    const rival = readdirSync(tickets).find((name) => Number(name) !== process.pid && isLive(tickets, name));
    if (rival === undefined) break;
    rmSync(ticket);
    if (attempt === 2) say(`Waiting for process ${rival}, which is working in ${folder}`);
    await sleep(100 + 400 * Math.random());
  }
  const renewal = setInterval(() => writeFileSync(ticket, ""), RENEWAL_MS);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    rmSync(ticket, { force: true });
  }
}

/**
 * @param {string} tickets
 * @param {string} name
 * @returns {boolean}
 */
function isLive(tickets, name) {
  const ticket = statSync(join(tickets, name), { throwIfNoEntry: false });
  if (!ticket || Date.now() - ticket.mtimeMs > EXPIRY_MS) return false;
  try {
    return process.kill(Number(name), 0); // Signal 0 only asks whether the process exists.
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
