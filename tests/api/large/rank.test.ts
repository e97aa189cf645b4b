/** The option `rank`, against the low-rank kernel as its definition gives it. */
import { crossValidate, gridSearch, leaveOneOut, loadModel, readData, train, trainSteps } from "softmargin";
import { loadModel as loadPredictor } from "softmargin/predict";
import { describe, expect, test } from "vitest";
import { kernelMatrix } from "../family/certificate.js";
import { expectClose, MODELS, someProblem } from "../family/problems.js";
import { collect } from "../steps/support.js";
import { failureOf } from "../support/certified.js";
import { clouds, dot, indicators, manyClouds, pickRows, tabulate, toSparse } from "../support/problem.js";
import { dataText, lacksSharedData } from "../support/shared-data.js";
import { Random } from "../support/random.js";
import { forSeeds } from "../support/seeds.js";

/** K(·, landmarks) K(landmarks, landmarks)⁻¹ K(landmarks, ·), as K less what eliminating each landmark leaves of it. */
function lowRankKernel(K: number[][], landmarks: readonly number[]): number[][] {
  const rest = landmarks.reduce(
    (left, at) => left.map((line) => line.map((value, n) => value - (line[at] * left[n][at]) / left[at][at])),
    K,
  );
  return K.map((line, row) => line.map((value, n) => value - rest[row][n]));
}

const three = manyClouds(new Random(1), 150, 4, 3);

describe.each(["C-SVC", ...MODELS] as const)("%s", (name) => {
  const problemOf = async (random: Random) => {
    const shape = { rows: 60, kernel: random.pick(["rbf", "poly", "exponential"]), weight: () => random.integer(0, 2) };
    const { X, y, options } = await someProblem(random, name === "C-SVC" ? "ν-SVC" : name, shape);
    return { X, y, options: name === "C-SVC" ? { ...options, nu: undefined, C: 3 } : options };
  };

  test("solves the problem of the low-rank kernel on its landmarks", () =>
    forSeeds(8, async (random) => {
      const { X, y, options } = await problemOf(random);
      // Few features let the classes overlap so much that a small ν leaves no margin.
      const rank = name === "ν-SVC" ? 40 : random.integer(3, 12);
      const model = await train(X, y, { ...options, rank, seed: random.integer(0, 9) });
      const { report } = model.solution;
      expect(report).toMatchObject({ status: "optimal", exact: true, rank: model.support.length });
      expect(report.rank).toBeLessThanOrEqual(rank);
      expect(model.support.filter((row) => options.sampleWeight[row] === 0)).toEqual([]);

      const K = lowRankKernel(kernelMatrix(options, X), model.support);
      const same = await train(K, y, { ...options, kernel: "precomputed" });
      expectClose([report.primal], [same.solution.report.primal], 1e-4);
      expectClose(model.decisionFunction(X), same.decisionFunction(K), 1e-3);
    }));

  test("is the exact model when every row may be a landmark", () =>
    forSeeds(4, async (random) => {
      const { X, y, options } = await problemOf(random);
      const [model, exact] = [await train(X, y, { ...options, rank: 1e12 }), await train(X, y, options)];
      expectClose(model.decisionFunction(X), exact.decisionFunction(X), 1e-3);
    }));
});

test("many classes share the landmarks, and every kind of file predicts as the model does", async () => {
  const { X, y } = three;
  const model = await train(X, y, { rank: 10, probability: true });
  expect(model.storedRows).toBe(10);
  const values = model.decisionFunction(X);
  model.solutions.forEach(({ rows, margin, classes }, pair) => {
    const margins = rows.map((row) => (y[row] === classes[1] ? 1 : -1) * values[3 * row + pair]);
    expectClose(margin, margins, 1e-5);
  });
  const loaded = await loadModel(JSON.stringify(model));
  expect(loaded.options).toEqual(model.options);
  expect(loaded.predictProba(X)).toEqual(model.predictProba(X));
  expectClose(loadPredictor(JSON.stringify(model)).decisionFunction(X), values);
  expectClose((await loadModel(model.toLibsvm())).decisionFunction(X), values);
});

test("the seed chooses the landmarks, and neither workers nor the layout of X change a bit", async () => {
  const { X, y } = indicators(new Random(2), 1500, 30, 3);
  const model = await train(X, y, { rank: 20, workers: 0 });
  expect((await train(toSparse(X), y, { rank: 20, workers: 2 })).solutions).toEqual(model.solutions);
  expect((await train(X, y, { rank: 20, seed: 1 })).support).not.toEqual(model.support);
});

test("a function, a precomputed kernel and scaling give the model of the same values", async () => {
  const { X, y } = three;
  const expected = (await train(X, y, { gamma: 1, degree: 2, kernel: "poly", rank: 6 })).decisionFunction(X);
  const kernel = (a: ArrayLike<number>, b: ArrayLike<number>) => dot(a, b) ** 2;
  expectClose((await train(X, y, { kernel, rank: 6 })).decisionFunction(X), expected, 1e-5);
  const K = X.map((a) => X.map((b) => kernel(a, b)));
  expectClose((await train(K, y, { kernel: "precomputed", rank: 6 })).decisionFunction(K), expected, 1e-5);

  const stretched = X.map((x) => x.map((value, column) => 1000 + value * 10 ** column));
  const scaled = async (rows: number[][]) =>
    (await train(rows, y, { scale: "standard", rank: 6 })).decisionFunction(rows);
  expectClose(await scaled(stretched), await scaled(X), 1e-5);
});

test("the free support vectors of one class are inside", async () => {
  const { X } = clouds(new Random(3), 400, 3);
  const model = await train(X, null, { task: "one-class", nu: 0.1, rank: 30, tol: 1e-9 });
  const { category, counts } = model.solution;
  expect(counts.free).toBeGreaterThan(0);
  expect(model.predict(X).filter((side, row) => side < 0 && category[row] !== "bounded")).toEqual([]);
});

