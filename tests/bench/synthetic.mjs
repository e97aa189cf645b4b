/** Seeded data for the suites that need no files. */

/** Two unit Gaussian clouds whose centres are `distance` apart, along the diagonal. */
export function overlappingClouds(rows, cols, distance) {
  const normal = seededNormal(rows);
  const offset = distance / 2 / Math.sqrt(cols);
  const y = Array.from({ length: rows }, (_, row) => (row % 2 === 0 ? 1 : -1));
  const data = new Float64Array(rows * cols).map((_, at) => normal() + offset * y[Math.floor(at / cols)]);
  return { X: { data, rows, cols }, y };
}

/** Park and Miller's generator. */
export function seededUniform(seed) {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => (state = (state * 48271) % modulus) / modulus;
}

/** By the Box–Muller transform. */
function seededNormal(seed) {
  const uniform = seededUniform(seed);
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
