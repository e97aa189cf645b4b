import type { Progress } from "../api/index.js";
import { grouped } from "../core/wording.js";
import type { Flags } from "./flags.js";

const WIDTH = 20;
const CLEAR_LINE = "\r\x1b[K";

/** Runs a computation under a progress bar, which is drawn only if standard error is a terminal. */
export async function withProgressBar<Result>(
  { quiet }: Flags,
  compute: (onProgress?: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  if (quiet || !stderr.isTTY) return compute();
  let hasSuggested = false;
  try {
    return await compute(({ done, total, iterations, elapsed, suggestedRank }) => {
      if (suggestedRank && !hasSuggested) {
        hasSuggested = true;
        stderr.write(
          `${CLEAR_LINE}This will take minutes. --rank ${suggestedRank} gives an approximation far sooner.\n`,
        );
      }
      const bar = "#".repeat((WIDTH * done) / total).padEnd(WIDTH, "-");
      const line = `[${bar}] ${done}/${total}, ${grouped(iterations)} steps, ${(elapsed / 1000).toFixed(1)} s`;
      // A line that wrapped could not be drawn over.
      stderr.write(CLEAR_LINE + line.slice(0, stderr.columns - 1));
    });
  } finally {
    stderr.write(CLEAR_LINE);
  }
}