test("each fold has the model that training on its rows gives", async () => {
  const options = { rank: 8, gamma: 0.3, seed: 5 };
  const { heldOut, decisionValues } = await crossValidate(three.X, three.y, { ...options, folds: 3 });
  for (const rows of heldOut) {
    const kept = tabulate(three.X.length, (row) => row).filter((row) => !rows.includes(row));
    const { X, y } = pickRows(three, kept);
    const expected = (await train(X, y, options)).decisionFunction(pickRows(three, [...rows]).X);
    const actual = [...rows].flatMap((row) => [...decisionValues.subarray(3 * row, 3 * row + 3)]);
    expectClose(actual, expected);
  }
});

test("a grid may vary the rank, which the linear kernel ignores", async () => {
  const { X, y } = clouds(new Random(4), 120, 4);
  const { cells, best, model } = await gridSearch(X, y, { grid: { kernel: ["linear", "rbf"], rank: [1, 20] } });
  for (const { options, error } of cells) expect(error).toBe((await crossValidate(X, y, options)).error);
  expect(cells[3].error).toBeLessThan(cells[2].error);
  expect(model.solutions).toEqual((await train(X, y, best.options)).solutions);
  expect(await train(X, y, { kernel: "linear", rank: 1 })).toEqual(await train(X, y, { kernel: "linear" }));
});

test("the steps end at the model", async () => {
  const { X, y } = clouds(new Random(5), 30);
  const [steps, model] = [await collect(trainSteps(X, y, { rank: 4 })), await train(X, y, { rank: 4 })];
  expect(steps.at(-1).decisionFunction(X)).toEqual(model.decisionFunction(X));
});

test("a fit with no time keeps one landmark, and a kernel of zeros has none", async () => {
  const late = await train(three.X, three.y, { rank: 50, timeLimit: 1e-6, workers: 0 });
  expect(late.solutions[0].report).toMatchObject({ status: "limit", rank: 1 });
  const zeros = await train([[0], [0], [0]], [1, 2, 2], { kernel: "poly", rank: 2 });
  expect([zeros.solution.report.rank, ...zeros.predict([[5]])]).toEqual([0, 2]);
});

test("what has no low-rank answer is an error that says why", async () => {
  const { X, y } = clouds(new Random(6), 80);
  const messageOf = async (options: object, call: typeof train = train, rows = X) =>
    (await failureOf(() => call(rows, y, { rank: 2, ...options }))).message;
  expect(await messageOf({ rank: 0 })).toMatch(/rank must be a whole number above 0/);
  expect(await messageOf({ kernel: "sigmoid" })).toMatch(/rank needs a positive semidefinite kernel/);
  expect(await messageOf({ C: Infinity })).toMatch(/not separable with the rbf kernel at rank 2/);
  expect(await messageOf({}, leaveOneOut)).toMatch(/takes no rank/);
  for (const call of [train, crossValidate]) {
    const kernel = (a: Float64Array, b: Float64Array) => (a[0] === X[7][0] || b[0] === X[7][0] ? NaN : dot(a, b));
    expect(await messageOf({ kernel }, call)).toMatch(/no finite number for rows/);
    expect(await messageOf({ kernel: "poly", gamma: 1, degree: 1000, coef0: 9 }, call)).toMatch(/overflows/);
  }
  const withHuge = X.map((x, row) => (row === 7 ? [1e200, 0] : x));
  expect(await messageOf({ kernel: "poly", gamma: 1 }, train, withHuge)).toMatch(/overflows at row 7/);
});

test("a fit that cannot have its memory is refused, with the largest rank that can", async () => {
  const rows = 200_000;
  const X = { data: Float64Array.from({ length: rows }, (_, row) => row), rows, cols: 1 };
  const y = X.data.map((row) => row % 2);
  // The signal is looked at just after the memory.
  const reasonAt = (rank: number, call: typeof train = train) =>
    call(X, y, { rank, signal: AbortSignal.abort("admitted") }).catch((reason) => reason);
  const refusal = await reasonAt(10_000);
  expect(refusal).toMatchObject({ code: "OUT_OF_MEMORY", option: "rank" });
  const { rank } = refusal.notice.parameters;
  expect(refusal.message).toContain(`at most rank: ${rank}`);
  expect(4 * rows * rank).toBeGreaterThan(2e9);
  expect(4 * rows * rank).toBeLessThan(2 ** 31);
  expect(await reasonAt(rank)).toBe("admitted");
  expect((await reasonAt(rank + 1, crossValidate)).code).toBe("OUT_OF_MEMORY");
});

test("a fit of minutes suggests a rank in its progress", async () => {
  const [rows, random, controller] = [400_000, new Random(7), new AbortController()];
  const X = { data: new Float64Array(2 * rows).map(() => random.uniform()), rows, cols: 2 };
  const y = tabulate(rows, (row) => row % 2);
  const onProgress = ({ suggestedRank }) => suggestedRank && controller.abort(suggestedRank);
  await expect(train(X, y, { onProgress, signal: controller.signal })).rejects.toBe(256);
});

test.skipIf(lacksSharedData("rank on a9a"))("500 landmarks lose at most 0.3 points on a9a", async () => {
  const [{ X, y }, held] = [await readData(dataText("libsvm/a9a")), await readData(dataText("libsvm/a9a.t"))];
  const scoreAt = async (rank?: number) => (await train(X, y, { gamma: 0.05, rank })).score(held.X, held.y);
  expect(await scoreAt(500)).toBeGreaterThan((await scoreAt()) - 0.003);
});
