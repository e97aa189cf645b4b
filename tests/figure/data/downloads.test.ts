import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { loadModel, readData } from "softmargin";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../scripts/support/paths.mjs";
import { readEdits, type Change } from "../../../web/figure/data/edits.js";
import { orderRows } from "../../../web/element/panels/rows/order.js";
import { INITIAL, type Settings } from "../../../web/figure/settings/settings.js";
import { assess } from "../../../web/figure/state/predictions.js";
import { savedModel } from "../../../web/site/data/download/model.js";
import { scriptFor } from "../../../web/site/data/download/script.js";
import { predictionsFile, rowsFile, schemaFor } from "../../../web/site/data/download/tables.js";
import { readRowsToPredict } from "../../../web/site/data/read/to-predict.js";
import { ANIMALS, HOUSES, MIRROR } from "../../browser/support/tables.js";
import { scratchFolder } from "../../support/scratch.js";
import { fitted } from "../support.js";

const { signal } = new AbortController();
const cellsOf = async (file: Blob) => Papa.parse<string[]>((await file.text()).trim(), { delimiter: "," }).data;
const GAPS = "x,hue,class\n0.5,red,a\n,red,a\n2.5,,b\n3.5,tan,b\n8.5,sky,c\n9.5,sky,c\n7.5,sky,c\n";
const WIDE = "1 1:1 4:2\n2 2:3\n1 3:4 4:1\n2 4:5\n3 1:2 2:2\n3 3:1\n1 1:3\n";

describe("the table", () => {
  test("has each row's α, ξ and category", async () => {
    const [header, ...rows] = await cellsOf(
      await rowsFile((await fitted({ data: MIRROR, kernel: "linear" })).fit!, 0, undefined, signal),
    );
    expect(header.join()).toBe("line,x,y,class,predicted,alpha,y*f,slack,category,suspect rank");
    expect(rows[0].slice(0, 9)).toEqual(["2", "-1", "0", "no", "no", "0.5", "1", "0", "free"]);
  });

  test("names the line of the file, the prediction and the pair of many classes", async () => {
    const data = ANIMALS.replace("\n", "\n1,1,1,no,\n\n");
    const { fit, pair } = await fitted({ data, kernel: "linear", c: Infinity, pair: ["ant", "cat"] });
    const [header, ...rows] = await cellsOf(await rowsFile(fit!, pair, undefined, signal));
    const column = (name: string) => rows.map((row) => row[header.indexOf(name)]);
    expect(column("line")).toEqual(rows.map((_, row) => String(row + 4)));
    expect(column("predicted")).toEqual(column("class"));
    expect(column("pair")).toEqual(column("class").map((name) => (name === "bee" ? "" : "ant vs cat")));
  });

  test("of a regression has residuals, and then the rows that were split off", async () => {
    const { fit } = await fitted({ task: "regression", data: HOUSES, label: "price", testSplit: 0.25 });
    const [header, ...rows] = await cellsOf(await rowsFile(fit!, 0, undefined, signal));
    expect(header.join()).toBe(
      "line,set,area,rooms,sold=no,sold=yes,price,predicted,residual,alpha,slack,category,suspect rank",
    );
    expect(rows.map((row) => row[1])).toEqual([...Array(18).fill("training"), ...Array(6).fill("test")]);
    const f = fit!.model!.decisionFunction((await readData(HOUSES, { schema: fit!.model!.schema })).X);
    for (const [line, , , , , , price, predicted, residual] of rows.map((row) => row.map(Number))) {
      expect(price).toBe(Number(HOUSES.split("\n")[line - 1].split(",")[3]));
      expect([predicted, residual]).toEqual(
        [f[line - 2], price - f[line - 2]].map((value) => expect.closeTo(value, 4)),
      );
    }
  });

  test("of a one-class SVM ranks the stray row first", async () => {
    const { fit } = await fitted({ task: "one-class", data: "a,b\n0,0\n0.1,0\n9,9\n0,0.1\n0.1,0.1\n", nu: 0.9 });
    const [header, ...rows] = await cellsOf(await rowsFile(fit!, 0, undefined, signal));
    expect(header.join()).toBe("line,a,b,predicted,f,alpha,slack,category,outlier rank");
    expect([rows[2][3], rows[2][8]]).toEqual(["-1", "1"]);
  });

  test("holds no formula, and keeps negative numbers as numbers", async () => {
    const data = MIRROR.replace("x,y", '=A1,"@y;z"').replaceAll("yes", "+SUM(1)").replaceAll("no", "-2+3");
    const [header, ...rows] = await cellsOf(await rowsFile((await fitted({ data })).fit!, 0, undefined, signal));
    expect([...header.slice(1, 3), ...rows[1].slice(1, 4), rows[5][3]]).toEqual([
      "'=A1",
      "'@y;z",
      "-3",
      "2",
      "'-2+3",
      "'+SUM(1)",
    ]);
    const signs = await cellsOf(await rowsFile((await fitted({ dataset: "homework" })).fit!, 0, undefined, signal));
    expect([signs[1][3], signs[7][3]]).toEqual(["-1", "1"]);
  });

  test("is sorted as a stable sort would, with the rows of other classes last", async () => {
    const { dataset, solution } = await fitted({ dataset: "iris", pair: ["versicolor", "virginica"] });
    const byAlpha = [...solution!.rows.keys()].sort((a, b) => solution!.alpha[b] - solution!.alpha[a]);
    const expected = [...byAlpha.map((at) => at + 50), ...Array(50).keys()];
    expect([...orderRows(dataset!, solution, undefined, "alpha", true)]).toEqual(expected);
  });
});

