/** Small problems, and ways to watch a call, for the tests of the API's behaviour. */
import { execFile } from "node:child_process";
import { type SparseMatrix, SvmError } from "softmargin";
import { expect } from "vitest";
import { ROOT } from "../../../scripts/support/paths.mjs";
import { Random } from "../support/random.js";

/** Two rows that the linear kernel separates by f(x) = x − 1, with α = ½ for both. */
export const PAIR = { X: [[0], [2]], y: [-1, 1] };

/** Unit Gaussian clouds, whose centres lie on a circle of the given radius in the first two columns. */
export function clouds({ rows = 120, cols = 2, classes = 2, radius = 1.5, seed = 1 } = {}) {
  const random = new Random(seed);
  const y = Array.from({ length: rows }, (_, row) => row % classes);
  const X = y.map((label) => {
    const angle = (2 * Math.PI * label) / classes;
    const centre = [radius * Math.cos(angle), radius * Math.sin(angle)];
    return Array.from({ length: cols }, (_, column) => random.normal(centre.at(column) ?? 0));
  });
  return { X, y };
}

/** Labels that are pure noise, which a Gaussian fit with a large C needs minutes to learn by heart. */
export function endless() {
  return { ...clouds({ rows: 20_000, cols: 6, radius: 0 }), options: { C: 1e6, gamma: 0.5, cacheSize: 20 } };
}

/** The rows in compressed sparse form. */
export function sparse(X: readonly (readonly number[])[]): SparseMatrix {
  const indices = X.map((row) => [...row.keys()].filter((column) => row[column] !== 0));
  const indptr = [0];
  for (const row of indices) indptr.push(indptr[indptr.length - 1] + row.length);
  return { data: X.flat().filter((value) => value !== 0), indices: indices.flat(), indptr, cols: X[0].length };
}

/** The `SvmError` that a call throws or rejects with. */
export async function refusal(call: () => unknown): Promise<SvmError> {
  const outcome = await Promise.resolve()
    .then(call)
    .catch((error: unknown) => error);
  expect(outcome).toBeInstanceOf(SvmError);
  return outcome as SvmError;
}

/** For a script: `pair` fits a problem whose bias is −1, `noise` makes rows with nothing to learn, `endless` tries. */
export const PRELUDE = `
  import { train } from "softmargin";
  const pair = (options) => train([[0], [2]], [0, 1], { kernel: "linear", ...options });
  function noise(rows, cols, classes) {
    const data = new Float64Array(rows * cols);
    for (let at = 0, bits = 1; at < data.length; at++) data[at] = (bits = Math.imul(bits, 747796405) + 1 | 0) / 2 ** 31;
    return [{ data, rows, cols }, Array.from({ length: rows }, (_, row) => row % classes)];
  }
  const endless = (options) => train(...noise(20000, 6, 2), { C: 1e6, gamma: 1, ...options });
`;

/** What a module prints in a Node process of its own, which must end by itself, with success and a silent stderr. */
export function outputOf(script: string, flags: readonly string[] = [], timeout = 100_000): Promise<string> {
  const args = [...flags, "--input-type=module", "--eval", script];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, args, { cwd: ROOT, timeout }, (error, stdout, stderr) => {
      if (error ?? stderr) reject(new Error(`The script failed: ${stderr}`, { cause: error }));
      else resolve(stdout.trim());
    });
  });
}
