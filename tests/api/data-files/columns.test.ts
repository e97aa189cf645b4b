import { readData } from "softmargin";
import { describe, expect, test } from "vitest";
import { failureOf } from "../support/certified.js";
import { fixture, linesOf, noticed, rowsOf } from "./tables.js";

const COLUMNS: Record<string, (row: number) => string | number> = {
  measure: (row) => row * 1.25 + 0.5,
  count: (row) => row + 1,
  rank: (row) => (row * 7) % 20,
  binary: (row) => row % 2,
  digit: (row) => row % 4,
  word: (row) => ["b", "a", "c"][row % 3],
  gappy: (row) => ["b", "a", "NA"][row % 3],
  serial: (row) => 81_000 + 37 * row,
  prose: (row) => `"note ${row}, in full"`,
  date: (row) => `2024-03-0${(row % 3) + 1}`,
  empty: () => "",
};

/** Twenty rows from a list such as "size:measure kind:word", which gives each column's name and contents. */
function table(columns: string): string {
  const parts = columns.split(" ").map((column) => column.split(":"));
  return `${parts.map(([name]) => name).join()}\n${linesOf(20, (row) => parts.map(([, kind]) => COLUMNS[kind](row)).join())}`;
}

describe("the label", () => {
  test.each([
    ["a:measure b:binary c:measure", "b"],
    ["a:binary Target:binary c:word", "Target"],
    ["class:word a:measure b:word", "class"],
    ["a:binary m:measure class:word", "class"],
    ["p:word y:binary q:word", "y"],
    ["a:word x:measure y:binary", "y"],
    ["x:measure y:measure c:word", "c"],
    ["label:prose a:measure c:word", "c"],
  ])("of %s is %s", async (columns, labelName) => {
    expect(await readData(table(columns))).toMatchObject({ labelName, labelGuessed: false });
  });

  test.each([
    ["a:binary m:measure b:binary", "b", ["a", "b"]],
    ["a:word m:measure b:binary", "b", ["a", "b"]],
    ["a:word m:measure b:digit", "a", ["a", "b"]],
    ["survived:binary class:word m:measure", "class", ["survived", "class"]],
    ["class:word m:measure survived:binary", "class", ["class", "survived"]],
    ["id:count a:binary m:measure b:gappy", "a", ["a", "b"]],
    ["a:binary b:word m:measure", "a", ["a", "b"]],
    ["x:measure y:binary colour:word", "colour", ["y", "colour"]],
  ])("of %s is guessed to be %s", async (columns, labelName, labelCandidates) => {
    const data = await readData(table(columns));
    expect(data).toMatchObject({ labelName, labelCandidates, labelGuessed: true });
    expect(data.warnings[0]).toMatch(new RegExp(`Guessed.*"${labelName}".*candidates`));
  });

  test.each(["Pet kind", "pet_kind", 1])("is chosen by %j", async (label) => {
    const data = await readData("a,Pet kind,c\n1.5,x,0\n2.5,y,1\n", { label });
    expect(data).toMatchObject({ y: ["x", "y"], labelName: "Pet kind", labelGuessed: false, featureNames: ["a", "c"] });
  });

  test("may have more classes than a feature has categories", async () => {
    const text = `label,a,b\n${linesOf(800, (row) => `k${row % 400},${row}.5,${row % 2}`)}`;
    expect((await readData(text)).labelName).toBe("label");
  });

  test.each([
    ["+1|1| 1.0 |-1|-1.00|-0", [1, 1, 1, -1, -1, 0]],
    ["TRUE|false|True", [true, false, true]],
    [" a|a |' b'", ["a", "a", "b"]],
    ["+1|1.0|none|other|other", ["1", "1", "none", "other", "other"]],
  ])("spelled %s is %j", async (cells, y) => {
    const labels = cells.split("|");
    expect((await readData(`a,label\n${linesOf(labels.length, (row) => `${row}.5,${labels[row]}`)}`)).y).toEqual(y);
  });

  test("keeps letter case apart, and says so", async () => {
    const data = await readData("a,label\n1.5,A\n2.5,a\n");
    expect(data).toMatchObject({ y: ["A", "a"], warnings: [expect.stringContaining("kept apart")] });
  });

  test("of measurements looks like regression", async () => {
    expect((await readData(table("a:word price:measure"), { label: "price" })).warnings[0]).toContain(
      "looks like regression",
    );
  });
});