test.each([
  ["no labels", MIRROR, "y,x\n0,2\n,-2\n1,5\n"],
  ["some labels", MIRROR, "x,y,class\n2,0,yes\n-2,0,\n5,1,no\n"],
  ["some labels, as JSON", MIRROR, '[{"x":2,"y":0,"class":"yes"},\n{"x":-2,"y":0},\n{"x":5,"y":1,"class":null}]'],
  ["some labels and no header", MIRROR, "2,0,yes\n-2,0,\n5,1,no\n"],
  [
    "labels that are no labels",
    MIRROR.replaceAll("yes", "1").replaceAll("no", "0"),
    "x,y,class\n2,0,tbd\n-2,0,tbd\n5,1,1\n",
  ],
  ["some labels, in LIBSVM's format", "0 1:-1\n1 1:1\n1 1:3 2:1\n", "1 1:2\n1:-2\n0 1:5 2:1\n"],
])("a file with %s gets a prediction for each row", async (_, data, text) => {
  const { fit } = await fitted({ data, kernel: "linear", missing: "drop" });
  const newRows = await readRowsToPredict({ ...INITIAL, missing: "drop", data: text }, schemaFor(fit!.dataset.table));
  const [, ...rows] = await cellsOf(await predictionsFile(fit!, newRows, signal));
  expect(rows.map((row) => Number(row[2]))).toEqual([2, -2, 5].map((f) => expect.closeTo(f, 5)));
  expect(rows.map((row) => row[1])).toEqual([1, 0, 1].map((place) => String(fit!.dataset.classes[place])));
});

test.each([
  // The flattest line within ½ of the rows is f = ½ + 1½ x.
  [{ task: "regression", data: "x,y\n0,0\n1,2\n2,4\n", kernel: "linear", c: 100, epsilon: 0.5 }, [2, 14]],
  [{ task: "one-class", data: "x\n0.5\n1.5\n", gamma: 1, nu: 0.5 }, [1, -1]],
] as const)("a new file is predicted for the task (%#)", async (settings, expected) => {
  const { fit } = await fitted(settings);
  const newRows = await readRowsToPredict({ ...INITIAL, data: "x\n1\n9\n" }, schemaFor(fit!.dataset.table));
  const [, ...rows] = await cellsOf(await predictionsFile(fit!, newRows, signal));
  expect(rows.map((row) => Number(row[1]))).toEqual(expected.map((value) => expect.closeTo(value, 6)));
});

test.each<[Partial<Settings>, unknown[]]>([
  [{ data: ANIMALS, positive: "ant" }, ["ant", "not ant"]],
  [{ data: ANIMALS, positive: "ant", negative: "cat" }, ["ant", "cat"]],
  [{ data: WIDE, positive: "1" }, ["1", "not 1"]],
  [{ data: WIDE, positive: "1", negative: "3" }, [1, 3]],
])("the saved model names its classes, and reads a file into them (%#)", async (settings, classes) => {
  const { model, dataset } = (await fitted({ ...settings, c: Infinity })).fit!;
  const loaded = await loadModel(savedModel(model!, dataset));
  const { X, y } = await readData(settings.data as string, { schema: loaded.schema });
  // A hard margin gets every training row right.
  expect([loaded.classes, loaded.predict(X)]).toEqual([classes, y]);
});

