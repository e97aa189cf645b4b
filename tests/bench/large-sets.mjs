/** Seeded sets of any size, for the suites on large data. The dense ones have independent standard normal columns. */
import { overlappingClouds, seededUniform } from "./synthetic.mjs";

/** The targets come from a plane, with noise of half its spread. */
export function noisyPlane(rows, cols, task) {
  const plane = (x) => x.reduce((total, value, column) => total + value * Math.cos(column), 0) / Math.sqrt(cols / 2);
  return labelled(rows, cols, task, (x, noise) => plane(x) + noise / 2);
}

/** The targets come from a curved surface in the first five columns, with a little noise. */
export function noisySurface(rows, cols, task) {
  const surface = ([a, b, c, d, e]) => a * b + Math.sin(2 * c) + (d * d - 1) / 2 + e / 2;
  return labelled(rows, cols, task, (x, noise) => surface(x) + noise / 4);
}

/** Sparse rows of length 1 and about 50 words, of which a few are common and most are rare. Each word leans to a class. */
export function documents(rows, cols) {
  const draws = 60;
  const uniform = seededUniform(rows);
  const X = { data: new Float64Array(rows * draws), indices: new Int32Array(rows * draws), indptr: [0], cols };
  let end = 0;
  const y = Array.from({ length: rows }, () => {
    const words = [...new Set(Int32Array.from({ length: draws }, () => cols ** uniform() - 1).sort())];
    X.indices.set(words, end);
    X.data.fill(words.length ** -0.5, end, (end += words.length));
    X.indptr.push(end);
    return words.reduce((total, word) => total + Math.cos(word), 6 * uniform() - 3) > 0 ? 1 : -1;
  });
  return { X: { ...X, data: X.data.subarray(0, end), indices: X.indices.subarray(0, end) }, y };
}

/** Sparse rows of two unscaled numbers, a price and an age, and of one category from each of eight fields. */
export function listings(rows, cols) {
  const [fields, uniform] = [8, seededUniform(rows)];
  const levels = Math.floor((cols - 2) / fields);
  const X = { data: [], indices: [], indptr: [0], cols };
  const y = Array.from({ length: rows }, () => {
    const [price, age] = [uniform(), uniform()];
    const categories = Array.from(
      { length: fields },
      (_, field) => 1 + field * levels + Math.floor(levels ** uniform()),
    );
    X.indices.push(0, 1, ...categories);
    X.indptr.push(X.data.push(Math.round(1000 * 100 ** price), Math.round(18 + 60 * age), ...categories.map(() => 1)));
    return categories.reduce((total, category) => total + Math.cos(category), 4 * (price - age + 2 * uniform() - 1)) > 0
      ? 1
      : -1;
  });
  return { X, y };
}

/** The rows from `start` up to `end`, with no copy. */
export function rowsBetween({ X: { data, cols }, y }, start, end) {
  return { X: { data: data.subarray(start * cols, end * cols), rows: end - start, cols }, y: y.slice(start, end) };
}

/** Values have four decimals, so that a peer's file of them is short. A class is the sign of a target. */
function labelled(rows, cols, task, targetOf) {
  const { X } = overlappingClouds(rows, cols, 0);
  const noise = overlappingClouds(rows + 1, 1, 0).X.data;
  X.data.forEach((value, at) => (X.data[at] = Math.round(value * 1e4) / 1e4));
  const y = Array.from({ length: rows }, (_, row) =>
    targetOf(X.data.subarray(row * cols, (row + 1) * cols), noise[row]),
  );
  return { X, y: task === "regression" ? y : y.map((target) => (target > 0 ? 1 : -1)) };
}
