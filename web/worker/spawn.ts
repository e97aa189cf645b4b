/** Starts a worker in a browser or in Node, behind one interface. */
import source from "virtual:worker-source";
import { importBuiltin, nodeProcess, type NodeWorkerClass } from "../engine/node.js";
import type { FromWorker, ToWorker } from "./protocol.js";

/** A running worker. */
export interface Thread {
  post(message: ToWorker): void;
  /** Whether the thread keeps a Node process from ending. */
  keepAlive(isNeeded: boolean): void;
  terminate(): void;
}

/** Whoever hears from a thread. */
export interface ThreadListener {
  onMessage(message: FromWorker): void;
  /** The thread could not start, or has ended. It may be called more than once. */
  onDeath(cause: unknown, wasKilled?: boolean): void;
}

/** What the environment offers for running in parallel. */
export interface Platform {
  readonly cores: number;
  /** May throw. */
  spawn(listener: ThreadListener): Thread;
}

/** The platform, or nothing where there are no workers. */
export async function findPlatform(): Promise<Platform | undefined> {
  try {
    if (typeof Worker === "function") return { cores: navigator.hardwareConcurrency || 2, spawn: spawnInBrowser };
    if (!nodeProcess?.versions?.node) return undefined;
    const [os, threads] = await Promise.all([importBuiltin("os"), importBuiltin("worker_threads")]);
    return { cores: os.availableParallelism(), spawn: (listener) => spawnInNode(threads.Worker, listener) };
  } catch {
    return undefined;
  }
}

let sourceUrl: string | undefined;

/** A classic script from a Blob is the one kind that starts on file://, in a sandboxed frame and across origins. */
function spawnInBrowser(listener: ThreadListener): Thread {
  sourceUrl ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(sourceUrl, { name: "softmargin" });
  worker.onmessage = (event: MessageEvent<FromWorker>) => listener.onMessage(event.data);
  worker.onmessageerror = () => listener.onDeath(new Error("a worker's message could not be read"));
  worker.onerror = (event) => {
    event.preventDefault();
    listener.onDeath(new Error(event.message || "a worker failed"));
  };
  return {
    post: (message) => worker.postMessage(message),
    keepAlive: () => undefined,
    terminate: () => worker.terminate(),
  };
}

function spawnInNode(Worker: NodeWorkerClass, listener: ThreadListener): Thread {
  // The parent's flags and NODE_OPTIONS could preload its instrumentation, or have this script read as a module.
  // With a space before `require`, checkers of packages take the whole library for CommonJS.
  const worker = new Worker(`const self=require("node:worker_threads").parentPort;${source}`, {
    eval: true,
    execArgv: [],
    env: {},
    // A worker makes little but messages. Left alone, V8 would grow its space for new objects to 32 MB.
    resourceLimits: { maxYoungGenerationSizeMb: 3 },
  });
  worker.on("message", (message: FromWorker) => listener.onMessage(message));
  worker.on("messageerror", (cause: Error) => listener.onDeath(cause));
  worker.on("error", (cause: Error) => listener.onDeath(cause));
  // A worker that fails by itself has reported an error before it exits.
  worker.on("exit", (code: number) => listener.onDeath(new Error(`a worker ended with exit code ${code}`), true));
  return {
    post: (message) => worker.postMessage(message),
    keepAlive: (isNeeded) => (isNeeded ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}
