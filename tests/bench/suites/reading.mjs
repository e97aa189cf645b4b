import { check, probe } from "../measure.mjs";
import { figure, ratio, startTable } from "../table.mjs";

const FILES = ["numbers", "narrow", "wide", "text", "words", "libsvm"];
const FORMS = ["string", "bytes", "stream", "second file"];

/** How fast `readData` reads 100 MB, or `--rows` rows, and for how long at most it holds the thread. */
export async function reading({ rows: chosenSize = 0 }) {
  const headings = ["file", "given as", "rows", "MB", "seconds", "longest hold, ms", "speed against Papa Parse"];
  const printRow = startTable("Reading a file, each time in a fresh process", headings);
  for (const file of FILES) {
    const papa = file === "numbers" && (await probe("reading", file, "papa", chosenSize));
    for (const form of FORMS) {
      const { rows, rowsRead, bytes, seconds, hold } = await probe("reading", file, form, chosenSize);
      check(rowsRead === rows, `Of ${rows} rows of ${file} given as ${form}, ${rowsRead} were read.`);
      const speed = papa ? ratio(papa.seconds / seconds) : "";
      printRow([file, form, rows, figure(bytes / 1e6), figure(seconds), figure(hold), speed]);
    }
  }
}