describe("the JavaScript repeats the fit", () => {
  const file = (name: string, text: string) => new File([text], name);
  const animals = {
    data: file('an "odd" name.csv', ANIMALS),
    testData: file("test.csv", ANIMALS.replaceAll("0.5", "9")),
  };
  const houses = file("houses.csv", HOUSES);
  const sparse = { data: file("wide", WIDE), testData: file("wide.t", "1 1:1 7:2\n2 2:1\n3 1:1\n") };
  const edits: Settings["edits"] = new Map<number, Change | "removed">([
    [1, "removed"],
    [2, { class: 1 }],
    [3, { class: 0, at: [1, 2] }],
    [30, { class: 1, at: [4, -1] }],
  ]);

  test.each<[string, Partial<Settings>]>([
    ["of a file as it is", { ...animals, scale: "standard" }],
    [
      "with classes, features and edits",
      { ...animals, features: ["height", "length"], positive: "bee", negative: "ant", edits },
    ],
    [
      "of two classes, with gaps and categories that only a third has",
      { data: file("gaps.csv", GAPS), positive: "a", negative: "b" },
    ],
    [
      "with a row relabelled into the two classes",
      { ...animals, positive: "cat", negative: "bee", edits: readEdits("0:c1 7:x")! },
    ],
    ["of an uneven table", { data: file("uneven.csv", MIRROR.replace(/,(-?2),/g, ",$1000,")) }],
    [
      "of a training file and a test file with no labels",
      { data: file("a.csv", MIRROR), testData: file("b.csv", "x,y\n1,2\n") },
    ],
    ["of pasted sparse rows", { data: WIDE, testData: "1 1:1 7:2\n9 2:1\n", edits }],
    ["of sparse rows against the rest", { ...sparse, positive: "1", kernel: "poly", edits }],
    ["of two sparse features", { ...sparse, features: ["x4", "x1"], edits }],
    ["of text with a hard margin", { data: MIRROR.replaceAll(",", ";"), separator: "semicolon", c: Infinity }],
    [
      "of a test file with another separator",
      { data: file("a.csv", MIRROR.replaceAll(",", ";")), testData: file("b.csv", MIRROR), separator: "semicolon" },
    ],
    ["of an edited built-in set", { dataset: "moons", edits }],
    ["of a split with weights", { data: houses, label: "sold", testSplit: 0.3, seed: 2, classWeight: "balanced" }],
    ["of a regression with a split", { task: "regression", data: houses, testSplit: 0.25 }],
    ["of an edited regression", { task: "regression", edits }],
    ["of a one-class SVM", { task: "one-class", data: houses, label: "sold", testSplit: 0.25 }],
  ])("%s", async (_, settings) => {
    const figure = await fitted(settings);
    const fit = figure.fit!;
    const folder = scratchFolder();
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(ROOT, join(folder, "node_modules", "softmargin"), "junction");
    for (const source of [settings.data, settings.testData]) {
      if (source instanceof File) writeFileSync(join(folder, source.name), await source.text());
    }
    writeFileSync(join(folder, "fit.mjs"), `${scriptFor(fit, figure.settings)}console.log(JSON.stringify(model));`);

    const lines = execFileSync(process.execPath, ["fit.mjs"], { cwd: folder, encoding: "utf8" }).trim().split("\n");
    const model = await loadModel(lines.at(-1)!);
    expect(lines[0]).toBe(`Support vectors: ${fit.model!.support.length}`);
    expect([model.classes, model.options]).toEqual([fit.model!.classes, fit.model!.options]);
    expect(model.decisionFunction(fit.dataset.X)).toEqual(fit.decide(fit.dataset.X));
    if (!fit.dataset.test) return;
    const { mistakes, predicted, scores } = await assess(fit, fit.dataset.test, signal);
    const score = scores?.rmse ?? (figure.task === "one-class" ? mistakes : mistakes / predicted.length);
    expect(Number(lines.at(-2)!.replace(/^Test \w+:/, ""))).toBeCloseTo(score, 12);
  });

  test("and of pasted text it holds only the rows and columns in use", async () => {
    const data = "name,x,class\nAda,1.25,a\nBob,2.25,b\nCy,7.75,b\n";
    const figure = await fitted({ data, features: ["x"], label: "class", edits: readEdits("2:x")! });
    const script = scriptFor(figure.fit!, figure.settings);
    expect(["2.25", "Ada", "7.75"].map((text) => script.includes(text))).toEqual([true, false, false]);
  });
});
