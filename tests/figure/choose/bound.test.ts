import { train } from "softmargin";
import { expect, test } from "vitest";
import { boundChart } from "../../../web/element/panels/bound/chart.js";
import { boundSpec, computeBound, type Bound } from "../../../web/figure/analysis/across-c/bound.js";
import { C_VALUES } from "../../../web/figure/analysis/across-c/fits.js";
import type { Figure } from "../../../web/figure/state/figure.js";
import type { Shape } from "../../../web/plot/shapes.js";
import { fitted, flattened } from "../support.js";
import { sampleOf } from "./support.js";

async function reportsOf({ settings, dataset }: Figure, timeLimit?: number, found?: Bound): Promise<Bound[]> {
  const reports: Bound[] = [];
  const { signal } = new AbortController();
  await computeBound(
    { signal, report: (part) => reports.push(part), timeLeft: () => timeLimit, found },
    boundSpec(settings, dataset!),
  );
  return reports;
}

function labelsIn(shapes: readonly Shape[]) {
  return flattened(shapes).filter((shape) => shape.kind === "text");
}

test.each(["rbf", "linear"] as const)(
  "with the %s kernel, the error is that of N fits, and under #SV / N",
  async (kernel) => {
    const figure = await fitted({ kernel, size: 24 });
    const [X, y] = sampleOf(figure.dataset!);
    const reports = await reportsOf(figure);
    expect(reports.map(({ points }) => points.length)).toEqual(C_VALUES.map((_, at) => at + 1));
    const { points } = reports.at(-1)!;
    for (const { error, bound } of points) expect(error).toBeLessThanOrEqual(bound);
    for (const C of [0.5, 10, 1000]) {
      const options = { kernel, C, gamma: 1, tol: 1e-6 };
      let wrong = 0;
      for (const [row, label] of y.entries()) {
        const model = await train(X, y, { ...options, sampleWeight: y.map((_, other) => Number(other !== row)) });
        wrong += Number(model.predict(X)[row] !== label);
      }
      const bound = (await train(X, y, options)).support.length / y.length;
      expect(points[C_VALUES.indexOf(C)]).toEqual({ error: wrong / y.length, bound, isFinal: true });
    }
  },
);

test("a value of C that runs out of time is not final", async () => {
  const { points, isCutShort } = (await reportsOf(await fitted({ size: 600 }), 0.001)).at(-1)!;
  expect(points.at(-1)!.isFinal).toBe(false);
  expect(isCutShort).toBe(true);
});

test("a sweep that goes on does only the values of C that are missing or not final", async () => {
  const figure = await fitted({ size: 24 });
  const whole = (await reportsOf(figure)).at(-1)!;
  const points = [whole.points[0], { error: 1, bound: 1, isFinal: false }, whole.points[2]];
  const resumed = (await reportsOf(figure, undefined, { ...whole, points })).at(-1)!;
  expect(resumed).toEqual(whole);
  expect(points.map((point, index) => point === resumed.points[index])).toEqual([true, false, true]);
});

test.each([
  [0.2, 0.5],
  [0, 0.02],
  [0, 1],
  [1, 1],
  [0.3, 0.3],
])("the names of an error of %d and a bound of %d are apart, and on the sheet", (error, bound) => {
  for (const length of [1, 8, C_VALUES.length]) {
    const points = Array.from({ length }, () => ({ error, bound, isFinal: true }));
    const texts = labelsIn(boundChart(points, 1, "en", 300, 210).shapes);
    const [lower, upper] = ["leave-one-out error", "#SV / N"].map((name) => texts.find(({ text }) => text === name)!);
    expect(lower.y - upper.y).toBeGreaterThanOrEqual(13);
    expect(upper.y).toBeGreaterThan(6);
    expect(lower.y).toBeLessThan(165);
  }
});

test("a click on a tick picks its C, and a C beyond the chart is shown at its edge", () => {
  const chart = boundChart([], Infinity, "en", 600, 300);
  const texts = labelsIn(chart.shapes);
  for (const c of [0.01, 1, 100]) {
    expect(C_VALUES[chart.pick!(texts.find(({ text }) => text === String(c))!.x, 100)!]).toBe(c);
  }
  expect(texts.map(({ text }) => text)).toContain("C = ∞ →");
});
