/** The inlined WebAssembly module, and why it may not run here. */
import { decompress } from "fzstd";
import compressed from "virtual:engine-wasm";
import { SvmError } from "../core/errors.js";
import { notice } from "../core/messages.js";
import { messageOf } from "../core/wording.js";
import { yieldToEventLoop } from "../platform/event-loop.js";

const UPGRADE_ADVICE = "Use a current browser, or Node 20.19 or later.";

/** A module whose only content is the type of a function that takes a v128. */
const SIMD_PROBE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0];

/**
 * While one compiled module is alive, V8 gives its machine code to every other that has the same bytes, on any thread.
 * So holding this one lets new instances and new workers start with code that is already optimised.
 */
let compiled: WebAssembly.Module | undefined;
let bytes: Uint8Array<ArrayBuffer> | undefined;

/** Unpacks the module in a task of its own, since that takes some 25 ms. Nothing is compiled. */
export async function unpackEngine(): Promise<void> {
  await yieldToEventLoop();
  engineBinary();
}

/** Unpacks and compiles the module, once. Rejects with `ENGINE_UNAVAILABLE` where that cannot be done. */
export async function loadEngine(): Promise<void> {
  if (typeof WebAssembly === "undefined") {
    throw unavailable("this environment has no WebAssembly. Lockdown and JIT-less modes switch it off.");
  }
  if (!bytes) await unpackEngine();
  try {
    compiled ??= new WebAssembly.Module(engineBinary());
  } catch (cause) {
    if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
      throw unavailable(`the WebAssembly of this environment has no SIMD. ${UPGRADE_ADVICE}`, cause);
    }
    const advice = "A Content Security Policy must allow 'wasm-unsafe-eval' in script-src.";
    throw unavailable(`compiling WebAssembly was refused. ${advice} (${messageOf(cause)})`, cause);
  }
}

/** The bytes of the module, which are unpacked once. */
export function engineBinary(): Uint8Array<ArrayBuffer> {
  return (bytes ??= decompress(fromBase64(compressed)) as Uint8Array<ArrayBuffer>);
}

function fromBase64(base64: string): Uint8Array {
  const text = atob(base64);
  const decoded = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) decoded[at] = text.charCodeAt(at);
  return decoded;
}

function unavailable(reason: string, cause?: unknown): SvmError {
  return new SvmError("ENGINE_UNAVAILABLE", notice("engineUnavailable", { reason }), { cause });
}
