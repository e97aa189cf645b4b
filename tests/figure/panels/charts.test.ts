import { describe, expect, test } from "vitest";
import { sum } from "../../../web/core/lists.js";
import { multipliersOf, shownPair, solvedPair } from "../../../web/element/panels/common/pair.js";
import { LANGUAGES } from "../../../web/figure/text/language.js";
import { alphaChart } from "../../../web/plot/charts/alpha.js";
import { biasConstraints } from "../../../web/plot/charts/bias.js";
import { chartFrame, pathThrough, type Chart } from "../../../web/plot/charts/chart.js";
import { lossTotals } from "../../../web/plot/charts/loss.js";
import { marginAxis } from "../../../web/plot/charts/margin-axis.js";
import { histogramOf } from "../../../web/plot/charts/margins.js";
import { multipliersChart } from "../../../web/plot/charts/multipliers.js";
import type { PairRows } from "../../../web/plot/charts/pair-rows.js";
import { LIGHT } from "../../../web/plot/palette.js";
import type { Stamps } from "../../../web/plot/shapes.js";
import { toSvg } from "../../../web/plot/svg.js";
import { flattened, started, textsOf } from "../support.js";
import { pictureOf, placesOf, recomputed } from "./support.js";

const NAMES = ["alpha", "multipliers", "loss", "bias", "margins", "steps", "roc"];
const FITS = [
  { c: "3" },
  { c: "100", dataset: "moons" },
  { c: "1", dataset: "imbalanced", kernel: "linear" },
  { c: "0.01", dataset: "overlapping", kernel: "linear" },
];
/** w = 0.1, and both rows are inside the margin for any b from −1 to 0.9. */
const NO_FREE_SV = { data: "x,label\n0,a\n1,b", label: "label", kernel: "linear", c: "0.1" };

/** Where a chart has an item. */
function spotOf(chart: Chart, item: number): number[] {
  return [...(chart.emphasise!(item).find(({ kind }) => kind === "stamps") as Stamps).positions];
}

function rowsWith(margins: number[], signs = margins.map(() => 1)): PairRows {
  const [margin, sign] = [Float64Array.from(margins), Int8Array.from(signs)];
  return { margin, sign, classes: [0, 1], classCount: 2, category: margins.map(() => "non-sv"), changed: [] };
}

describe("a frame", () => {
  test("with a logarithmic axis puts the powers of ten evenly, and names them", () => {
    const up = { name: "", interval: [0, 1], ticks: [] } as const;
    const { x, axes } = chartFrame(600, 200, { name: "C", interval: [0.005, 20_000], isLog: true }, up);
    expect(x(100) - x(10)).toBeCloseTo(x(0.1) - x(0.01));
    expect(textsOf(axes).filter(Boolean)).toEqual(["0.01", "0.1", "1", "10", "100", "1000", "1e4", "C"]);
  });

  test("breaks a line where a value is missing", () => {
    const measure = { name: "", interval: [0, 4] } as const;
    const path = pathThrough(chartFrame(300, 200, measure, measure), [0, 1, 2, 3, 4], [1, 1, NaN, 1, 1]);
    expect(path.replace(/[^ML]/g, "")).toBe("MLML");
  });

  test("of y·f says so when points lie beyond its ends", () => {
    const texts = (margins: number[]) => marginAxis(rowsWith(margins), 5).ticks!.map(([, text]) => text);
    expect(texts([-500, 900]).slice(0, 4)).toEqual(["0", "1", "≤−12", "≥5"]);
    expect(texts([-12, 5]).join()).not.toMatch(/[≤≥]/);
  });
});

