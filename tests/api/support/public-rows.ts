/** The public data sets as plain arrays, read without the package's own reader. */
import { tabulate, type Sample } from "./problem.js";
import { dataText } from "./shared-data.js";

function wordsByLine(name: string): string[][] {
  const lines = dataText(name).trim().split("\n");
  return lines.map((line) => line.trim().split(/\s+/));
}

/** A file of `course/`, with its label first, or of `libsvm/`, whose indices start at 1. At least `cols` wide. */
export function publicRows(name: string, cols = 0): Sample {
  const lines = wordsByLine(name);
  const y = lines.map(([label]) => Number(label));
  if (name.startsWith("course/")) return { X: lines.map((words) => words.slice(1).map(Number)), y };
  const entries = lines.map((words) => words.slice(1).map((word) => word.split(":").map(Number)));
  const width = entries.reduce((most, row) => Math.max(most, row.at(-1)?.[0] ?? 0), cols);
  const X = entries.map((row) => {
    const values = tabulate(width, () => 0);
    for (const [index, value] of row) values[index - 1] = value;
    return values;
  });
  return { X, y };
}

/** One class as +1 and another, or all the rest, as −1. Other rows are left out. */
export function oneAgainst({ X, y }: Sample, positive: number, negative: number | "rest"): Sample {
  const isKept = (_: unknown, row: number): boolean => negative === "rest" || [positive, negative].includes(y[row]);
  return { X: X.filter(isKept), y: y.filter(isKept).map((label) => (label === positive ? 1 : -1)) };
}
