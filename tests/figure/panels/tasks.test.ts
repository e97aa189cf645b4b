import { train } from "softmargin";
import { describe, expect, test } from "vitest";
import { sum } from "../../../web/core/lists.js";
import { shownPair } from "../../../web/element/panels/common/pair.js";
import { PANELS } from "../../../web/element/panels/index.js";
import { measuresOf, scoresOf } from "../../../web/figure/analysis/grid/scores.js";
import { rocOf } from "../../../web/figure/analysis/roc.js";
import { iterates } from "../../../web/figure/analysis/steps/iterates.js";
import { gatherRows } from "../../../web/core/matrix.js";
import { assess } from "../../../web/figure/state/predictions.js";
import { LANGUAGES } from "../../../web/figure/text/language.js";
import { lossTotals } from "../../../web/plot/charts/loss.js";
import { LIGHT } from "../../../web/plot/palette.js";
import { toSvg } from "../../../web/plot/svg.js";
import { SURROUNDED } from "../../browser/support/tables.js";
import { gridOf } from "../choose/support.js";
import { started, textsOf } from "../support.js";
import { pictureOf } from "./support.js";

const { signal } = new AbortController();

describe("the ROC curve", () => {
  test.each([
    [{ "test-split": "0.4", size: "60" }, 0],
    [{ dataset: "iris", features: "sepal_width,sepal_length", "test-split": "0.4", pair: "versicolor,virginica" }, 2],
  ])("of %o has as its area the share of the pairs of rows that f puts in order", async (attributes, pair) => {
    const fit = (await started(attributes)).fit!;
    const { negative, positive } = fit.pairs[pair];
    for (const [kind, rows] of [["training", fit.dataset] as const, ["test", fit.dataset.test!] as const]) {
      const f = [...fit.decide(rows.X)].filter((_, at) => at % fit.pairs.length === pair);
      const [low, high] = [negative, positive].map((wanted) => f.filter((_, row) => rows.classOf[row] === wanted));
      const inOrder = low.flatMap((a) => high.map((b) => (Math.abs(a - b) < 1e-9 ? 0.5 : Number(a < b))));
      const { auc, atZero } = rocOf(await assess(fit, rows, signal), kind, pair)!;
      expect(auc).toBeCloseTo(sum(inOrder) / inOrder.length, 9);
      expect(atZero).toEqual([low, high].map((side) => expect.closeTo(side.filter((v) => v > 0).length / side.length)));
    }
  });

  test("is the diagonal where w = 0, and is absent for test rows of one class", async () => {
    const figure = await started({ data: SURROUNDED, kernel: "linear", "test-data": "x,y,class\n1,1,no\n2,2,no" });
    const texts = textsOf((await pictureOf(figure, "roc"))!.shapes);
    expect(texts.filter((text) => text.includes("AUC"))).toEqual(["Training: AUC = 0.500"]);
  });
});

describe("class weights", () => {
  test("give each class its own ceiling", async () => {
    const figure = await started({ dataset: "overlapping", kernel: "linear", c: "2", "class-weight": "+1:3" });
    expect(textsOf((await pictureOf(figure, "alpha"))!.shapes)).toEqual(expect.arrayContaining(["C", "3C"]));
    expect(textsOf((await pictureOf(figure, "multipliers"))!.shapes)).toContain("ceiling C × weight = 2, 6");
  });

  test.each(["balanced", "virginica:4"])("of %s lead the solver's steps to the figure's own fit", async (weight) => {
    const fit = (await started({ dataset: "iris", edits: "100-129:x", "class-weight": weight })).fit!;
    let last;
    for await (const iterate of iterates(fit, 2, signal)) last = iterate;
    expect(last.dual).toBeCloseTo(fit.solutions[2].report.dual, 6);
  });
});

describe("a regression", () => {
  test("charges the tube's loss and the square", async () => {
    // With no feature to go by, f is the median, 1. The residuals are −1, 0 and 3.
    const attributes = { data: "x,y\n0,0\n0,1\n0,4", label: "y", task: "regression", epsilon: "0", kernel: "linear" };
    expect(lossTotals(shownPair(await started(attributes))!)).toEqual({ slack: 4, other: 10 });
    // Any f from 0.5 to 1.5 leaves the middle row in the tube, and the other two a slack of 3 between them.
    expect(lossTotals(shownPair(await started({ ...attributes, epsilon: "0.5" }))!).slack).toBeCloseTo(3, 9);
  });

  test("has a grid of root mean squared errors", async () => {
    const figure = await started({ dataset: "sine", size: "12", folds: "12", "grid-c": "2", "grid-gamma": "0.5" });
    const { X, targets, test: fresh } = figure.dataset!;
    const all = [...targets!.keys()];
    const fitOf = (rows: number[]) =>
      train(
        gatherRows(X, rows),
        rows.map((row) => targets![row]),
        { task: "regression", C: 2, gamma: 0.5, epsilon: 0.1 },
      );
    const rmse = (y, f) => Math.sqrt(sum(y.map((value, row) => (value - f[row]) ** 2)) / y.length);
    const heldOut = [];
    for (const row of all) heldOut.push((await fitOf(all.filter((other) => other !== row))).predict(X)[row]);
    const model = await fitOf(all);
    const grid = await gridOf(figure);
    expect(Object.fromEntries(measuresOf(grid).map((by) => [by, scoresOf(grid, by)[0].value]))).toEqual({
      cv: expect.closeTo(rmse(targets, heldOut), 5),
      train: expect.closeTo(rmse(targets, model.predict(X)), 5),
      test: expect.closeTo(rmse(fresh!.targets, model.predict(fresh!.X)), 5),
    });
  });
});

test.each([
  { dataset: "sine", size: "12" },
  { dataset: "sine", size: "12", epsilon: "5" },
  { dataset: "line", size: "12", epsilon: "0", kernel: "linear" },
  { data: "x,y\n1,7e6\n2,7e6\n3,7e6", label: "y", task: "regression" },
  { dataset: "clusters", size: "20" },
  { dataset: "clusters", size: "20", nu: "1" },
  { dataset: "separable", size: "12", c: "inf", "class-weight": "+1:50" },
  { dataset: "imbalanced", size: "20", kernel: "sigmoid", "class-weight": "+1:50" },
])("the pictures of the panels that apply to %o have only finite numbers", async (attributes) => {
  const figure = await started(attributes);
  for (const [at, name] of ["path", "alpha", "multipliers", "loss", "residuals", "roc"].entries()) {
    if (PANELS.get(name)!.tasks?.includes(figure.dataset!.task) === false) continue;
    figure.language = LANGUAGES[at % 3];
    expect(toSvg((await pictureOf(figure, name))!, LIGHT), name).not.toMatch(/NaN|Infinity|undefined/);
  }
});
