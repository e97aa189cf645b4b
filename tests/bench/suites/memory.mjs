import { probe } from "../measure.mjs";
import { figure, startTable } from "../table.mjs";

const GAUSSIAN = { kernel: "rbf", gamma: 0.05 };
const LINEAR = { kernel: "linear" };
const REGRESSION = { task: "regression" };

/** Each way to fit, with its generated set, the smaller number of rows, the columns and the options. */
const PATHS = {
  Gaussian: ["noisySurface", 10_000, 20, GAUSSIAN],
  linear: ["noisyPlane", 50_000, 50, LINEAR],
  "linear, regression": ["noisyPlane", 50_000, 50, { ...LINEAR, ...REGRESSION }],
  "linear, text": ["documents", 20_000, 50_000, LINEAR],
  "linear, categories and prices": ["listings", 20_000, 20_000, LINEAR],
  "rank 256": ["noisySurface", 100_000, 20, { ...GAUSSIAN, rank: 256 }],
  "rank 256, regression": ["noisySurface", 100_000, 20, { ...GAUSSIAN, rank: 256, ...REGRESSION }],
};

/** Time and peak memory at N and 10 N rows, each fit in a fresh process. */
export async function memory({ rows: chosenSize }) {
  const headings = ["path", "rows", "columns", "SVs", "seconds", "peak before, MB", "peak after, MB"];
  const printRow = startTable("One fit, and the memory of its process", headings);
  for (const [name, [set, size, cols, options]] of Object.entries(PATHS)) {
    for (const rows of chosenSize ? [chosenSize] : [size, 10 * size]) {
      const { support, seconds, before, after } = await probe("memory", JSON.stringify({ set, rows, cols, options }));
      printRow([name, rows, cols, support, figure(seconds), figure(before / 1e6), figure(after / 1e6)]);
    }
  }
}
