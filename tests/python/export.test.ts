/** Models that `softmargin_export.py` writes must predict as they do in scikit-learn. */
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as library from "softmargin";
import * as plain from "softmargin/predict";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/support/paths.mjs";
import { distance } from "../api/support/problem.js";
import { blocksOf } from "../package/support/samples.js";
import { scratchFolder } from "../support/scratch.js";

const PYTHON = process.env["SOFTMARGIN_PYTHON"] || "python3";
const lacksScikitLearn = spawnSync(PYTHON, ["-c", "import sklearn"]).status !== 0;
if (lacksScikitLearn) process.stderr.write("Skipped the export from scikit-learn. Set SOFTMARGIN_PYTHON.\n");

function python(words: string[], cwd = ROOT): string {
  const env = { ...process.env, PYTHONPATH: join(ROOT, "python") };
  return execFileSync(PYTHON, ["-B", ...words], { cwd, env, encoding: "utf8", maxBuffer: Infinity });
}

/** scikit-learn's values for more than two classes are positive for the earlier of a pair, in its own order. */
function inOurPairs(values: number[], theirs: unknown[], ours: readonly unknown[]): number[] {
  const pairsOf = (classes: readonly unknown[]) => classes.flatMap((a, at) => classes.slice(at + 1).map((b) => [a, b]));
  const place = (a: unknown, b: unknown) => pairsOf(theirs).findIndex(([first, second]) => first === a && second === b);
  return pairsOf(ours).map(([a, b]) => (place(a, b) >= 0 ? -values[place(a, b)] : values[place(b, a)]));
}

describe.skipIf(lacksScikitLearn)("scikit-learn", () => {
  let printed;
  beforeAll(() => void (printed = JSON.parse(python(["tests/python/cases.py"]))));

  test.each([
    ["softmargin", library],
    ["softmargin/predict", plain],
  ])("its models give their decision values, labels and probabilities in %s", async (_, { loadModel }) => {
    expect(printed.cases.length).toBeGreaterThan(100);
    for (const { name, model: text, X, classes, predict, decision_function, predict_proba } of printed.cases) {
      const model = await loadModel(text);
      const values = (decision_function ?? predict).flatMap((row) =>
        Array.isArray(row) ? inOurPairs(row, classes, model.classes) : row,
      );
      expect(distance(model.decisionFunction(X), values), name).toBeLessThan(1e-9);
      if (decision_function) expect(model.predict(X), name).toEqual(predict);
      if (!predict_proba) continue;
      const probabilities = predict_proba.flatMap((row) => model.classes.map((label) => row[classes.indexOf(label)]));
      // scikit-learn iterates even for two classes, and stops at a misfit of 0.005 / 2.
      expect(distance(model.predictProba(X).flat(), probabilities), name).toBeLessThan(
        classes.length === 2 ? 0.01 : 1e-9,
      );
    }
  });

  test("a linear model's file holds no training row", () => {
    const saved = printed.cases
      .map(({ model }) => JSON.parse(model))
      .filter(({ options }) => options.kernel === "linear");
    expect(new Set(saved.map(({ supportVectors }) => supportVectors.data.length))).toEqual(new Set([0]));
  });

  test("a model of a data frame takes records", () => {
    const { model, X, predict } = printed.named;
    const records = X.map(([a, b, c, d, e]) => ({ e, d, c, b, a }));
    expect(distance(plain.loadModel<plain.RegressionModel>(model).predict(records), predict)).toBeLessThan(1e-9);
  });

  test("anything else is refused by name", () => {
    for (const [name, message] of Object.entries(printed.refusals)) expect(message).toContain(name);
  });

  test("the sample in the docs writes a model that knows the first and last iris", async () => {
    const folder = scratchFolder();
    python(["-c", blocksOf(readFileSync(join(ROOT, "docs/migrating.md"), "utf8"), "python").join("\n")], folder);
    const model = await library.loadModel(readFileSync(join(folder, "iris.json")));
    expect(
      model.predict([
        [5.1, 3.5, 1.4, 0.2],
        [5.9, 3, 5.1, 1.8],
      ]),
    ).toEqual(["setosa", "virginica"]);
  });
});
