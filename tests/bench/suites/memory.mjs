import { probe } from "../measure.mjs";
import { figure, startTable } from "../table.mjs";

const SIZES = [10_000, 100_000];

/** Time and peak memory as the rows grow, each size in a fresh process. */
export async function memory({ rows: chosenSize }) {
  const headings = ["rows", "SVs", "seconds", "X, MB", "peak before, MB", "peak after, MB"];
  const printRow = startTable("One Gaussian fit on 20 dense features, and the memory of its process", headings);
  for (const rows of chosenSize ? [chosenSize] : SIZES) {
    const { support, seconds, bytes } = await probe("memory", rows);
    printRow([rows, support, figure(seconds), ...[bytes.X, bytes.before, bytes.after].map((n) => figure(n / 1e6))]);
  }
}
