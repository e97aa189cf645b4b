/** Decides where a call runs. Workers are shared by all calls, and started only when one needs them. */
import { findThreadSupport, type ThreadSupport } from "../platform/threads.js";
import { estimateWork } from "./estimates.js";
import { type Executor, LocalExecutor } from "./executor.js";
import type { Workload } from "./protocol.js";
import { WorkerExecutor } from "./worker-executor.js";

/** This much work, in the units of `estimateWork`, takes about as long as starting a worker does. */
const MIN_WORK_FOR_A_WORKER = 3e7;

/** This much work repays the start of one more worker, and its copy of the rows. */
const WORK_PER_WORKER = 4e8;

/** What a task costs however small it is. */
const WORK_PER_TASK = 1e5;

/** "auto" starts at most this many workers for a call, and their copies of X and of its Nyström features hold at most this many values together. */
const MAX_AUTO_WORKERS = 8;
const MAX_COPIED_VALUES = 1e8;

/** More workers than this would exhaust memory or the browser's allowance, and gain nothing. */
const MAX_WORKERS = 64;

const workers = new Set<WorkerExecutor>();
let local: LocalExecutor | undefined;
let hasAnyWorkerStarted = false;
let hasAnyStartFailed = false;

/** The executor of the calling thread. */
export function localExecutor(): Executor {
  return (local ??= new LocalExecutor());
}

/**
 * The executors that a call should use: one or more. The caller must reserve its sessions on them at once, so that calls
 * which arrive together see each other's load.
 */
export function chooseExecutors(workload: Workload, taskCount: number, wanted: number | "auto"): Executor[] {
  const work = estimateWork(workload) + WORK_PER_TASK * taskCount;
  const prefersLocal =
    wanted === 0 || workload.settings.kernel === "callback" || (wanted === "auto" && work < MIN_WORK_FOR_A_WORKER);
  // If workers have only ever failed to start, a policy forbids them, and the browser would log every further attempt.
  const threads = prefersLocal || (hasAnyStartFailed && !hasAnyWorkerStarted) ? undefined : findThreadSupport();
  if (!threads) return [localExecutor()];

  const { rows, data } = workload.set.X;
  const copiesAllowed = MAX_COPIED_VALUES / (data.length + (rows * (workload.settings.rank ?? 0)) / 2);
  const worthwhile = Math.min(threads.cores, MAX_AUTO_WORKERS, work / WORK_PER_WORKER, copiesAllowed);
  const count = wanted === "auto" ? Math.max(Math.floor(worthwhile), 1) : wanted;
  const chosen = leastBusyWorkers(threads, Math.min(count, taskCount, MAX_WORKERS));
  return chosen.length > 0 ? chosen : [localExecutor()];
}

/** Takes idle workers first, then new ones while there are cores for them, then those with the fewest sessions. */
function leastBusyWorkers(threads: ThreadSupport, count: number): Executor[] {
  const idle = [...workers].filter((worker) => worker.load === 0).length;
  const room = Math.max(count, Math.min(threads.cores, MAX_AUTO_WORKERS)) - workers.size;
  for (let missing = Math.min(count - idle, room); missing > 0; missing--) startWorker(threads);
  return [...workers].sort((a, b) => a.load - b.load).slice(0, count);
}

function startWorker(threads: ThreadSupport): void {
  try {
    const worker: WorkerExecutor = new WorkerExecutor(threads, (hasDied) => {
      // Other workers may have died with this one, unnoticed so far. So they get no more calls, and end when idle.
      if (workers.delete(worker) && hasDied) workers.clear();
    });
    workers.add(worker);
    void worker.started.then((hasStarted) => (hasStarted ? (hasAnyWorkerStarted = true) : (hasAnyStartFailed = true)));
  } catch {
    hasAnyStartFailed = true;
  }
}