describe.each(FITS)("against sums over the kernel, for %o", (attributes) => {
  test("the totals of the loss", async () => {
    const { fit } = await started(attributes);
    const { margin, slack } = recomputed(fit!);
    const totals = lossTotals(solvedPair(fit!, 0));
    expect(totals.other).toBe(margin.filter((value) => value < 0).length);
    expect(totals.slack).toBeCloseTo(slack, 4);
  });

  test("what each point says of b, which b obeys", async () => {
    const { fit, solution } = await started(attributes);
    const { y, score } = recomputed(fit!);
    const { value, relation } = biasConstraints(solvedPair(fit!, 0).sign, solution!);
    y.forEach((sign, row) => {
      expect(value[row]).toBeCloseTo(sign - score[row], 8);
      const excess = solution!.bias - value[row];
      expect(relation[row] === 0 ? -Math.abs(excess) : relation[row] * excess).toBeGreaterThan(-1e-6);
    });
    const bounds = (side: number) => [...value].filter((_, row) => relation[row] !== -side);
    expect(Math.max(...bounds(1))).toBeCloseTo(solution!.biasInterval[0], 5);
    expect(Math.min(...bounds(-1))).toBeCloseTo(solution!.biasInterval[1], 5);
  });

  test("the histogram's bars left of 0, up to 1 and beyond", async () => {
    const { fit } = await started(attributes);
    const { y, margin } = recomputed(fit!);
    const pair = solvedPair(fit!, 0);
    for (const bins of [5, 17, 40, 100]) {
      const { first, width, counts } = histogramOf(pair, marginAxis(pair, 12).shown, bins);
      [-1, 1].forEach((sign, side) => {
        const below = (edge: number) => margin.filter((value, row) => y[row] === sign && value < edge).length;
        const barsBelow = (edge: number) => sum(counts[side].slice(0, Math.round(edge / width) - first));
        expect([barsBelow(0), barsBelow(1), sum(counts[side])]).toEqual([below(0), below(1 - 1e-5), below(Infinity)]);
      });
    }
  });
});

test("a point with y·f = −10 has ξ = 11, and at f = 0 only the positive class is mistaken", () => {
  expect(lossTotals(rowsWith([-10]))).toEqual({ other: 1, slack: 11 });
  expect(lossTotals(rowsWith([0, 0, 0], [1, -1, -1]))).toEqual({ other: 1, slack: 3 });
});

test("the three categories lie on three arms, and pointing at a mark finds its row", async () => {
  const figure = await started({ c: "3" });
  const pair = solvedPair(figure.fit!, 0);
  const names = { "non-sv": "", free: "", bounded: "", noCeiling: "" };
  const chart = alphaChart(pair, multipliersOf(figure, pair), names, 600, 300);
  const marks = (category: string) =>
    pair.solution.category.flatMap((each, item) => (each === category ? [spotOf(chart, item)] : []));
  const [[corner], [, ceiling], [, floor]] = ["free", "bounded", "non-sv"].map((category) => marks(category)[0]);
  for (const [x, y] of marks("free")) expect([x, y > ceiling, y < floor]).toEqual([corner, true, true]);
  for (const [x, y] of marks("bounded")) expect([x <= corner, y]).toEqual([true, ceiling]);
  for (const [x, y] of marks("non-sv")) expect([x >= corner, y]).toEqual([true, floor]);
  pair.solution.alpha.forEach((alpha, item) => {
    const [x, y] = spotOf(chart, item);
    expect((floor - y) / (floor - ceiling)).toBeCloseTo(alpha / 3, 9);
    expect(chart.pick!(x, y)).toBe(item);
  });
  expect(chart.pick!(590, 10)).toBeUndefined();
});

test("the multipliers keep their places when C changes or a point moves", async () => {
  const figure = await started({ c: "1" });
  const order = () => {
    const pair = solvedPair(figure.fit!, 0);
    const names = { axis: "", classes: ["", ""], ceiling: "", noCeiling: "" } as const;
    const chart = multipliersChart(pair, multipliersOf(figure, pair), names, 400, 210);
    return Array.from(pair.ids, (_, item) => spotOf(chart, item)[0]);
  };
  const before = order();
  expect(new Set(before).size).toBe(40);
  figure.set({ c: 4 });
  figure.data.edit([[3, { class: figure.dataset!.classOf[3], at: [0, 0] }]]);
  await figure.settled();
  expect(order()).toEqual(before);
});

