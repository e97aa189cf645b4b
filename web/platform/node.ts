/** The few of Node's modules that are used. Node's types would leak into every user's build, and an import into their bundle. */

interface NodeModules {
  os: { availableParallelism(): number };
  "stream/web": { DecompressionStream: typeof DecompressionStream };
  timers: {
    setImmediate(callback: () => void): void;
    setTimeout: typeof setTimeout;
    clearTimeout: typeof clearTimeout;
  };
  util: { TextDecoder: typeof TextDecoder };
  worker_threads: { Worker: NodeWorkerClass; parentPort: NodePort | null };
}

/** Either end of the channel between a thread and its parent. */
interface NodePort {
  on(event: string, listener: (value: never) => void): void;
  postMessage(message: unknown, transfer?: Transferable[]): void;
}

/** Node's `Worker`. */
export type NodeWorkerClass = new (
  source: string,
  options: object,
) => NodePort & { ref(): void; unref(): void; terminate(): Promise<number> };

/** One of Node's own modules, which Deno and Bun also provide. In a browser it is undefined. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  return (globalThis as { process?: { getBuiltinModule?(name: Name): NodeModules[Name] } }).process?.getBuiltinModule?.(
    name,
  );
}
