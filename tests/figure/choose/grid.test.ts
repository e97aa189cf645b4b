import { crossValidate, gridSearch, train } from "softmargin";
import { describe, expect, test } from "vitest";
import { gridPicture } from "../../../web/site/lesson/build/grid-picture.js";
import { gridSpec } from "../../../web/figure/analysis/grid/spec.js";
import { scoresOf, valueOf, winnerOf, winsBy } from "../../../web/figure/analysis/grid/scores.js";
import type { Cell } from "../../../web/figure/analysis/grid/compute.js";
import { errorMessage } from "../../../web/figure/text/errors.js";
import { fitted } from "../support.js";
import { reportsOf, sampleOf, gridOf } from "./support.js";

const NINE = { gridC: [0.1, 1, 100], gridGamma: [0.1, 1, 10] };
/** Two clumps far apart, which nearly every cell separates. */
const CLUMPS = `x,z,y\n${Array.from({ length: 20 }, (_, at) => `${(at % 2) * 4 + at / 50},${(at % 3) / 10},${at % 2}`).join("\n")}`;

describe("the plan", () => {
  test("is the same whichever cell is loaded and whichever measure is shown", async () => {
    const { settings, dataset } = await fitted({});
    const keyOf = (patch: object) => gridSpec({ ...settings, ...patch }, dataset!).key;
    expect(keyOf({ c: 100, gamma: 10, gridMeasure: "sv", mode: "pocket" })).toBe(keyOf({}));
    for (const patch of [{ kernel: "poly" }, { scale: "standard" }, { folds: 4 }, { holdOuts: 5 }, { gridC: [1] }]) {
      expect(keyOf(patch)).not.toBe(keyOf({}));
    }
  });

  test("sorts the lists, drops repeats, and has one row for the linear kernel", async () => {
    const { settings, dataset } = await fitted({ gridC: [Infinity, 10, 1, 10], gridGamma: [2, 1], kernel: "linear" });
    expect(gridSpec(settings, dataset!).choices).toEqual([{ c: 1 }, { c: 10 }, { c: Infinity }]);
    expect(gridSpec({ ...settings, kernel: "rbf" }, dataset!).gammas).toEqual([1, 2]);
  });

  test.each([
    { dataset: "penguins" },
    { dataset: "penguins", scale: "standard" },
    { dataset: "penguins", features: ["flipper length", "body mass"] },
    { dataset: "iris" },
  ] as const)("has γ on both sides of the scale of %j", async (given) => {
    const { settings, dataset } = await fitted(given);
    const { gamma } = (await train(...sampleOf(dataset!), { scale: settings.scale })).options;
    const { gammas, hasThumbnails } = gridSpec(settings, dataset!);
    expect(gammas[0]).toBeLessThan(gamma / 2);
    expect(gammas.at(-1)).toBeGreaterThan(gamma * 2);
    expect(hasThumbnails).toBe("features" in given);
  });
});

