/** Reading for the other models, and text as words. */
import { loadModel, readData, train } from "softmargin";
import { describe, expect, test } from "vitest";
import { failureOf } from "../support/certified.js";
import { Random } from "../support/random.js";
import { linesOf, rowsOf } from "./tables.js";

describe("a regression", () => {
  const text = `size,town,rooms\n${linesOf(12, (row) => `${row}.5,${"ab"[row % 2]},${row % 4}`)}`;

  test("takes the last column of numbers, also whole ones", async () => {
    const data = await readData(text, { task: "regression" });
    expect(data).toMatchObject({ labelName: "rooms", labelGuessed: true, labelCandidates: ["size", "rooms"] });
    expect(data.y.slice(0, 4)).toEqual([0, 1, 2, 3]);
  });

  test.each(["a,target\n1,1.1\n2,1.10\n3,$4\n", "1.1 1:1\n1.10 1:2\n$4 1:3\n"])(
    "reads %j as quantities, twice",
    async (file) => {
      const first = await readData(file, { task: "regression" });
      const expected = { y: [1.1, 1.1, 4], warnings: [] };
      expect([first, await readData(file, { schema: first.schema })]).toMatchObject([expected, expected]);
    },
  );

  test("refuses a label of words", async () => {
    const error = await failureOf(() => readData(text, { task: "regression", label: "town" }));
    expect(error).toMatchObject({ line: 2, column: "town" });
  });
});

test("a one-class model gets no labels, neither as y nor as a feature", async () => {
  const data = await readData("a,b,label\n1.5,2,0\n2.5,3,1\n", { task: "one-class" });
  expect([data.featureNames, data.y]).toEqual([["a", "b"], undefined]);
  expect((await readData("1 1:2\n", { task: "one-class" })).y).toBeUndefined();
});

describe("text", () => {
  const FILE = 'body,stars,label\n"Good, good film!",5,pos\nBad film,1,neg\n,3,neg\n';

  test("becomes counts times idf, of length 1, in sparse rows", async () => {
    const data = await readData(FILE, { text: ["body"] });
    expect(data.featureNames).toEqual(["body=bad", "body=film", "body=good", "stars"]);
    const [once, twice] = [1 + Math.log(4 / 2), 1 + Math.log(4 / 3)];
    const [first, second] = [Math.hypot(twice, 2 * once), Math.hypot(once, twice)];
    const expected = [0, twice / first, (2 * once) / first, 5, once / second, twice / second, 0, 1, 0, 0, 0, 3];
    expect(rowsOf(data).flat()).toEqual(expected.map((value) => expect.closeTo(value, 12)));
    expect(data.X).toHaveProperty("indptr");
    expect(rowsOf(await readData("stars,body\n2,so BAD\n", { schema: data.schema }))).toEqual([[1, 0, 0, 2]]);
  });

  test("with punctuation has the words that the segmenter finds in it", async () => {
    const random = new Random(3);
    const segmenter = new Intl.Segmenter("en", { granularity: "word" });
    for (let trial = 0; trial < 200; trial++) {
      const body = `x ${Array.from({ length: 24 }, () => random.pick("ab12ab12  ,.:;!?'-")).join("")} z`;
      const words = [...segmenter.segment(body)].filter((part) => part.isWordLike).map((part) => part.segment);
      const { schema } = await readData([{ body }], { text: ["body"], label: false });
      expect(schema).toMatchObject({ features: [{ words: [...new Set(words)].sort() }] });
    }
  });

  test("in Chinese is cut into words", async () => {
    const { featureNames } = await readData("body,label\n我喜欢音乐,a\n音乐,b\n", { text: [0] });
    expect(featureNames).toEqual(expect.arrayContaining(["body=喜欢", "body=音乐"]));
  });
});

describe("records for a model", async () => {
  const first = await readData(
    [
      { year: 2007, size: { cm: "1.5 cm" }, Sex: "male", ok: true, note: "very big", label: 0 },
      { year: 2009, size: { cm: "2.5 cm" }, Sex: "female", ok: false, note: "small", label: 1 },
      { year: 2009, size: { cm: "3.5 cm" }, Sex: "male", ok: true, note: "big", label: 1 },
    ],
    { text: ["note"] },
  );
  const { schema } = first;
  const model = await loadModel(JSON.stringify(await train(first.X, first.y)));

  test("give the rows that readData gives, and their issues", async () => {
    const records = [
      { year: " 2008 ", size: { cm: 2 }, sex: "Female", ok: "true", note: "Big!" },
      { year: 2026, size: { cm: "2 cm" }, sex: "other", ok: null },
    ];
    expect(model.decisionFunction(records)).toEqual(model.decisionFunction((await readData(records, { schema })).X));
    const issues = model.checkRecords(records);
    expect(issues.map(({ row, field, problem }) => `${row} ${field} ${problem}`)).toEqual([
      "1 year outOfRange",
      "1 Sex unseen",
      "1 ok missing",
      "1 note missing",
    ]);
    expect(() => model.predict(records, { strict: true })).toThrow(/Record 1, field "year": 2026 is far outside/);
  });

  test.each([[{ year: "soon" }], [{ year: "0x10" }], [{ year: [1] }], [{ year: Infinity }], [{ age: 3 }]])(
    "such as %j are refused, with the field",
    (record) => expect(() => model.predict([record])).toThrow('"year"'),
  );
});
