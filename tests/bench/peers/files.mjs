/** The files through which the peers get their data. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder that lasts as long as this process. */
export const SCRATCH = mkdtempSync(join(tmpdir(), "softmargin-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

const pathsOfRows = new WeakMap();
let fileCount = 0;

/** The path of a new file with the given text. */
export function textFile(text) {
  const path = join(SCRATCH, `${fileCount++}.txt`);
  writeFileSync(path, text);
  return path;
}

/** The path of a file in LIBSVM's format that holds exactly the numbers of `{ X, y }`. */
export function rowsFile(rows) {
  if (!pathsOfRows.has(rows)) {
    const lines = rows.y.map((label, row) => `${[label, ...pairsOf(rows.X, row)].join(" ")}\n`);
    pathsOfRows.set(rows, textFile(lines.join("")));
  }
  return pathsOfRows.get(rows);
}

function* pairsOf({ data, cols, indices, indptr }, row) {
  const [start, end] = indptr ? [indptr[row], indptr[row + 1]] : [row * cols, (row + 1) * cols];
  for (let at = start; at < end; at++)
    if (data[at] !== 0) yield `${1 + (indptr ? indices[at] : at - start)}:${data[at]}`;
}
