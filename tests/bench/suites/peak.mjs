import { fastest, fit, timed } from "../measure.mjs";
import { overlappingClouds } from "../synthetic.mjs";
import { figure, startTable } from "../table.mjs";

const CHAINS = 12; // Enough independent sums to hide their latency, and few enough for the registers.
const ROUNDS = 5e6;

/** How near the kernel block comes to the rate at which this machine can multiply and add 128-bit vectors at all. */
export async function peak({ runs }) {
  const spin = multiplyAddLoop();
  const printRow = startTable("Multiply-adds of doubles, in billions a second", [
    "features",
    "peak",
    "kernel",
    "share",
  ]);
  for (const cols of [16, 64, 256]) {
    const { X, y } = overlappingClouds(2000, cols, 0);
    const { model } = await fit({ X, y }, { kernel: "rbf" });
    const loop = await fastest(3 * runs, () => timed(() => spin(ROUNDS)));
    const block = await fastest(3 * runs, () => timed(() => model.decisionFunction(X)));
    const best = (2 * CHAINS * ROUNDS) / loop.seconds / 1e9;
    const ours = (X.rows * model.support.length * cols) / block.seconds / 1e9;
    printRow([cols, figure(best), figure(ours), `${Math.round((100 * ours) / best)}%`]);
  }
}

/** A WebAssembly function that does x = x × a + a on each of the chains, as many times as its argument says. */
function multiplyAddLoop() {
  const [get, set, tee, simd, end] = [0x20, 0x21, 0x22, 0xfd, 0x0b];
  const [load, store, add, multiply] = [
    [simd, 0x00, 0, 0],
    [simd, 0x0b, 0, 0],
    [simd, 0xf0, 0x01],
    [simd, 0xf2, 0x01],
  ];
  const [rounds, a] = [0, 1];
  const chains = Array.from({ length: CHAINS }, (_, chain) => 2 + chain);
  const constant = (value) => [0x41, value];
  const sized = (bytes) => [(bytes.length & 0x7f) | 0x80, bytes.length >> 7, ...bytes];
  // The values come from memory and go back there, so that the compiler can neither foresee nor drop them.
  const body = [
    ...[1, CHAINS + 1, 0x7b],
    ...[a, ...chains].flatMap((local) => [...constant(local), ...load, set, local]),
    ...[0x03, 0x40],
    ...chains.flatMap((x) => [get, x, get, a, ...multiply, get, a, ...add, set, x]),
    ...[get, rounds, ...constant(1), 0x6b, tee, rounds, 0x0d, 0, end],
    ...chains.flatMap((x) => [...constant(x), get, x, ...store]),
    end,
  ];
  const sections = {
    1: [1, 0x60, 1, 0x7f, 0],
    3: [1, 0],
    5: [1, 0, 1],
    7: [1, 1, 0x66, 0, 0],
    10: [1, ...sized(body)],
  };
  const bytes = Object.entries(sections).flatMap(([id, content]) => [Number(id), ...sized(content)]);
  return new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, ...bytes])))
    .exports.f;
}
