/** Long files, which are read in slices, and files that arrive as streams. */
import { gzipSync } from "node:zlib";
import { readData } from "softmargin";
import { expect, onTestFinished, test, vi } from "vitest";
import { failureOf } from "../support/certified.js";
import { Random } from "../support/random.js";
import { linesOf } from "./tables.js";

const TABLE = `a,label\n${linesOf(60_000, (row) => `${row}.5,${row % 2}`)}`;
const SPARSE = linesOf(60_000, (row) => `${row % 2} 1:${row}.5`);

test.each([
  ["a table", TABLE],
  ["LIBSVM's format", SPARSE],
])("reading %s lets timers run, reports progress and can be cancelled", async (_, text) => {
  const fractions: number[] = [];
  let hasTimerRun = false;
  setTimeout(() => (hasTimerRun = true));
  await readData(text, { onProgress: ({ fraction }) => fractions.push(fraction) });
  expect([hasTimerRun, fractions.length > 1, fractions.at(-1)]).toEqual([true, true, 1]);
  expect(fractions).toEqual([...fractions].sort((a, b) => a - b));

  const controller = new AbortController();
  const reading = readData(text, { signal: controller.signal, onProgress: () => controller.abort("enough") });
  await expect(reading).rejects.toBe("enough");
});

test("the check of a wide table's schema lets other tasks run", async () => {
  // Each look at the clock takes a millisecond, so a slice has the same few steps on any machine.
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now++);
  onTestFinished(() => clock.mockRestore());
  const columns = Array.from({ length: 1000 }, (_, column) => `gene${column}`);
  const features = columns.map((name, at) => ({ name, type: "number", fill: at < 999 ? 0 : NaN }) as const);
  let hasTaskRun = false;
  setImmediate(() => (hasTaskRun = true));
  const failure = await failureOf(() =>
    readData("1\n", { schema: { kind: "table", columns, header: true, features } }),
  );
  expect([failure.message, hasTaskRun]).toEqual([expect.stringContaining("feature 999"), true]);
});

test("records may be reused as soon as the call has returned", async () => {
  const { schema } = await readData("a,label\n1,x\n2,y\n");
  const records = [{ a: 5 }];
  const reading = readData(records, { schema });
  records[0].a = 6;
  expect([...(await reading).X.data]).toEqual([5]);
});

test("quotes, line ends and letters are whole wherever a slice ends", async () => {
  const random = new Random(23);
  const labels = Array.from({ length: 240_000 }, () => random.pick(["甲,乙", "two\nlines", 'a "b"', "é"]));
  const rows = labels.map((label, row) => `${row}.5,${" ".repeat(row % 3)}"${label.replaceAll('"', '""')}"\n`);
  const data = await readData(Buffer.from(`a,label\n${rows.join("")}`.replaceAll("\n", "\r\n")));
  expect(data.y).toEqual(labels.map((label) => label.replace("\n", " ")));
  expect(data.lines.at(-1)).toBe(2 + rows.slice(0, -1).join("").split("\n").length - 1);
});

test("a stream or a response is read, and a failed request is not", async () => {
  expect((await readData(new Blob([TABLE]).stream())).y).toHaveLength(60_000);
  expect((await readData(new Response(gzipSync(SPARSE)))).y).toHaveLength(60_000);
  expect((await failureOf(() => readData(new Response("a,b\n1,2\n", { status: 404 })))).message).toContain("404");
});

test("a stream that stalls is cancelled by the signal", async () => {
  const controller = new AbortController();
  let isCancelled = false;
  const reading = readData(new ReadableStream({ cancel: () => void (isCancelled = true) }), {
    signal: controller.signal,
  });
  controller.abort("enough");
  await expect(reading).rejects.toBe("enough");
  expect(isCancelled).toBe(true);
});

test("gzip that is cut short anywhere, or has a wrong checksum, is refused", async () => {
  const whole = gzipSync(linesOf(1200, (row) => `${row % 2} 1:${row}.25`));
  const damaged = Buffer.from(whole);
  damaged[damaged.length - 6] ^= 1;
  const cuts = Array.from({ length: 60 }, (_, at) => whole.subarray(0, whole.length - 1 - at * 37));
  for (const bytes of [damaged, ...cuts]) expect((await failureOf(() => readData(bytes))).notice?.code).toBe("badGzip");
});

test("a letter that is not UTF-8 is found far into a file", async () => {
  const data = await readData(
    Buffer.from(`a,label\n${linesOf(160_000, (row) => `${row}.5,tea`)}1.5,caf\xe9 cr\xe8me\n`, "latin1"),
  );
  expect(data.y.at(-1)).toBe("café crème");
});

test("a text that comes again after 100,000 others still counts for each of its rows", async () => {
  const texts = Array.from({ length: 100_003 }, (_, row) =>
    row < 100_000 ? `w${row % 400} w${400 + Math.floor(row / 400)}` : "rare",
  );
  const { schema } = await readData(`body,label\n${linesOf(texts.length, (row) => `${texts[row]},${row % 2}`)}`, {
    text: ["body"],
  });
  const { words, idf } = (schema as { features: { words: string[]; idf: number[] }[] }).features[0];
  expect(idf[words.indexOf("rare")]).toBeCloseTo(1 + Math.log(100_004 / 4), 12);
});

