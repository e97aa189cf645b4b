/** Modules that the build makes: see `scripts/build/engine-modules.mjs`. */

declare module "virtual:engine-glue" {
  /** Emscripten's factory. It is synchronous, and each call makes a new instance with its own heap. */
  export default function createBindings(settings: {
    wasmBinary: Uint8Array;
    locateFile: (name: string) => string;
    print: (text: string) => void;
    printErr: (text: string) => void;
  }): import("./bindings.js").Bindings;
}

declare module "virtual:engine-wasm" {
  /** The WebAssembly module: compressed with Zstandard, then in base64. */
  const compressed: string;
  export default compressed;
}

declare module "virtual:engine-worker" {
  /** The script of `web/worker/main.ts`. */
  const source: string;
  export default source;
}