describe("features", () => {
  test.each([
    ["n:count", "numbers the rows"],
    ["PatientId:serial", "holds ids"],
    ["remark:prose", "free text"],
    ["when:date", "dates"],
    ["spare:empty", "no values"],
  ])("leave out %s, which %s", async (column, reason) => {
    const data = await readData(table(`${column} a:measure label:binary`));
    expect(data).toMatchObject({ featureNames: ["a"], warnings: [expect.stringContaining(reason)] });
  });

  test("keep whole numbers that are not ids", async () => {
    expect((await readData(table("income:serial x:count label:binary"))).featureNames).toEqual(["income", "x"]);
    expect((await readData(table("a:measure b:rank label:binary"))).featureNames).toEqual(["a", "b"]);
    expect((await readData(table("dose:count label:binary"))).featureNames).toEqual(["dose"]);
  });

  test("are the ones asked for, in that order", async () => {
    const data = await readData(table("n:count a:measure b:word label:binary"), { features: ["a", 0] });
    expect(data.featureNames).toEqual(["a", "n"]);
    expect(rowsOf(data)[1]).toEqual([1.75, 2]);
  });

  test("of text are one-hot encoded, as are numbers on request", async () => {
    const data = await readData(table("w:word k:binary label:binary"), { categorical: ["k"] });
    expect(data.featureNames).toEqual(["w=a", "w=b", "w=c", "k=0", "k=1"]);
    expect(rowsOf(data).slice(0, 2)).toEqual([
      [0, 1, 0, 1, 0],
      [1, 0, 0, 0, 1],
    ]);
    expect(data.warnings).toEqual([
      expect.stringContaining('"w" is one-hot'),
      expect.stringContaining('"k" is one-hot'),
    ]);
  });

  test("with one name are told apart", async () => {
    expect((await readData(table("a:measure a:measure label:binary"))).featureNames).toEqual(["a", "a (column 1)"]);
  });
});

describe("missing values", () => {
  const text = "a,w,label\n1.5,u,0\n?,v,1\n2.5,,0\n\n9,v,1\n100,u,NA\n";

  test("are filled from the rows that are kept", async () => {
    const data = await readData(text);
    expect(rowsOf(data)).toEqual([
      [1.5, 1, 0],
      [2.5, 0, 1],
      [2.5, 0, 1],
      [9, 0, 1],
    ]);
    expect(data.lines).toEqual([2, 3, 4, 6]);
    expect(data.warnings.join("\n")).toMatch(
      /line 7\) with no label[^]*line 3\): filled with 2.5[^]*line 4\): filled with "v"/,
    );
  });

  test("or their rows are dropped", async () => {
    const data = await readData(text, { missing: "drop" });
    expect(data).toMatchObject({ y: [0, 1], lines: [2, 6] });
    expect(data.warnings).toContain("Dropped 2 rows (lines 3, 4) with missing values.");
  });

  test("or refused", async () => {
    const error = await failureOf(() => readData(text.replace("NA", "1"), { missing: "error" }));
    expect(error).toMatchObject({ code: "INVALID_FILE", line: 3, column: "a" });
  });
});

describe("a mistyped number", () => {
  const withTypo = (rows: number, at: number, typo: string): string =>
    linesOf(rows, (row) => `${row === at ? typo : `${row}.5`},${row % 2 ? "x" : "y"}`);

  test.each(["1.2.3", "5.l", "1O", "0x10", "3 kg", "inf", "1e999"])(
    "such as %s is an error in any row",
    async (typo) => {
      for (const at of [0, 7, 19]) {
        const error = await failureOf(() => readData(`a,label\n${withTypo(20, at, typo)}`));
        expect(error).toMatchObject({ code: "INVALID_FILE", line: at + 2, column: "a" });
        expect(error.message).toContain(typo);
      }
    },
  );

  test("is no header", async () => {
    expect(await failureOf(() => readData(withTypo(20, 0, "1.o")))).toMatchObject({ line: 1, column: "column 0" });
  });

  test("under 95% of numbers makes text, with a warning", async () => {
    const data = await readData(`a,label\n${linesOf(19, (row) => `${row === 5 ? "3+" : row % 3},${row % 2}`)}`);
    expect(data.featureNames).toEqual(["a=0", "a=1", "a=2", "a=3+"]);
    expect(data.warnings[0]).toMatch(/Line 7.*taken as text/);
  });

  test("does no harm in a column that is not used", async () => {
    const text = `a,label,b\n${withTypo(20, 3, "1.o").replaceAll("\n", ",0.5\n")}`;
    expect((await readData(text, { features: ["b"] })).y).toHaveLength(20);
  });
});