test("an index 0 far into a second file gets a column of its own, past those of the first", async () => {
  const { schema } = await readData("1 1:1 3:1\n2 2:1\n");
  const { X } = await readData(
    linesOf(300, (row) => (row === 150 ? "1 0:7 2:5" : `2 1:${row + 1}`)),
    { schema },
  );
  const { data, indices, cols } = X as { data: Float64Array; indices: Int32Array; cols: number };
  const entries = Array.from(data, (value, at) => [indices[at], value]);
  const expected = Array.from({ length: 300 }, (_, row) => [0, row + 1]);
  expected.splice(150, 1, [1, 5], [3, 7]);
  expect([entries, cols]).toEqual([expected, 4]);
});

test("in a long file of LIBSVM's format, each row that is kept has its own label, pairs and line", async () => {
  const lineOf = (row: number) => (row % 7 === 0 ? "# a note" : `${row % 3} qid:4 ${1 + (row % 5)}:${row} # 9:9`);
  const { X, y, lines } = await readData(linesOf(75_000, lineOf), { positive: 1, negative: 2 });
  const kept = Array.from({ length: 75_000 }, (_, row) => row).filter((row) => row % 7 > 0 && row % 3 > 0);
  const { data, indices } = X as { data: Float64Array; indices: Int32Array };
  expect([...data]).toEqual(kept);
  expect([...indices]).toEqual(kept.map((row) => row % 5));
  expect([y, lines]).toEqual([kept.map((row) => row % 3), kept.map((row) => row + 1)]);
});

test("every word of a long table is in its own row and column", async () => {
  // Each word is in as many rows as any other, so the three of a row weigh the same.
  const wordsOf = (row: number) => [`a${row % 10}`, `b${Math.floor(row / 10) % 10}`, `c${Math.floor(row / 100) % 10}`];
  const text = `body,label\n${linesOf(50_000, (row) => `${wordsOf(row).join(" ")},${row % 2}`)}`;
  const { X, schema } = await readData(text, { text: ["body"] });
  const { words } = (schema as { features: { words: string[] }[] }).features[0];
  const { data, indices, indptr } = X as { data: Float64Array; indices: Int32Array; indptr: Int32Array };
  expect([...indptr]).toEqual(Array.from({ length: 50_001 }, (_, row) => 3 * row));
  expect(Array.from(indices, (column) => words[column])).toEqual(
    Array.from({ length: 50_000 }, (_, row) => wordsOf(row)).flat(),
  );
  expect(data.every((weight) => Math.abs(weight - 3 ** -0.5) < 1e-12)).toBe(true);
});

test("the rows of classes that are not chosen take no room", async () => {
  const { X } = await readData("1 1:1\n2 2:1\n3 1:1 2:1 3:1 4:1\n", { positive: 1, negative: 2 });
  expect((X.data as Float64Array).buffer.byteLength).toBe(2 * 8);
});

test.each([1, 3, 130, 9000, 21_000])("every cell of a table of %i features is in its place", async (cols) => {
  const rows = Math.ceil(45_000 / cols) + 4;
  const values = Array.from({ length: rows * cols }, (_, at) => at + 0.5);
  const header = Array.from({ length: cols }, (_, column) => `gene${column}`);
  const body = linesOf(rows, (row) => `${values.slice(row * cols, (row + 1) * cols).join()},${"甲乙"[row % 2]}`);
  const { X, y, featureNames } = await readData(`${header.join()},label\n${body}`);
  expect(values.findIndex((value, at) => X.data[at] !== value)).toBe(-1);
  expect([X.data.length, featureNames.join()]).toEqual([values.length, header.join()]);
  expect(y.join("")).toBe("甲乙".repeat(rows).slice(0, rows));
});

test("far into a column of whole numbers, a point parts thousands if the file has decimal commas and no cell says otherwise", async () => {
  const start = `b;a;label\n${linesOf(30_000, (row) => `0,5;${row % 50};${row % 2}`)}`;
  const valueBefore = async (last: string) => (await readData(`${start}1,5;1.234;0\n1,5;${last};1\n`)).X.data[60_001];
  expect([await valueBefore("7"), await valueBefore("7.5")]).toEqual([1234, 1.234]);
});

test("a large vocabulary is sorted", async () => {
  const random = new Random(5);
  const words = Array.from({ length: 20_001 }, (_, at) => random.pick(["a", "é", "z", "0"]) + at.toString(36));
  const text = `body,label\n${linesOf(words.length, (row) => `${words[row]},${row % 2}`)}`;
  const { X, featureNames } = await readData(text, { text: ["body"] });
  const names = words.map((word) => `body=${word}`);
  expect(featureNames.join()).toBe(names.toSorted().join());
  expect(Array.from((X as { indices: Int32Array }).indices, (column) => featureNames[column]).join()).toBe(
    names.join(),
  );
});
