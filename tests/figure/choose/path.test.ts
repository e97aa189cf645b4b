import { train } from "softmargin";
import { expect, test } from "vitest";
import { boundSpec, computeBound } from "../../../web/figure/analysis/across-c/bound.js";
import { C_VALUES } from "../../../web/figure/analysis/across-c/fits.js";
import { bandsOf, computePath, nextStep, pathSpec, type Path } from "../../../web/figure/analysis/across-c/path.js";
import { labelsOf } from "../../../web/figure/data/dataset.js";
import type { Figure } from "../../../web/figure/state/figure.js";
import { MIRROR } from "../../browser/support/tables.js";
import { started } from "../support.js";

/** Half the widest step of the path, which is a pixel of a chart 800 pixels wide. */
const PIXEL = 1.0175;

async function resultOf(compute, specOf, { settings, dataset }: Figure, timeLimit?: number) {
  let last;
  const control = { signal: new AbortController().signal, report: (part) => (last = part), timeLeft: () => timeLimit };
  await compute(control, specOf(settings, dataset));
  return last;
}

const pathOf = (figure: Figure, timeLimit?: number): Promise<Path> =>
  resultOf(computePath, pathSpec, figure, timeLimit);

test("the two nearest points of a mirrored set become free at C = ½, and the steps go there and back", async () => {
  const path = await pathOf(await started({ data: MIRROR, kernel: "linear" }));
  const bands = bandsOf(path, 0);
  expect(bands.slice(0, 2).map(({ id }) => id)).toEqual([0, 3]);
  const [bounded, free] = bands[0].stretches;
  expect([bounded.category, bounded.from, free.category, free.to]).toEqual(["bounded", 0.01, "free", 1000]);
  expect(Math.abs(Math.log(free.from / 0.5))).toBeLessThan(Math.log(PIXEL));

  const up = nextStep(path, 0, 0.3, 1)!;
  expect(up.changes).toEqual([0, 3].map((id) => ({ id, from: "bounded", to: "free" })));
  expect(nextStep(path, 0, up.c, -1)).toEqual({
    c: 0.5,
    changes: [0, 3].map((id) => ({ id, from: "free", to: "bounded" })),
  });
  expect(nextStep(path, 0, up.c, 1)).toBeUndefined();
  expect(nextStep(path, 0, Infinity, -1)!.c).toBe(0.5);
});

test.each([
  [{ size: "30" }, 0],
  [{ dataset: "imbalanced", size: "30", kernel: "linear", "class-weight": "balanced", "test-split": "0.2" }, 0],
  [{ dataset: "sine", size: "20" }, 0],
  [{ dataset: "penguins", kernel: "linear", "test-split": "0.8" }, 1],
])(
  "for %o, each band has the category of a cold fit, at any C that is a pixel from its changes",
  async (given, pair) => {
    const figure = await started(given);
    const { dataset, options } = figure;
    const bands = bandsOf(await pathOf(figure), pair);
    for (const { stretches } of bands) {
      expect([0.01, ...stretches.map(({ to }) => to)]).toEqual([...stretches.map(({ from }) => from), 1000]);
    }
    let checked = 0;
    for (let power = -1.98; power < 3; power += 0.09) {
      const C = 10 ** power;
      const { rows, category } = (await train(dataset!.X, labelsOf(dataset!), { ...options, C })).solutions[pair];
      expect(bands).toHaveLength(rows.length);
      for (const { id, stretches } of bands) {
        const stretch = stretches.find(({ from, to }) => from * PIXEL < C && C < to / PIXEL);
        if (!stretch) continue;
        expect(stretch.category, `row ${id} at ${C}`).toBe(category[rows.indexOf(dataset!.ids.indexOf(id))]);
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(50 * bands.length);
  },
);

test("the path and the bound make each of their fits once between them", async () => {
  const figure = await started({ size: "20" });
  const { points } = await resultOf(computeBound, boundSpec, figure);
  const ofBound = [...pathSpec(figure.settings, figure.dataset!).known.values()];
  const outline = (await pathOf(figure)).fits.filter((fit) => ofBound.includes(fit));
  expect(outline.map(({ c }) => c)).toEqual(C_VALUES);
  expect(outline.map(({ support }) => support / 20)).toEqual(points.map(({ bound }) => bound));
});

test("the C of a regression is in the units of y", async () => {
  const data = `x,y\n${[1, 4, 2, 8, 5, 7].map((y, x) => `${x},${5000 * y}`).join("\n")}`;
  const { fits } = await pathOf(await started({ data, task: "regression", label: "y" }));
  expect([fits[0].c, fits.at(-1)!.c]).toEqual([100, 1e7]);
});

test("fits that run out of time are left out", async () => {
  const { fits, isCutShort } = await pathOf(await started({ size: "1000" }), 0.001);
  expect(isCutShort).toBe(true);
  expect(fits.map(({ c }) => c)).not.toContain(1000);
});
