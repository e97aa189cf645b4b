/** The splits that `crossValidate` deals, and the scores that it works out. */
import { crossValidate, readData } from "softmargin";
import { describe, expect, test } from "vitest";
import { clouds, distance, manyClouds, sumOver, tabulate } from "../support/problem.js";
import { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";
import { dataText, lacksSharedData } from "../support/shared-data.js";
import { onLine } from "./support.js";

const HARD_LINEAR = { kernel: "linear", C: Infinity, tol: 1e-9 } as const;

describe("scores, worked out on paper", () => {
  // The fold numbered 7 trains f(x) = x − 1 for the fold numbered 3, which trains f(x) = x − 4 for it.
  const X = onLine(0, 2, 6, 3, 5, -1, 4.5);
  const y = ["a", "b", "b", "a", "b", "a", "a"];
  const options = { ...HARD_LINEAR, folds: [7, 7, 7, 3, 3, 3, 3], sampleWeight: [1, 1, 5, 1, 1, 1, 0] };

  test("for two classes, where a weightless row is predicted and not counted", async () => {
    const result = await crossValidate(X, y, options);
    expect(distance(result.decisionValues, [-4, -2, 2, 2, 4, -2, 3.5])).toBeLessThan(1e-9);
    expect(distance(result.margins.subarray(0, 6), [4, -2, 2, -2, 4, 2])).toBeLessThan(1e-9);
    expect(result.margins[6]).toBeNaN();
    expect(result.suspects.slice(0, 2).sort()).toEqual([1, 3]);
    expect(result.suspects).toHaveLength(6);
    expect(result).toMatchObject({
      classes: ["a", "b"],
      predictions: ["a", "a", "b", "b", "b", "a", "b"],
      folds: [1, 1, 1, 0, 0, 0, 0],
      heldOut: [Int32Array.of(3, 4, 5, 6), Int32Array.of(0, 1, 2)],
      error: 2 / 6,
      foldErrors: [1 / 3, 1 / 3],
      spread: 0,
      warnings: [],
    });
  });

  test("for uneven classes and folds", async () => {
    const result = await crossValidate(onLine(0, 2, 3, 5, -2, 2.5), [0, 1, 0, 1, 0, 0], {
      ...HARD_LINEAR,
      folds: [0, 0, 1, 1, 1, 1],
    });
    // The negatives have −4, 2, −3 and 1.5, and the positives −2 and 4.
    expect(result.auc).toBe((2 + 4) / 8);
    expect(result.confusion.flat()).toEqual([2, 2, 1, 1]);
    const other = await crossValidate(onLine(0, 2, 3, 5, -2, -3), [0, 1, 0, 1, 0, 0], {
      ...HARD_LINEAR,
      folds: [0, 0, 1, 1, 1, 1],
    });
    expect(other).toMatchObject({ error: 2 / 6, foldErrors: [1 / 2, 1 / 4], balancedAccuracy: (3 / 4 + 1 / 2) / 2 });
    expect(other.spread).toBeCloseTo(Math.SQRT2 / 8, 12);
  });

  test("rows that cannot be told apart have an AUC of ½", async () => {
    const { auc } = await crossValidate(onLine(1, 1, 1, 1), [0, 1, 0, 1], { kernel: "linear", folds: 2 });
    expect(auc).toBe(0.5);
  });

  test("with three classes the margin is the least of a row's own pairs, and there is no AUC", async () => {
    const result = await crossValidate(onLine(0, 2, 4, 0.5, 3.5, 5.5), [0, 1, 2, 0, 1, 2], {
      ...HARD_LINEAR,
      folds: [0, 0, 0, 1, 1, 1],
    });
    // The pairs of the first three rows are x − 1, (x − 2) / 2 and x − 3.
    expect(distance(result.margins.subarray(3), [0.5, -0.5, 1.75])).toBeLessThan(1e-9);
    expect(result.suspects.indexOf(4)).toBeLessThan(result.suspects.indexOf(3));
    expect(result).not.toHaveProperty("auc");
  });
});

describe("splits", () => {
  const uneven = (random: Random) => {
    const { X } = clouds(random, 60);
    return { X, y: X.map((_, row) => (row < 3 ? row : random.pick([0, 0, 0, 1, 1, 2]))) };
  };
  const countOf = (label: number, y: number[], rows: Iterable<number>) =>
    [...rows].filter((row) => y[row] === label).length;
  const expectFairShares = (y: number[], rows: Int32Array, share: number) => {
    expect(Math.abs(rows.length - share * y.length)).toBeLessThan(1);
    for (const label of y)
      expect(Math.abs(countOf(label, y, rows) - share * countOf(label, y, y.keys()))).toBeLessThan(1);
  };

  test("folds hold each row once, and each class evenly", () =>
    forSeeds(10, async (random) => {
      const { X, y } = uneven(random);
      const folds = random.integer(2, 9);
      const { heldOut } = await crossValidate(X, y, { folds, seed: random.integer(0, 99) });
      expect(heldOut.flatMap((rows) => [...rows]).sort((a, b) => a - b)).toEqual([...y.keys()]);
      for (const rows of heldOut) expectFairShares(y, rows, 1 / folds);
    }));

  test("hold-outs have their size, no row twice, and each class's share", () =>
    forSeeds(10, async (random) => {
      const { X, y } = uneven(random);
      const size = random.integer(1, 50);
      const { heldOut } = await crossValidate(X, y, { holdOuts: { count: 4, size: random.pick([size, size / 60]) } });
      expect(heldOut.map((rows) => new Set(rows).size)).toEqual([size, size, size, size]);
      for (const rows of heldOut) expectFairShares(y, rows, size / 60);
    }));

  test("the seed decides them, and they can be given back", async () => {
    const { X, y } = uneven(new Random(1));
    const first = await crossValidate(X, y, { seed: 4 });
    expect(first.foldErrors).toHaveLength(5);
    expect(await crossValidate(X, y, { seed: 4 })).toEqual(first);
    expect(await crossValidate(X, y, { folds: first.folds })).toEqual(first);
    expect((await crossValidate(X, y, { seed: 5 })).folds).not.toEqual(first.folds);
  });

  test("under hold-outs the scores pool them all, and a row may have no prediction", async () => {
    const { X, y } = manyClouds(new Random(2), 60, 2, 3);
    const result = await crossValidate(X, y, { holdOuts: { count: 6, size: 10 } });
    expect(result.error).toBeCloseTo(sumOver(6, (split) => result.foldErrors[split]) / 6, 12);
    expect(result.confusion.flat().reduce((a, b) => a + b)).toBe(60);
    expect(result.folds).toEqual(tabulate(60, (row) => result.heldOut.findIndex((rows) => rows.includes(row))));
    const unseen = result.folds.indexOf(-1);
    expect([result.predictions[unseen], result.decisionValues[3 * unseen]]).toEqual([undefined, NaN]);
    expect(new Set(result.suspects)).toEqual(new Set(result.heldOut.flatMap((rows) => [...rows])));
  });

  test("a class with fewer rows than folds gets a warning", async () => {
    const { X, y } = clouds(new Random(3), 20);
    const { warnings, predictions } = await crossValidate([...X, [9, 9]], [...y, 7]);
    expect(warnings).toEqual([expect.stringMatching(/too few rows to be in every fold: 7/)]);
    expect(predictions[20]).not.toBe(7);
  });

  test("so does a class that the caller's folds keep together", async () => {
    const { warnings } = await crossValidate(onLine(0, 1, 5, 6), [0, 0, 1, 1], { folds: [0, 1, 1, 1] });
    expect(warnings).toEqual([expect.stringMatching(/only one fold.*: 1/)]);
  });

  test("with under five rows, each is a fold", async () => {
    expect((await crossValidate(onLine(0, 1, 5, 6), [0, 0, 1, 1])).foldErrors).toHaveLength(4);
  });

  test("a class without weight is left out, as train leaves it out", async () => {
    const { X, y } = manyClouds(new Random(4), 45, 2, 3);
    const result = await crossValidate(X, y, { classWeight: { 0: 0 }, gamma: 1 });
    const rest = await crossValidate(
      X.filter((_, row) => y[row] > 0),
      y.filter(Boolean),
      { gamma: 1 },
    );
    expect(result).toMatchObject({ classes: [1, 2], confusion: rest.confusion, foldErrors: rest.foldErrors });
  });
});

describe.skipIf(lacksSharedData("the suspect rows of wdbc"))(
  "of 28 flipped labels in wdbc, the top 28 suspects hold",
  () => {
    test.each([
      [0.8, {}],
      [0.6, { C: 100 }],
    ])("%d on average with %o", async (share, options) => {
      const { X, y } = await readData(dataText("csv/wdbc_kaggle.csv"), { label: "diagnosis" });
      const seeds = 10;
      let found = 0;
      for (let seed = 0; seed < seeds; seed++) {
        const flipped = new Random(seed).shuffled(y.keys()).slice(0, 28);
        const noisy = y.map((label, row) => (label === "M") !== flipped.includes(row));
        const { suspects } = await crossValidate(X, noisy, { ...options, scale: "standard", seed });
        found += suspects.slice(0, 28).filter((row) => flipped.includes(row)).length;
      }
      expect(found / (28 * seeds)).toBeGreaterThanOrEqual(share);
    });
  },
);
