import { train, type TrainOptions } from "softmargin";
import { describe, expect, test } from "vitest";
import { trainOptimal } from "../support/certified.js";
import type { Sample } from "../support/problem.js";
import { oneAgainst, publicRows } from "../support/public-rows.js";
import { hasSharedData, lacksSharedData, sharedJson } from "../support/shared-data.js";

interface Published {
  readonly id: string;
  readonly train: string;
  readonly test: string;
  readonly positive?: number;
  readonly negative: number | "rest";
  readonly options: TrainOptions;
  readonly expect: Partial<Record<"normW" | "trainErrors" | "testErrors" | "supportVectors", number>>;
}

describe.skipIf(lacksSharedData("the published answers"))("on public data", () => {
  test.each(hasSharedData ? sharedJson<Published[]>("published.json") : [])("$id is as published", async (answer) => {
    const read = (name: string, cols?: number): Sample => {
      const sample = publicRows(name, cols);
      return answer.positive === undefined ? sample : oneAgainst(sample, answer.positive, answer.negative);
    };
    const seen = read(answer.train);
    const model = await train(seen.X, seen.y, answer.options);
    expect(model.solution.report.status).toBe("optimal");

    const errors = ({ X, y }: Sample) => model.predict(X).filter((label, row) => label !== y[row]).length;
    const ours = {
      normW: () => model.solution.normW,
      trainErrors: () => errors(seen),
      testErrors: () => errors(read(answer.test, seen.X[0].length)),
      supportVectors: () => model.support.length,
    };
    for (const [name, theirs] of Object.entries(answer.expect)) {
      const found = ours[name as keyof typeof ours]();
      expect(Math.abs(found - theirs), `${name} is ${found}`).toBeLessThanOrEqual(name === "normW" ? theirs / 1000 : 1);
    }
  });

  // The kernel has rank 6, and for most digits thousands of rows lie on the margin.
  test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])("digit %i against the rest is solved to 1e-6", async (digit) => {
    const sample = oneAgainst(publicRows("course/features.train"), digit, "rest");
    await trainOptimal({ ...sample, options: { kernel: "poly", degree: 2, gamma: 1, coef0: 1, C: 0.01, tol: 1e-6 } });
  });
});