describe("the cells", () => {
  test("have the numbers of separate calls of the library", async () => {
    const figure = await fitted({ ...NINE, folds: 4 });
    const [X, y] = sampleOf(figure.dataset!);
    const { test: unseen, table } = figure.dataset!;
    const grid = await gridOf(figure);
    expect(grid.cells).toHaveLength(9);
    for (const cell of grid.cells) {
      const options = { C: cell.c, gamma: cell.gamma, tol: 1e-6 };
      const model = await train(X, y, options);
      expect(valueOf(grid, cell, "cv")).toBe((await crossValidate(X, y, { ...options, folds: 4 })).error);
      expect(valueOf(grid, cell, "sv")).toBe(model.support.length / y.length);
      expect(valueOf(grid, cell, "test")).toBeCloseTo(1 - model.score(unseen!.X, table.test!.y), 12);
      expect(cell.summary!.error).toBe(model.predict(X).filter((label, row) => label !== y[row]).length / y.length);
      // At the optimum the dual objective is Σα − ½‖w‖².
      const [{ normW, alphaSum }] = cell.summary!.pairs;
      expect(alphaSum - normW ** 2 / 2).toBeCloseTo(model.solution.report.dual, 6);
    }
  });

  test("fill in one by one, and the progress rises to 1", async () => {
    const { reports } = await reportsOf(await fitted(NINE));
    const counts = (name: "summary" | "validation") =>
      new Set(reports.map(({ cells }) => cells.filter((cell) => cell[name]).length));
    for (let count = 1; count <= 9; count++) expect([...counts("summary")]).toContain(count);
    for (let count = 1; count <= 9; count++) expect([...counts("validation")]).toContain(count);
    const progress = reports.map((report) => report.progress);
    expect(progress).toEqual([...progress].sort((a, b) => a - b));
    expect(progress.at(-1)).toBe(1);
  });

  test.each([{ data: CLUMPS }, { dataset: "homework" }, { dataset: "iris" }, {}] as const)(
    "have the winners of gridSearch, ties too, on set %#",
    async (given) => {
      const figure = await fitted({ ...NINE, ...given });
      const grid = await gridOf(figure);
      for (const [measure, criterion] of [
        ["cv", "error"],
        ["sv", "supportFraction"],
      ] as const) {
        const values = { C: NINE.gridC, gamma: NINE.gridGamma };
        const { best } = await gridSearch(...sampleOf(figure.dataset!), { grid: values, criterion, tol: 1e-6 });
        expect(winnerOf(grid, measure)).toMatchObject({ c: best.options.C, gamma: best.options.gamma });
      }
    },
  );

  test.each([{}, { holdOuts: 4 }, { kernel: "linear" }] as const)(
    "that were found before a stop are kept, and the rest come out as in one run, with %j",
    async (given) => {
      const figure = await fitted({ ...NINE, ...given });
      const whole = await gridOf(figure);
      const lacking = Math.floor(whole.cells.length / 2);
      const cells = whole.cells.with(lacking, whole.spec.choices[lacking]);
      const { reports, failure } = await reportsOf(figure, undefined, { ...whole, cells });
      const resumed = reports.at(-1)!;
      const numbersOf = ({ summary, validation }: Cell) => ({ summary, validation });
      expect([failure, resumed.progress]).toEqual([undefined, 1]);
      expect(resumed.cells.map(numbersOf)).toEqual(whole.cells.map(numbersOf));
      const redone = (name: "summary" | "validation") =>
        [...cells.keys()].filter((index) => resumed.cells[index][name] !== whole.cells[index][name]);
      expect(redone("summary")).toEqual([lacking]);
      expect(redone("validation")).toEqual(Object.keys(given).length > 0 ? [...cells.keys()] : [3, 4, 5]);
    },
  );

  test("count each hold-out's winner once", async () => {
    const figure = await fitted({ gridC: [1], gridGamma: [0.1, 1, 10], holdOuts: 30, holdOutSize: 10 });
    const errors: (readonly number[])[] = [];
    for (const gamma of [0.1, 1, 10]) {
      const options = { gamma, tol: 1e-6, holdOuts: { count: 30, size: 10 } };
      errors.push((await crossValidate(...sampleOf(figure.dataset!), options)).foldErrors);
    }
    const wins = [0, 0, 0];
    for (let split = 0; split < 30; split++) {
      const rivals = errors.map((ofGamma) => ofGamma[split]);
      wins[rivals.indexOf(Math.min(...rivals))]++;
    }
    const grid = await gridOf(figure);
    expect([...winsBy(grid, "gamma").values()]).toEqual(wins);
    expect([...winsBy(grid, "c")]).toEqual([[1, 30]]);
  });

  test("fail where there is no hard margin, and never win there", async () => {
    const grid = await gridOf(await fitted({ kernel: "linear", dataset: "xor", gridC: [1, Infinity] }));
    for (const measure of ["cv", "sv", "test"] as const) {
      expect(scoresOf(grid, measure)).toMatchObject([
        { state: "final", won: ["cv", "sv", "test"] },
        { state: "failed", value: NaN, won: [] },
      ]);
    }
  });

  test("that did not converge say so, and lose to one that did", async () => {
    const grid = await gridOf(await fitted({ data: CLUMPS, gridC: [1, 10], gridGamma: [1] }));
    const [first, second] = grid.cells;
    const stopped = { ...first, validation: { ...first.validation!, status: "limit" as const } };
    expect(winnerOf(grid, "cv")).toBe(first);
    expect(scoresOf({ ...grid, cells: [stopped, second] }, "cv")).toMatchObject([
      { state: "unconverged" },
      { state: "final", won: expect.arrayContaining(["cv"]) },
    ]);
  });

  test.each([40, 2.5, 0.999])("keep the fits of all rows when a hold-out of %d is refused", async (holdOutSize) => {
    const { reports, failure } = await reportsOf(await fitted({ ...NINE, holdOuts: 3, holdOutSize }));
    expect(errorMessage(failure, "en")).toContain(`A hold-out of ${holdOutSize} cannot be taken from 40 rows`);
    expect(reports.at(-1)!.cells.every((cell) => cell.summary)).toBe(true);
  });
});

test("the still picture has nine thumbnails, with C across and γ upward", async () => {
  const figure = await fitted({ ...NINE, gridMeasure: "sv" });
  const { shapes, width, height } = (await gridPicture(figure, 600))!;
  const texts = shapes.filter((shape) => shape.kind === "text");
  const at = (text: string) => texts.find((shape) => shape.text === text)!;
  expect(shapes.filter((shape) => shape.kind === "group" && shape.shapes.length > 0)).toHaveLength(9);
  expect(at("C = 0.1").x).toBeLessThan(at("C = 100").x);
  expect(at("γ = 0.1").y).toBeGreaterThan(at("γ = 10").y);
  expect(texts.filter(({ text }) => /^[\d.]+%/.test(text))).toHaveLength(9);
  expect(texts.every(({ x, y }) => x > 0 && x < width && y > 0 && y < height)).toBe(true);
});
