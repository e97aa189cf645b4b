/** Prints the time that reading one generated file takes, and the longest wait of the event loop meanwhile. */
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import Papa from "papaparse";
import { readData } from "softmargin";
import { overlappingClouds } from "../synthetic.mjs";

const BYTES = 100e6;
const STREAM_CHUNK = 65_536;
const CITIES = ["Taipei", "New York", "São Paulo", "Oslo", "Lagos"];

/** The rows take their numbers from these in turn. */
const NUMBERS = Array.from(overlappingClouds(100_003, 1, 0).X.data, (value) => value.toFixed(5));
const numbers = (row, count) => Array.from({ length: count }, (_, at) => NUMBERS[(row * count + at) % NUMBERS.length]);

const FILES = {
  numbers: { header: `${[..."abcdefghijklmnopqrst"]},label\n`, line: (row) => [...numbers(row, 20), row % 2].join() },
  narrow: { header: "a,b,label\n", line: (row) => [...numbers(row, 2), row % 2 ? "yes" : "no"].join() },
  wide: {
    header: `${Array.from({ length: 20_000 }, (_, column) => `gene${column}`)},label\n`,
    line: (row) => [...numbers(row, 20_000), row % 2].join(),
  },
  text: {
    header: "id,name,city,date,age,height,weight,member,label\n",
    line: (row) => {
      const [name, date, age] = [`"Family ${row}, Given"`, `2020-01-${10 + (row % 19)}`, row % 10 ? row % 90 : "NA"];
      return [row, name, CITIES[row % 5], date, age, ...numbers(row, 2), row % 3 > 0, row % 2 ? "yes" : "no"].join();
    },
  },
  words: {
    header: "body,label\n",
    // Every other row brings a new word, as names and slips of the hand do.
    line: (row) =>
      `${numbers(row, 29)
        .map((value) => `w${Math.abs(value * 1000).toFixed()} `)
        .join("")}v${row >> 1},${row % 2}`,
    options: { text: ["body"] },
  },
  libsvm: {
    header: "",
    line: (row) => [row % 2, ...numbers(row, 12).map((value, at) => `${1 + 40 * at + (row % 40)}:${value}`)].join(" "),
  },
};

const [file, form, chosenSize] = process.argv.slice(2);
const { bytes, rows } = generate(FILES[file], Number(chosenSize));
const source = form === "stream" ? streamOf(bytes) : ["string", "papa"].includes(form) ? bytes.toString() : bytes;
let { options } = FILES[file];
if (form === "second file") options = { schema: (await readData(bytes, options)).schema };

// The monitor records a wait only between two of its ticks.
const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();
await sleep(10);
const start = performance.now();
const read = form === "papa" ? Papa.parse(source, { dynamicTyping: true }).data : (await readData(source, options)).y;
const seconds = (performance.now() - start) / 1000;
await sleep(10);
console.log(JSON.stringify({ rows, rowsRead: read.length, bytes: bytes.length, seconds, hold: delay.max / 1e6 }));

/** So many rows or, for 0, as many as make the usual size. They go straight into bytes, and leave little garbage. */
function generate({ header, line }, wanted) {
  const buffer = Buffer.allocUnsafe(header.length + (wanted ? 2 * line(wanted).length * wanted : 2 * BYTES));
  let [size, count] = [buffer.write(header), 0];
  while (wanted ? count < wanted : size < BYTES) size += buffer.write(`${line(count++)}\n`, size);
  return { bytes: buffer.subarray(0, size), rows: count };
}

function streamOf(whole) {
  let at = 0;
  return new ReadableStream({
    pull: (controller) =>
      at < whole.length ? controller.enqueue(whole.subarray(at, (at += STREAM_CHUNK))) : controller.close(),
  });
}
