/** The inlined WebAssembly module, and why it may not run here. */
import { byteOfWord, text } from "virtual:engine-wasm";
import { SvmError } from "../core/errors.js";
import { messageOf } from "../core/wording.js";

/** A module whose only content is the type of a function that takes a v128. */
const SIMD_PROBE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0];

/**
 * While one compiled module is alive, V8 gives its machine code to every other that has the same bytes, on any thread.
 * So holding this one lets new instances and new workers start with code that is already optimised.
 */
let loaded: { readonly bytes: Uint8Array; readonly compiled: WebAssembly.Module } | undefined;

/** The bytes of the module. Throws `ENGINE_UNAVAILABLE` where they cannot be compiled. */
export function engineBinary(): Uint8Array {
  if (typeof WebAssembly === "undefined") {
    throw unavailable("this environment has no WebAssembly. Lockdown and JIT-less modes switch it off.");
  }
  try {
    if (!loaded) {
      const bytes = decode();
      loaded = { bytes, compiled: new WebAssembly.Module(bytes) };
    }
    return loaded.bytes;
  } catch (cause) {
    if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
      throw unavailable("the WebAssembly of this environment has no SIMD. Use a current browser, or Node 20.", cause);
    }
    const advice = "A Content Security Policy must allow 'wasm-unsafe-eval' in script-src.";
    throw unavailable(`compiling WebAssembly was refused. ${advice} (${messageOf(cause)})`, cause);
  }
}

/** A word is one character, or a prefix and a character. The bytes overwrite the words, which are never shorter. */
function decode(): Uint8Array<ArrayBuffer> {
  const [space, exclamationMark] = [32, 33];
  const codes = new TextEncoder().encode(text);
  let length = 0;
  for (let at = 0; at < codes.length; at++) {
    const code = codes[at];
    codes[length++] = byteOfWord[code > exclamationMark ? code : (code === space ? 128 : 256) + codes[++at]];
  }
  return codes.slice(0, length);
}

function unavailable(reason: string, cause?: unknown): SvmError {
  return new SvmError("ENGINE_UNAVAILABLE", `softmargin cannot run here: ${reason}`, { cause });
}
