/** Prints the milliseconds until the package is imported, and until it has fitted 100 points with its defaults. */
import { overlappingClouds } from "../synthetic.mjs";

const { X, y } = overlappingClouds(100, 2, 2);
const start = performance.now();
const { train } = await import("softmargin");
const imported = performance.now() - start;
await train(X, y);
const fitted = performance.now() - start;
console.log(JSON.stringify({ rows: X.rows, imported, fitted }));
