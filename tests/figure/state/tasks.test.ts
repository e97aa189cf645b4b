import { readData, splitRows, train } from "softmargin";
import { describe, expect, test } from "vitest";
import { chooseTask } from "../../../web/element/controls/data.js";
import { readEdits } from "../../../web/figure/data/edits.js";
import { readAttributes, writeAttributes } from "../../../web/figure/settings/attributes.js";
import { assess } from "../../../web/figure/state/predictions.js";
import { errorMessage } from "../../../web/figure/text/errors.js";
import { HOUSES } from "../../browser/support/tables.js";
import { fitted, started } from "../support.js";

const { signal } = new AbortController();

test("the settings of the tasks go to text and back, and bad ones are refused", () => {
  const given = { task: "regression", epsilon: "0", nu: "0.25", "test-split": "0.3", "class-weight": "a b:3,c:0.5" };
  expect(writeAttributes(readAttributes(given).settings)).toEqual(given);
  const bad = { task: "ranking", epsilon: "-1", nu: "0", "test-split": "1", "class-weight": "a:0" };
  expect([...readAttributes(bad).problems.keys()]).toEqual(Object.keys(bad));
});

test.each([
  [{ task: "regression" }, "regression", 1],
  [{ dataset: "sine" }, "regression", 1],
  [{ dataset: "clusters" }, "one-class", 2],
  [{ task: "one-class", dataset: "iris" }, "one-class", 4],
  // Three measurements, and a column for each of three species.
  [{ task: "regression", dataset: "penguins" }, "regression", 6],
])("%o is a %s", async (attributes, task, cols) => {
  const { fit, dataset } = await started(attributes);
  expect([fit!.model!.task, dataset!.X.cols]).toEqual([task, cols]);
});

describe("a regression", () => {
  test("of a table has the defaults and the answer of train", async () => {
    const { fit } = await fitted({ task: "regression", data: HOUSES, label: "price" });
    const { X, y } = await readData(HOUSES, { task: "regression", label: "price" });
    const model = await train(X, y, { task: "regression" });
    const { C, epsilon, scale } = model.options;
    expect(fit!.options).toMatchObject({ C, epsilon, scale });
    expect([...fit!.decide(X)]).toEqual([...model.predict(X)].map((value) => expect.closeTo(value, 2)));
  });

  test("takes a moved point as a new x and y, and keeps its C and ε", async () => {
    const figure = await fitted({ task: "regression", data: HOUSES, label: "price", features: ["area"] });
    const { C, epsilon } = figure.options!;
    figure.set({ edits: readEdits("0:1,55,9e6 99:1,60,1")! });
    const { X, targets } = figure.dataset!;
    expect([X.data[0], targets![0], X.data.at(-1), targets!.at(-1)]).toEqual([55, 9e6, 60, 1]);
    expect(figure.options).toMatchObject({ C, epsilon });
  });

  test("has no hard margin, and says so", async () => {
    const { fitter } = await started({ task: "regression", c: "inf" });
    expect(errorMessage(fitter.failure, "zh-Hans")).toBe("回归需要有限的 C。");
  });
});

test("another task keeps the removals and drops C, and Undo brings C back", async () => {
  const figure = await fitted({ data: HOUSES, label: "sold", c: 7, edits: readEdits("1:x 2:0")! });
  chooseTask(figure, "regression");
  await figure.settled();
  expect([figure.dataset!.targetName, figure.settings.c, [...figure.settings.edits]]).toEqual([
    "price",
    undefined,
    [[1, "removed"]],
  ]);
  figure.data.undo();
  expect([figure.task, figure.settings.c]).toEqual(["classification", 7]);
  chooseTask(figure, "one-class");
  await figure.settled();
  expect(figure.dataset!.featureNames).toEqual(["area", "rooms", "price"]);
});

test.each([0.05, 0.3, 1])("ν = %d lies between the shares of the outliers and of the SVs", async (nu) => {
  const fit = (await fitted({ task: "one-class", nu })).fit!;
  const { X } = fit.dataset;
  const { predicted, mistakes } = await assess(fit, fit.dataset, signal);
  expect([...predicted].map((side) => 2 * side - 1)).toEqual(fit.model!.predict(X));
  expect(mistakes).toBeLessThanOrEqual(nu * X.rows);
  expect(fit.model!.support.length).toBeGreaterThanOrEqual(nu * X.rows);
});

describe("a test split", () => {
  const settings = { data: HOUSES, label: "sold", testSplit: 0.25, seed: 3 };

  test("is that of splitRows, and its rows have no say in the fit or the scaling", async () => {
    const { dataset, fit } = await fitted(settings);
    const { X, y } = await readData(HOUSES, { label: "sold" });
    const { train: training, test: held } = splitRows(X, y, { test: 0.25, seed: 3 });
    expect([[...dataset!.ids], [...dataset!.test!.ids]]).toEqual([training.rows, held.rows]);

    const data = HOUSES.split("\n").map((line, at) => (held.rows.includes(at - 1) ? `99${line}` : line));
    const other = await fitted({ ...settings, data: data.join("\n") });
    expect([fit!.options.scale, other.fit!.decide(X)]).toEqual(["standard", fit!.decide(X)]);
  });

  test("takes edits, which bring no test row into training", async () => {
    const figure = await fitted(settings);
    const { ids, test: held } = figure.dataset!;
    const other = 1 - held!.classOf[1];
    figure.set({ edits: readEdits(`${held!.ids[0]}:x ${held!.ids[1]}:c${other}`)! });
    const after = figure.dataset!;
    expect([after.ids, after.test!.ids, after.test!.classOf[0]]).toEqual([ids, held!.ids.slice(1), other]);
  });

  test("gives way to a test file", async () => {
    const { dataset } = await fitted({ ...settings, testData: HOUSES });
    expect([dataset!.X.rows, dataset!.test!.X.rows]).toEqual([24, 24]);
  });
});

describe("class weights", () => {
  test.each([
    // Of 100 rows, 90 are negative and 10 positive.
    ["balanced", [(2 * 50) / 90, (2 * 50) / 10]],
    ["+1:3", [2, 6]],
    ["-1:0.5, 1:4", [1, 8]],
  ])("%s give each class its own ceiling", async (classWeight, expected) => {
    const { fit, solution } = await fitted({ dataset: "imbalanced", noise: 1, kernel: "linear", c: 2, classWeight });
    expect(fit!.ceilings).toEqual(expected.map((ceiling) => expect.closeTo(ceiling, 12)));
    const largest = [0, 1].map((at) =>
      Math.max(...solution!.alpha.filter((_, row) => fit!.dataset.classOf[row] === at)),
    );
    expect(largest).toEqual(expected.map((ceiling) => expect.closeTo(ceiling, 12)));
  });

  test("name the classes as the reader sees them", async () => {
    const { fit } = await started({ dataset: "iris", positive: "setosa", "class-weight": "setosa:2" });
    expect(fit!.ceilings).toEqual([1, 2]);
    const { fitter } = await started({ dataset: "iris", "class-weight": "rose:2" });
    expect(errorMessage(fitter.failure, "en")).toContain("There is no class “rose”");
  });
});
