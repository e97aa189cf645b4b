/** What a call will cost in time and in memory, as far as the shape of its rows tells. */
import { SvmError } from "../core/errors.js";
import { isConvex } from "../core/kernels.js";
import { isSparse } from "../core/matrix.js";
import { notice } from "../core/messages.js";
import type { TaskKind } from "../engine/bindings.js";
import type { Workload } from "./protocol.js";

/** WebAssembly has 32-bit addresses, and no one array may take more than half of them. */
const [HEAP_BYTES, ARRAY_BYTES] = [4.2e9, 2.1e9];

/** The solver's own arrays: for each of its variables, and for its largest working set. */
const [BYTES_PER_VARIABLE, WORKING_SET_BYTES] = [300, 1.5e8];

/** The work of `estimateWork` that takes about a millisecond. */
const WORK_PER_MS = 1e7;

/** A fit that takes this long is slow enough for a suggestion, which is this rank if it fits. */
const [SLOW_MS, USUAL_RANK] = [120_000, 256];

/** Roughly, the multiplications in the whole kernel matrix, plus an allowance for each of its entries. */
export function estimateWork({ set, settings, effort = 1 }: Workload): number {
  const { rows, data } = set.X;
  return effort * rows * (data.length + 20 * rows) * (settings.probability ? 4 : 1);
}

/** Throws unless a session for these tasks fits in a heap. */
export function checkMemory(workload: Workload, kind: TaskKind): void {
  const rank = largestRank(workload, kind);
  if (rank >= (workload.settings.rank ?? 0)) return;
  const reason = notice("tooLittleMemory", { rank: Math.max(rank, 0) });
  throw new SvmError("OUT_OF_MEMORY", reason, rank > 0 ? { option: "rank" } : {});
}

/** The rank to suggest to a call that has run for `elapsed` milliseconds, if it is clearly slow and could have one. */
export function suggestRank(workload: Workload, kind: TaskKind, elapsed: number): number | undefined {
  const { set, settings } = workload;
  const couldHaveRank = kind !== "leaveOneOut" && !settings.rank && settings.kernel !== "linear" && isConvex(settings);
  // Rows that are easy to separate take far less than the estimate, so it counts only after the first second.
  const isSlow = elapsed > SLOW_MS / 2 || (elapsed > 1000 && estimateWork(workload) > SLOW_MS * WORK_PER_MS);
  if (!couldHaveRank || !isSlow || set.X.rows < 20 * USUAL_RANK) return undefined;
  return Math.min(USUAL_RANK, largestRank(workload, kind)) || undefined;
}

/** It is below 0 if not even the rest of the session fits. The kernel cache is left out, since it fills only as needed. */
function largestRank({ set: { X, targets }, settings }: Workload, kind: TaskKind): number {
  // X is held as it is given and as the kernel lays it out. Folds keep one more copy, and more copies of the variables.
  const extra = kind === "pair" && !settings.probability ? 0 : 1;
  const bytesOfX = X.data.length * (isSparse(X) ? 12 : 8) * (kind === "pair" ? 2 : 3);
  const bytesOfVariables = X.rows * (targets ? 2 : 1) * (BYTES_PER_VARIABLE + 100 * extra);
  const left = HEAP_BYTES - WORKING_SET_BYTES - bytesOfX - bytesOfVariables;
  if (left < 0) return -1;
  // A rank m takes 4 bytes for each of rows × m features, and 12 m² to choose the landmarks.
  return Math.floor((Math.sqrt(X.rows ** 2 + 3 * Math.min(left, ARRAY_BYTES)) - X.rows) / 6);
}
