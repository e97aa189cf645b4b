import { train } from "softmargin";
import { expect, test } from "vitest";
import { boundChart } from "../../../web/element/panels/bound/chart.js";
import { LADDER, planSweep, sweep, type Sweep } from "../../../web/element/panels/bound/sweep.js";
import type { Figure } from "../../../web/element/state/figure.js";
import type { Shape } from "../../../web/plot/shapes.js";
import { fitted, flattened } from "../support.js";
import { sampleOf } from "./support.js";

async function reportsOf({ settings, dataset }: Figure, timeLimit?: number, found?: Sweep): Promise<Sweep[]> {
  const reports: Sweep[] = [];
  const { signal } = new AbortController();
  await sweep(
    { signal, report: (part) => reports.push(part), timeLeft: () => timeLimit, found },
    planSweep(settings, dataset!),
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
    expect(reports.map(({ rungs }) => rungs.length)).toEqual(LADDER.map((_, at) => at + 1));
    const { rungs } = reports.at(-1)!;
    for (const { error, bound } of rungs) expect(error).toBeLessThanOrEqual(bound);
    for (const C of [0.5, 10, 1000]) {
      const options = { kernel, C, gamma: 1, tol: 1e-6 };
      let wrong = 0;
      for (const [row, label] of y.entries()) {
        const model = await train(X, y, { ...options, sampleWeight: y.map((_, other) => Number(other !== row)) });
        wrong += Number(model.predict(X)[row] !== label);
      }
      const bound = (await train(X, y, options)).support.length / y.length;
      expect(rungs[LADDER.indexOf(C)]).toEqual({ error: wrong / y.length, bound, isFinal: true });
    }
  },
);

test("a value of C that runs out of time is not final", async () => {
  const { rungs, isCutShort } = (await reportsOf(await fitted({ size: 600 }), 0.001)).at(-1)!;
  expect(rungs.at(-1)!.isFinal).toBe(false);
  expect(isCutShort).toBe(true);
});

test("a sweep that goes on does only the values of C that are missing or not final", async () => {
  const figure = await fitted({ size: 24 });
  const whole = (await reportsOf(figure)).at(-1)!;
  const rungs = [whole.rungs[0], { error: 1, bound: 1, isFinal: false }, whole.rungs[2]];
  const resumed = (await reportsOf(figure, undefined, { ...whole, rungs })).at(-1)!;
  expect(resumed).toEqual(whole);
  expect(rungs.map((rung, place) => rung === resumed.rungs[place])).toEqual([true, false, true]);
});

test.each([
  [0.2, 0.5],
  [0, 0.02],
  [0, 1],
  [1, 1],
  [0.3, 0.3],
])("the names of an error of %d and a bound of %d are apart, and on the sheet", (error, bound) => {
  for (const length of [1, 8, LADDER.length]) {
    const rungs = Array.from({ length }, () => ({ error, bound, isFinal: true }));
    const texts = labelsIn(boundChart(rungs, 1, "en", 300, 210).shapes);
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
    expect(LADDER[chart.pick!(texts.find(({ text }) => text === String(c))!.x, 100)!]).toBe(c);
  }
  expect(texts.map(({ text }) => text)).toContain("C = ∞ →");
});
