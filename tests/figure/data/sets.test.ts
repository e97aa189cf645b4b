import { createHash } from "node:crypto";
import { train } from "softmargin";
import { describe, expect, test } from "vitest";
import { DATASETS, datasetsFor, generatorDefaults } from "../../../web/figure/data/sets/index.js";
import { fitted } from "../support.js";
import { load } from "./support.js";

const GENERATED = datasetsFor("classification").filter(generatorDefaults);

describe("the built-in sets", () => {
  test("never change, since a link holds only their name, size, noise and seed", async () => {
    const digests: Record<string, string> = {};
    for (const dataset of DATASETS) {
      const tables = [await load({ dataset }), await load({ dataset, size: 500, noise: 0.85, seed: 2 ** 32 - 1 })];
      const rows = tables.flatMap((table) => [table, table.test]).map((rows) => rows && [[...rows.X.data], rows.y]);
      digests[dataset] = createHash("sha256").update(JSON.stringify(rows)).digest("hex").slice(0, 24);
    }
    await expect(`${JSON.stringify(digests, null, 2)}\n`).toMatchFileSnapshot("./fixtures/sets-version-1.json");
  });

  test.each(GENERATED)("%s has both classes from two points on, and only gains points as it grows", async (dataset) => {
    for (const seed of [0, 1, 2, 3]) {
      const [two, many] = [await load({ dataset, seed, size: 2 }), await load({ dataset, seed, size: 300 })];
      expect([...two.y].sort()).toEqual([-1, 1]);
      expect(many.X.data.slice(0, 4)).toEqual(two.X.data);
      expect([many.X.rows, many.test?.X.rows]).toEqual([300, 1000]);
      expect(many.test?.X.data.slice(0, 4)).not.toEqual(two.X.data);
    }
  });

  test.each(GENERATED)("%s suits γ = 1", async (dataset) => {
    const { X, y, test } = await load({ dataset });
    expect((await train(X, y, { gamma: 1 })).score(test!.X, test!.y)).toBeGreaterThan(0.8);
  });

  test("a line separates the separable set at any noise, and not the one with an outlier", async () => {
    const hard = { kernel: "linear", C: Infinity } as const;
    const { X, y } = await load({ dataset: "separable", noise: 1, size: 2000 });
    expect((await train(X, y, hard)).score(X, y)).toBe(1);
    const outlier = await load({ dataset: "outlier" });
    await expect(train(outlier.X, outlier.y, hard)).rejects.toMatchObject({ code: "NOT_SEPARABLE" });
  });

  test("the opening example has all three categories, and overfits as C grows", async () => {
    expect(Math.min(...Object.values((await fitted({ c: 3 })).solution!.counts))).toBeGreaterThan(5);
    const { X, y, test } = await load({});
    const models = await Promise.all([1, 10, 100].map((C) => train(X, y, { C, gamma: 1 })));
    for (const at of [1, 2]) {
      expect(models[at].score(X, y)).toBeGreaterThan(models[at - 1].score(X, y));
      expect(models[at].score(test!.X, test!.y)).toBeLessThan(models[at - 1].score(test!.X, test!.y));
    }
  });

  test("the homework's boundary is (8x₁² − 16x₁ + 6x₂² − 15) / 9", async () => {
    const { fit } = await fitted({ dataset: "homework", kernel: "poly", c: Infinity });
    expect(fit!.model!.decisionFunction([[3, 1]])[0]).toBeCloseTo((72 - 48 + 6 - 15) / 9, 4);
  });

  test("the real sets have their published sizes, and any two features make a plane", async () => {
    const iris = await load({ dataset: "iris", features: ["petal width", "Petal_Length"] });
    expect([iris.X.rows, iris.featureNames]).toEqual([150, ["petal width", "petal length"]]);
    expect([...iris.X.data.slice(0, 2), iris.y[0]]).toEqual([0.2, 1.4, "setosa"]);
    const { y } = await load({ dataset: "penguins" });
    const sizes = ["Adelie", "Chinstrap", "Gentoo"].map((name) => y.filter((label) => label === name).length);
    expect(sizes).toEqual([151, 68, 123]);
  });
});
