import { train } from "softmargin";
import { expect, test } from "vitest";
import { boundChart } from "../../../web/element/panels/bound/chart.js";
import { LADDER, planSweep, sweep, type Sweep } from "../../../web/element/panels/bound/sweep.js";
import type { Figure } from "../../../web/element/state/figure.js";
import type { Shape } from "../../../web/plot/shapes.js";
import { fitted } from "../support.js";
import { sampleOf } from "./support.js";

async function reportsOf({ settings, dataset }: Figure, timeLimit?: number): Promise<Sweep[]> {
  const reports: Sweep[] = [];
  const { signal } = new AbortController();
  await sweep(
    { signal, report: (part) => reports.push(part), timeLeft: () => timeLimit },
    planSweep(settings, dataset!),
  );
  return reports;
}

function textsOf(shapes: readonly Shape[]): Extract<Shape, { kind: "text" }>[] {
  return shapes.flatMap((shape) => (shape.kind === "text" ? [shape] : "shapes" in shape ? textsOf(shape.shapes) : []));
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

test.each([
  [0.2, 0.5],
  [0, 0.02],
  [0, 1],
  [1, 1],
  [0.3, 0.3],
])("the names of an error of %d and a bound of %d are apart, and on the sheet", (error, bound) => {
  for (const length of [1, 8, LADDER.length]) {
    const rungs = Array.from({ length }, () => ({ error, bound, isFinal: true }));
    const texts = textsOf(boundChart(rungs, 1, "en", 300, 210).shapes);
    const [lower, upper] = ["leave-one-out error", "#SV / N"].map((name) => texts.find(({ text }) => text === name)!);
    expect(lower.y - upper.y).toBeGreaterThanOrEqual(13);
    expect(upper.y).toBeGreaterThan(6);
    expect(lower.y).toBeLessThan(165);
  }
});

test("a click on a tick picks its C, and a C beyond the chart is shown at its edge", () => {
  const chart = boundChart([], Infinity, "en", 600, 300);
  const texts = textsOf(chart.shapes);
  for (const c of [0.01, 1, 100]) {
    expect(LADDER[chart.pick!(texts.find(({ text }) => text === String(c))!.x, 100)!]).toBe(c);
  }
  expect(texts.map(({ text }) => text)).toContain("C = ∞ →");
});
