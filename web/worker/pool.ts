/** Decides where a call runs. Workers are shared by all calls, and started only when one needs them. */
import type { Workload } from "./protocol.js";
import { findPlatform, type Platform } from "./spawn.js";
import { LocalStation, type Station, WorkerStation } from "./station.js";

/** Work, in the units of `estimateWork`, that takes about as long as starting a worker does. */
const TINY_WORK = 3e7;

/** Work that repays one more worker for its start and its copy of the rows. */
const WORK_PER_WORKER = 4e8;

/** "auto" starts at most this many workers for a call, whose copies of X hold at most this many values together. */
const MOST_AUTO_WORKERS = 8;
const MOST_COPIED_VALUES = 1e8;

/** More than this many would exhaust memory or the browser's allowance, and gain nothing. */
const MOST_WORKERS = 64;

const workers = new Set<WorkerStation>();
let local: LocalStation | undefined;
let platformFound: Promise<Platform | undefined> | undefined;
let hasAnyWorkerStarted = false;

/** The calling thread. */
export function localStation(): Station {
  return (local ??= new LocalStation());
}

/**
 * Calls `reserve` with the stations that a call should use: one or more. They are not returned, because their lanes must
 * be reserved before anything else runs, for calls that arrive together to see each other's load.
 */
export async function chooseStations(
  workload: Workload,
  taskCount: number,
  wanted: number | "auto",
  reserve: (stations: readonly Station[]) => void,
): Promise<void> {
  const work = estimateWork(workload, taskCount);
  const staysHere = wanted === 0 || (wanted === "auto" && work < TINY_WORK);
  const platform = staysHere ? undefined : await (platformFound ??= findPlatform());
  let chosen: Station[] = [];
  if (platform) {
    const affordable = MOST_COPIED_VALUES / workload.set.X.data.length;
    const paying = Math.min(platform.cores, MOST_AUTO_WORKERS, work / WORK_PER_WORKER, affordable);
    const count = wanted === "auto" ? Math.max(Math.floor(paying), 1) : wanted;
    chosen = leastBusyWorkers(platform, Math.min(count, taskCount, MOST_WORKERS));
  }
  reserve(chosen.length > 0 ? chosen : [localStation()]);
}

/** Roughly, the multiplications in the whole kernel matrix, plus an allowance for each of its entries and each task. */
function estimateWork({ set, settings, effort = 1 }: Workload, taskCount: number): number {
  const { rows, data } = set.X;
  return (effort * rows * (data.length + 20 * rows) + 1e5 * taskCount) * (settings.probability ? 4 : 1);
}

/** Idle workers first, then new ones while there are cores for them, then those with the fewest lanes. */
function leastBusyWorkers(platform: Platform, count: number): Station[] {
  const idle = [...workers].filter((worker) => worker.load === 0).length;
  const room = Math.max(count, Math.min(platform.cores, MOST_AUTO_WORKERS)) - workers.size;
  for (let missing = Math.min(count - idle, room); missing > 0; missing--) startWorker(platform);
  return [...workers].sort((a, b) => a.load - b.load).slice(0, count);
}

function startWorker(platform: Platform): void {
  try {
    const worker: WorkerStation = new WorkerStation(platform, (hasDied) => {
      // Others may have died with it, and not be known of yet. So they get no more calls, and end when idle.
      if (workers.delete(worker) && hasDied) workers.clear();
    });
    workers.add(worker);
    void worker.started.then(noteStart);
  } catch {
    noteStart(false);
  }
}

/** Where no worker has ever started, a policy forbids them, and the browser would log every further attempt. */
function noteStart(hasStarted: boolean): void {
  hasAnyWorkerStarted ||= hasStarted;
  if (!hasAnyWorkerStarted) platformFound = Promise.resolve(undefined);
}