test.each([
  ["purchases.csv", "Purchased", ["Gender=Female", "Gender=Male", "Age", "Salary"]],
  ["coded-last-column.csv", "risk", ["status=A1", "status=A2", "status=A3", "months", "amount"]],
  ["class-first-short-header.csv", "column 0", ["length", "width", "mass"]],
  ["short-header-then-blank.csv", "column 0", ["length", "width", "mass"]],
  ["pandas-twice.csv", "label", ["a"]],
  ["pandas-concat.csv", "label", ["a"]],
  ["zip.csv", "label", ["a"]],
  ["numbers-as-ids.csv", "label", ["length", "width"]],
])("%s has the label %s and the features %j", async (name, labelName, featureNames) => {
  expect(await readData(fixture(name))).toMatchObject({ labelName, featureNames });
});

test("numbers lose their unit, and a second file must have the same", async () => {
  const data = await readData(fixture("numbers-as-ids.csv"));
  expect(rowsOf(data)[1]).toEqual([15.7, 11.8]);
  const { schema } = data;
  expect(rowsOf(await readData("length,width\n2.5cm,1\n3,1\n", { schema }))).toEqual([
    [2.5, 1],
    [3, 1],
  ]);
  expect(await failureOf(() => readData("length,width\n2.5 in,1\n", { schema }))).toMatchObject({
    line: 2,
    column: "length",
  });
});

test("the cell that has a short column left out is named", async () => {
  const text = `a,b,label\n${linesOf(8, (row) => `${row === 2 ? "O.4" : `${row}.5`},${row}.25,${row % 2}`)}`;
  const place = { line: 4, column: "a", cell: "O.4" };
  expect(noticed(await readData(text), "strayCell")).toEqual([{ ...place, outcome: "leftOut" }]);
  expect((await failureOf(() => readData(text, { exclude: ["b"] }))).notice?.parameters).toMatchObject(place);
});

describe("where each class has one colour", () => {
  const FRUIT = ["red,apple", "yellow,banana", "green,lime", "orange,mango", "blue,plum"];

  test.each<[string, number, (row: number) => string]>([
    ["in turn", 60, (row) => FRUIT[row % 5]],
    ["in no order", 60, (row) => FRUIT[((row * row) % 17) % 3]],
    ["sorted", 900, (row) => FRUIT[Math.floor(row / 300)]],
    ["beside a number", 60, (row) => `${row % 2},${row % 2 ? "long" : "round"},${FRUIT[row % 2]}`],
  ])("rows that are %s are not taken for a repeated header", async (_, rows, line) => {
    expect(await readData(linesOf(rows, line))).toMatchObject({ X: { rows }, schema: { header: false } });
  });

  test.each([1, 2])("small classes stay below their header, at a size of %i", async (size) => {
    const kinds = ["0,red,round,sweet,apple", "1,yellow,long,mild,banana", "1,green,oval,sour,lime"];
    const rows = linesOf(14, (row) => kinds[Math.min(Math.floor(row / size), 2)]);
    const data = await readData(`size,colour,shape,taste,fruit\n${rows}`, { label: "fruit" });
    expect(data.y).toHaveLength(14);
  });

  test("files that were joined still lose their headers", async () => {
    const file = (part: number) => `colour,fruit\n${linesOf(10, (row) => FRUIT[(row + part) % 3])}`;
    expect(await readData([0, 1, 2].map(file).join("\n"))).toMatchObject({ X: { rows: 30 }, labelName: "fruit" });
  });
});

describe("in a table of 6,001 columns", () => {
  const line = (cell: (column: number) => string) => Array.from({ length: 6001 }, (_, column) => cell(column)).join();

  test.each([true, false])("of categories, every row is read where having a header is %s", async (header) => {
    const names = header ? `${line((column) => `site${column}`)}\n` : "";
    const rows = linesOf(12, (row) => line((column) => ["AA", "AB", "BB"][((row * (column + 1)) % 13) % 3]));
    expect(await readData(names + rows)).toMatchObject({ X: { rows: 12 }, schema: { header } });
  });

  test("that are named by wavelengths, a label in the middle shows the header", async () => {
    const names = line((column) => (column === 3000 ? "label" : `${400 + column}.5`));
    const rows = linesOf(12, (row) => line((column) => (column === 3000 ? "ab"[row % 2] : `0.${row + column}5`)));
    expect(await readData(`${names}\n${rows}`)).toMatchObject({ labelName: "label", X: { rows: 12, cols: 6000 } });
  });
});
