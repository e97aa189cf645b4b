import { loadModel, readData, train, type DataSource, type Schema } from "softmargin";
import { describe, expect, test } from "vitest";
import { failureOf } from "../support/certified.js";
import { fixture, rowsOf } from "./tables.js";

const TRAINING = "id,a,colour,b,label\n1,1.5,red,10,no\n2,2.5,blue,20,yes\n3,6,red,60,no\n4,7.5,red,80,yes\n";
const { schema } = await readData(TRAINING);

describe("a second table", () => {
  test.each<[string, DataSource, string[]?]>([
    ["the same columns", "id,a,colour,b,label\n9,0.5,blue,3,yes\n", ["yes"]],
    ["no label", "id,a,colour,b\n9,0.5,blue,3\n"],
    ["an empty label", "id,a,colour,b,label\n9,0.5,blue,3,?\n"],
    ["other columns, in another order", "label,b,note,colour,a\nno,3,fine,blue,0.5\n", ["no"]],
    ["other spellings", "A;Colour;B;Label\n0,5;Blue;3;Yes.\n", ["yes"]],
    ["no header", "9,0.5,blue,3,yes\n", ["yes"]],
    ["no header and no label", "9,0.5,blue,3\n"],
    ["no header and only features", "0.5 blue 3"],
    ["records", [{ b: 3, a: 0.5, colour: "blue" }]],
    ["one JSON object", '{"a": 0.5, "colour": "blue", "b": 3}'],
  ])("with %s", async (_, source, y) => {
    const data = await readData(source, { schema: JSON.parse(JSON.stringify(schema)) as Schema });
    expect({ X: rowsOf(data), y: data.y }).toEqual({ X: [[0.5, 1, 0, 3]], y });
    expect(data.featureNames).toEqual(["a", "colour=blue", "colour=red", "b"]);
  });

  test("has its gaps filled as the first was", async () => {
    const data = await readData("a,colour,b\nNA,,1\n100,blue,\n", { schema });
    expect(rowsOf(data)).toEqual([
      [4.25, 0, 1, 1],
      [100, 1, 0, 40],
    ]);
  });

  test("has zeros for a new category, with a warning", async () => {
    const data = await readData("a,colour,b\n1,green,2\n", { schema });
    expect(rowsOf(data)).toEqual([[1, 0, 0, 2]]);
    expect(data.warnings).toEqual([expect.stringMatching(/new categories.*"green"/)]);
  });

  test("keeps the first's types, whatever its few rows suggest", async () => {
    const first = await readData("size,label\nS,1\nM,x\n3,x\nS,y\nM,y\n3,1\nS,x\nM,1\n");
    const data = await readData("size,label\n3,1\n", { schema: first.schema });
    expect({ X: rowsOf(data), y: data.y }).toEqual({ X: [[1, 0, 0]], y: ["1"] });
  });

  test.each([
    ["a,colour\n1,red\n", /lacks the column "b"/],
    ["a,colour,b\nlots,red,1\n", /Line 2, column "a"/],
    ["1,2\n", /has 2 columns/],
    ["1 1:2\n", /LIBSVM/],
  ])("%j is refused", async (text, message) => {
    expect((await failureOf(() => readData(text, { schema }))).message).toMatch(message);
  });

  test("is read by the schema of a saved model", async () => {
    const { X, y } = await readData(TRAINING);
    const model = await loadModel(JSON.stringify(await train(X, y, { schema, C: 100, gamma: 1 })));
    const data = await readData("b,a,colour\n20,2.5,blue\n60,6,red\n", { schema: model.schema });
    expect(model.predict(data.X)).toEqual(["yes", "no"]);
  });
});

test("a second LIBSVM file may be narrower, wider or unlabelled", async () => {
  const options = { schema: (await readData("1 3:1\n-1 1:1\n")).schema };
  expect(rowsOf(await readData("1 1:2\n", options))).toEqual([[2, 0, 0]]);
  expect(rowsOf(await readData("-1\n", options))).toEqual([[0, 0, 0]]);
  expect(await readData("1 5:2\n", options)).toMatchObject({
    X: { cols: 5 },
    warnings: [expect.stringContaining("1 to 3")],
  });
  const unlabelled = await readData("1:2 2:3\n", options);
  expect({ X: rowsOf(unlabelled), y: unlabelled.y }).toEqual({ X: [[2, 3, 0]], y: undefined });
  expect((await failureOf(() => readData("1,2,3\n", options))).message).toContain("the file is a table");
});

test.each([
  ['"table"', '"other"'],
  ['"columns":[', '"columns":["label",'],
  ['"columns":[', '"columns":[0,'],
  ['"name":"label"', '"name":"a"'],
  ['"fill":4.25', '"fill":null'],
  ['"fill":"red"', '"fill":"pink"'],
  ['["blue","red"]', '["red","red"]'],
  ['["no","yes"]', "[0,1]"],
])("a schema with %s changed to %s is refused", async (before, after) => {
  const damaged = JSON.parse(JSON.stringify(schema).replace(before, after)) as Schema;
  expect(await failureOf(() => readData(TRAINING, { schema: damaged }))).toMatchObject({
    code: "INVALID_OPTION",
    option: "schema",
  });
});

test("the words of a schema may come in any order, but each only once", async () => {
  const text = "body,label\nb,x\na c,y\n";
  const first = (await readData(text, { text: ["body"] })).schema;
  const withWords = (words: unknown[]) => {
    const changed = JSON.stringify(first).replace('["a","b","c"]', JSON.stringify(words));
    return readData(text, { schema: JSON.parse(changed) as Schema });
  };
  expect([...((await withWords(["c", "a", "b"])).X as { indices: Int32Array }).indices]).toEqual([2, 0, 1]);
  for (const words of [
    ["a", "a", "c"],
    ["a", "b", "a"],
    ["1", "2", 3],
  ])
    expect((await failureOf(() => withWords(words))).message).toContain("feature 0 must have distinct strings");
});

test("a key that no record has is a missing value, but some key must be known", async () => {
  expect(rowsOf(await readData([{ a: 1 }], { schema }))).toEqual([[1, 0, 1, 40]]);
  expect(await failureOf(() => readData([{ z: 1 }], { schema }))).toMatchObject({ column: "a" });
});

describe("a file with no header and one column fewer", async () => {
  const { schema: withId } = await readData(fixture("with-id.csv"));
  // Version 1 kept no classes for a label of numbers.
  const stored = { ...withId, label: { name: "label", type: "number" } } as Schema;

  test.each([withId, stored])("is matched by what its columns hold", async (schema) => {
    const noId = await readData(fixture("no-id.csv"), { schema });
    expect({ X: rowsOf(noId), y: noId.y }).toEqual({
      X: [
        [3.7, 5.3],
        [1.2, 0.4],
      ],
      y: [0, 1],
    });
    const noLabel = await readData("21,3.7,5.3\n", { schema });
    expect({ X: rowsOf(noLabel), y: noLabel.y }).toEqual({ X: [[3.7, 5.3]], y: undefined });
  });

  test("is refused with both readings where that does not tell", async () => {
    const { message } = await failureOf(() => readData("21,3.7,1\n", { schema: withId }));
    expect(message).toContain('("id", "a", "b") or ("a", "b", "label")');
  });
});