describe("the pictures", () => {
  test("name the ceiling and each class's total, or say why there is no ceiling", async () => {
    const figure = await started(NO_FREE_SV);
    const texts = async () => textsOf((await pictureOf(figure, "multipliers"))!.shapes);
    expect(await texts()).toEqual(expect.arrayContaining(["ceiling C = 0.1", "Σα = 0.1 in each class"]));
    // Two points a unit apart have w = 2, and so α = 2.
    figure.set({ c: Infinity });
    expect(await texts()).toEqual(expect.arrayContaining(["hard margin: no ceiling", "Σα = 2 in each class"]));
    figure.set({ c: 1000 });
    expect(await texts()).toContain("↑ C = 1000 is far above");
  });

  test("put b midway between its two bounds when there is no free SV", async () => {
    const { shapes } = (await pictureOf(await started(NO_FREE_SV), "bias"))!;
    const [[[lower]], [[upper]]] = ["negative", "positive"].map((ink) => placesOf(shapes, ink));
    expect(lower).toBeLessThan(upper);
    expect(flattened(shapes)).toContainEqual(
      expect.objectContaining({ text: "b = −0.05", x: expect.closeTo((lower + upper) / 2) }),
    );
  });

  test("stack the bounds on b from the tightest upward", async () => {
    // w = 1 and b = 0. The rows at 2, 3 and 4 need b ≥ −1, −2 and −3, and their mirror images b ≤ 1, 2 and 3.
    const data = ["x,label", ...[3, 1, 4, 2].flatMap((x) => [`${-x},a`, `${x},b`])].join("\n");
    const { shapes } = (await pictureOf(await started({ ...NO_FREE_SV, data, c: "inf" }), "bias"))!;
    const [[middle]] = placesOf(shapes, "free");
    const upward = (ink: string) =>
      placesOf(shapes, ink)
        .filter(([x]) => Math.abs(x - middle) > 1)
        .sort(([, a], [, b]) => b - a)
        .map(([x]) => x - middle);
    const [unit] = upward("negative");
    expect(unit).toBeGreaterThan(0);
    expect([...upward("negative"), ...upward("positive")]).toEqual(
      [1, 2, 3, -1, -2, -3].map((bound) => expect.closeTo(bound * unit)),
    );
  });

  test("of the pocket algorithm have the count of its line's mistakes, and nothing that needs a scale", async () => {
    const figure = await started({ mode: "pocket" });
    const { dataset, decide } = figure.fit!;
    const mistakes = decide(dataset.X).filter((f, row) => Number(f > 0) !== dataset.classOf[row]).length;
    const texts = textsOf((await pictureOf(figure, "loss"))!.shapes);
    expect(texts).toContain(`0/1 count: ${mistakes}`);
    expect(texts.join()).not.toContain("ξ");
    for (const name of ["alpha", "multipliers", "bias", "steps"]) expect(await pictureOf(figure, name)).toBeUndefined();
  });

  test("follow the pair on show", async () => {
    const figure = await started({ dataset: "iris", pair: "versicolor,virginica" });
    expect([...shownPair(figure)!.ids]).toEqual(Array.from({ length: 100 }, (_, at) => 50 + at));
    expect(textsOf((await pictureOf(figure, "margins"))!.shapes)).toEqual(
      expect.arrayContaining(["versicolor", "virginica"]),
    );
  });

  test("are absent without a fit", async () => {
    const figure = await started({ kernel: "linear", c: "inf" });
    expect(figure.phase).toBe("failed");
    for (const name of NAMES) expect(await pictureOf(figure, name)).toBeUndefined();
  });

  test.each([
    NO_FREE_SV,
    { size: "2", c: "1e9" },
    { dataset: "homework", kernel: "poly", c: "inf" },
    { dataset: "penguins", scale: "standard" },
    { kernel: "sigmoid", c: "30" },
    { kernel: "linear", c: "1e-9" },
    { data: "x,label\n1,a\n1,b\n1,a\n1,b", label: "label", kernel: "linear" },
  ])("have only finite numbers, and marks on the sheet, for %o", async (attributes) => {
    const figure = await started(attributes);
    for (const name of NAMES) {
      for (const [at, width] of [280, 400, 900].entries()) {
        figure.language = LANGUAGES[at];
        const picture = (await pictureOf(figure, name, width))!;
        expect(toSvg(picture, LIGHT)).not.toMatch(/NaN|Infinity|undefined/);
        for (const [x, y] of placesOf(picture.shapes, "positive")) {
          expect(x > 0 && x < width && y > 0 && y < picture.height).toBe(true);
        }
      }
    }
  });

  test("of many rows have no more marks than there is room for", async () => {
    const figure = await started({ dataset: "separable", size: "20000", kernel: "linear" });
    for (const name of NAMES.slice(0, 4)) {
      const marks = placesOf((await pictureOf(figure, name))!.shapes, "positive");
      expect(marks.length).toBeGreaterThan(5);
      expect(marks.length).toBeLessThan(500);
    }
  });
});
