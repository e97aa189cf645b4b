/** Long files, which are read in slices, and files that arrive as streams. */
import { gzipSync } from "node:zlib";
import { readData } from "softmargin";
import { expect, test } from "vitest";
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
