/** The little that is used of Node. Its own types would leak into every user's build, and an import into their bundle. */

interface NodeModules {
  buffer: { Buffer: { from(text: string, encoding: "base64"): Uint8Array } };
  os: { availableParallelism(): number };
  timers: {
    setImmediate(callback: () => void): void;
    setTimeout: typeof setTimeout;
    clearTimeout: typeof clearTimeout;
  };
  util: { TextDecoder: typeof TextDecoder };
  worker_threads: { Worker: NodeWorkerClass; MessageChannel: typeof MessageChannel };
  zlib: { inflateSync(deflated: Uint8Array, options: { chunkSize: number }): Uint8Array<ArrayBuffer> };
}

/** Node's `Worker`. */
export type NodeWorkerClass = new (
  source: string,
  options: object,
) => {
  on(event: string, listener: (value: never) => void): void;
  postMessage(message: unknown): void;
  ref(): void;
  unref(): void;
  terminate(): Promise<number>;
};

/** Loads one of Node's own modules at once. */
export type BuiltinLoader = <Name extends keyof NodeModules>(name: Name) => NodeModules[Name];

/** Node's `process`, if there is one. The figure's classic script is built with none, and so without the code for Node. */
export const nodeProcess = (
  globalThis as { process?: { versions?: { node?: string }; getBuiltinModule?: BuiltinLoader } }
).process;

let spareLoader: BuiltinLoader | undefined;

/** Offers a loader for a Node before 20.16, which has no `getBuiltinModule`. */
export function offerLoader(loader: BuiltinLoader): void {
  spareLoader = loader;
}

/** One of Node's modules, where it can be had at once. */
export function builtin<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  return (nodeProcess?.getBuiltinModule ?? spareLoader)?.(name);
}

/** One of Node's modules, on any Node. */
export async function importBuiltin<Name extends keyof NodeModules>(name: Name): Promise<NodeModules[Name]> {
  const id = ["node", name].join(":"); // Bundlers would follow a template.
  return builtin(name) ?? ((await import(/* webpackIgnore: true */ /* @vite-ignore */ id)) as NodeModules[Name]);
}
