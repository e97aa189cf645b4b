/** Linear fits of enough rows to start from a guess: Newton's method in few columns, and coordinate ascent in many. */
import { train } from "softmargin";
import { describe, expect, test } from "vitest";
import { trainExact, trainTruthful } from "../family/problems.js";
import { failureOf, trainOptimal } from "../support/certified.js";
import { clouds, dot, indicators, tabulate, toSparse } from "../support/problem.js";
import { Random } from "../support/random.js";

const LINEAR = { kernel: "linear", gamma: 1 } as const;

/** Sparse rows of length 1 with a few common columns and many rare ones, as in text. */
function documents(random: Random, rows: number, cols: number) {
  const slopes = tabulate(cols, () => random.normal());
  const X = tabulate(rows, () => {
    const x = new Array<number>(cols).fill(0);
    for (let word = 0; word < 16; word++) x[Math.floor(random.logUniform(1, cols))] = 0.25;
    return x;
  });
  const scores = X.map((x) => dot(slopes, x) + random.normal(0, 0.3));
  const median = Float64Array.from(scores).sort()[rows / 2];
  return { X, y: scores.map((score) => (score < median ? -1 : 1)) };
}

describe.each([
  ["dense rows", clouds(new Random(1), 3000, 6, 0.5)],
  ["zeros and ones, which tie and repeat", indicators(new Random(2), 3000, 12, 2)],
  ["more columns than a factorisation repays", documents(new Random(3), 1200, 400)],
])("%s", (_, { X, y }) => {
  test("give the exact classifier, with any weights", async () => {
    const sampleWeight = y.map((_, row) => row % 3);
    const { solution } = await trainOptimal({ X, y, options: { ...LINEAR, sampleWeight } }, toSparse(X));
    expect(solution.report.exact).toBe(true);
  });

  test.each([
    { nu: 0.9 },
    { task: "regression", C: 1, epsilon: 0.1 },
    { task: "regression", C: 0.5, nu: 0.6 },
    { task: "one-class", nu: 0.5 },
  ])("give the exact answer with %o", (options) => {
    const isOneClass = options.task === "one-class";
    // Around the origin, one class would have w = 0.
    const rows = isOneClass ? X.map(([first, ...rest]) => [first + 2, ...rest]) : X;
    return trainExact({ X: rows, y: isOneClass ? null : y, options: { ...LINEAR, ...options } });
  });
});

test.each([{ C: 1 }, { C: 1e-5 }, { C: 5000 }, { task: "regression" }] as const)(
  "the steps that the guess leaves do not grow with the rows, at %o",
  async (options) => {
    const { X, y } = clouds(new Random(4), 20_000, 40, 0.2);
    const { report, counts } = (await train(X, y, { ...LINEAR, ...options, workers: 0 })).solution;
    expect(report).toMatchObject({ status: "optimal", exact: true });
    // Without it, each step brings at most two variables to their bounds.
    expect(report.iterations).toBeLessThan(counts.bounded / 10);
  },
);

test.each([
  ["columns of very different widths", 9, (value: number, column: number) => value * 4 ** column],
  ["heavy tails, where a few rows are very large", 20, (value: number) => Math.exp(2.5 * value)],
  ["heavy tails that a sample of the Hessian would miss", 80, (value: number) => Math.exp(2.5 * value)],
])("the guess holds on %s", async (_, cols, distort) => {
  const { X, y } = clouds(new Random(7), 20_000, cols, 0.1);
  const distorted = X.map((x) => x.map(distort));
  const { report, counts } = (await train(distorted, y, { ...LINEAR, exact: false, workers: 0 })).solution;
  expect(report.status).toBe("optimal");
  expect(report.iterations).toBeLessThan(counts.bounded / 5);
});

/** Categories: a few that are common, as zeros and ones, and then one of many that are rare. */
function withRareCategories(random: Random, rows: number, rare: number) {
  const { X, y } = indicators(random, rows, 12, 2);
  const oneHot = (category: number) => tabulate(rare, (column) => Number(column === category));
  return { X: X.map((x) => [...x, ...oneHot(Math.floor(random.logUniform(1, rare)))]), y };
}

test.each([
  ["text at a large C", documents(new Random(8), 1500, 400), { C: 300 }],
  ["text with a hard margin", documents(new Random(11), 400, 2000), { C: Infinity }],
  ["far more moving rows than common columns", withRareCategories(new Random(9), 1500, 300), { C: 3 }],
])("coordinate ascent leaves the exact finish a few steps, on %s", async (_, { X, y }, options) => {
  const { report, counts } = (await trainOptimal({ X, y, options: { ...LINEAR, ...options } }, toSparse(X))).solution;
  expect(report.exact).toBe(true);
  expect(report.iterations).toBeLessThan(counts.free);
});

/** Categories beside columns in their own units: two prices that nearly agree, a rare gain and an age. */
function withRawNumbers(random: Random, rows: number, price: number) {
  const { X, y } = withRareCategories(random, rows, 500);
  const numbers = (label: number) => {
    const net = price * Math.exp(random.normal(label / 4, 0.7));
    const gain = random.chance(0.1) ? random.uniform(0, price) : 0;
    return [net, net * random.uniform(1.19, 1.21), gain, random.integer(18, 80)];
  };
  return { X: X.map((x, row) => [...numbers(2 * y[row] - 1), ...x]), y };
}

describe("unscaled columns among many sparse ones", () => {
  test("leave a classifier few steps after the guess", async () => {
    const { X, y } = withRawNumbers(new Random(12), 1000, 2000);
    const { solution } = await trainOptimal({ X, y, options: { ...LINEAR, exact: false } }, toSparse(X));
    expect(solution.report.iterations).toBeLessThan(solution.counts.free);
  });

  test.each([
    { nu: 0.6 },
    { task: "regression", C: 1, epsilon: 0.1 },
    { task: "regression", C: 0.5, nu: 0.6 },
  ] as const)("leave few steps after the guess, with %o", async (options) => {
    const { X, y } = withRawNumbers(new Random(12), 1000, 2000);
    const problem = { X, y, options: { ...LINEAR, ...options, exact: false, maxIter: 4000 } };
    expect((await trainTruthful(problem, toSparse(X))).solution.report.status).toBe("optimal");
  });

  test("give the exact classifier", async () => {
    const { X, y } = withRawNumbers(new Random(13), 800, 2000);
    expect((await trainOptimal({ X, y, options: LINEAR }, toSparse(X))).solution.report.exact).toBe(true);
  });

  test("take a few steps to it, with none spent against their rounding", async () => {
    const { X, y } = withRawNumbers(new Random(15), 1500, 50_000);
    const { report, counts } = (await trainOptimal({ X, y, options: LINEAR }, toSparse(X))).solution;
    expect(report.exact).toBe(true);
    expect(report.iterations).toBeLessThan(counts.free / 2);
  });

  test("are not called exact when maxIter ends the fit just after the guess", async () => {
    const { X, y } = withRawNumbers(new Random(15), 1500, 50_000);
    const options = { ...LINEAR, workers: 0 };
    const { iterations } = (await train(toSparse(X), y, { ...options, exact: false })).solution.report;
    const { report } = (await train(toSparse(X), y, { ...options, maxIter: iterations + 1 })).solution;
    expect(report).toMatchObject({ status: "optimal", exact: false });
  });

  test("end at the tolerance, and say so, where too many support vectors are free for the finish", async () => {
    const random = new Random(16);
    const y = Array.from({ length: 6000 }, () => random.integer(0, 1));
    // Each row has a price and a category of its own, so that nearly all rows lie on the margin.
    const X = {
      data: y.flatMap(() => [random.uniform(1000, 100_000), 2]),
      indices: y.flatMap((_, row) => [0, row + 1]),
      indptr: Array.from({ length: y.length + 1 }, (_, row) => 2 * row),
      cols: y.length + 1,
    };
    const options = { ...LINEAR, workers: 0 };
    const { report, counts } = (await train(X, y, options)).solution;
    const { iterations } = (await train(X, y, { ...options, exact: false })).solution.report;
    expect(counts.free).toBeGreaterThan(5000);
    expect(report).toMatchObject({ status: "optimal", exact: false, iterations });
  });

  test("do not hide the margin of a ν-SVC, though they inflate the bound on rounding", async () => {
    const { X, y } = withRawNumbers(new Random(14), 1500, 1e7);
    const model = await train(toSparse(X), y, { ...LINEAR, nu: 0.6, workers: 0 });
    // By the ν-property, at most ν of the rows lie inside the margin, and at least ν on it or inside.
    const margins = Array.from(model.decisionFunction(toSparse(X)), (f, row) => f * (2 * y[row] - 1));
    expect(margins.filter((margin) => margin < 0.99).length).toBeLessThanOrEqual(0.6 * 1500);
    expect(margins.filter((margin) => margin < 1.01).length).toBeGreaterThanOrEqual(0.6 * 1500);
  });
});

test("Newton's method comes near the optimum with rare columns, a large C and very unequal weights", async () => {
  const random = new Random(10);
  const { X, y } = documents(random, 12_000, 150);
  const rare = y.map((label) => (label > 0 && random.uniform(0, 1) < 0.06 ? 1 : -1));
  const options = { ...LINEAR, C: 10_000, classWeight: "balanced", workers: 0 } as const;
  const { report, counts } = (await train(toSparse(X), rare, options)).solution;
  expect(report.status).toBe("optimal");
  expect(report.iterations).toBeLessThan(counts.bounded / 5);
});

test.each([
  ["ends by itself", { C: 0.01 }],
  ["hands over to Newton's method", { C: 0.17 }],
])("with few rows for each column, coordinate ascent %s near the optimum", async (_, options) => {
  const { X, y } = clouds(new Random(6), 1100, 120, 0.05);
  const { report, counts } = (await trainOptimal({ X, y, options: { ...LINEAR, ...options } })).solution;
  expect(report.exact).toBe(true);
  expect(report.iterations).toBeLessThan(counts.bounded / 2);
});

test("a conflict in hundreds of dimensions is proved, among no more rows than Kirchberger's theorem allows", async () => {
  // By Cover's count, random labels on three times as many rows as columns are all but never separable.
  const { X, y } = clouds(new Random(5), 900, 300, 0);
  const { code, rows } = await failureOf(() => train(X, y, { ...LINEAR, C: Infinity, workers: 0 }));
  expect([code, rows.length]).toEqual(["NOT_SEPARABLE", 302]);
});

test.each([
  ["rows in the order of their classes", () => 1],
  ["a few rows that outweigh all the others", (row: number) => (row % 1000 === 0 ? 10_000 : 1)],
])("a guess that may begin with a sample leads to the optimum, on %s", async (_, weightOf) => {
  const given = clouds(new Random(5), 40_000, 3, 0.5);
  const order = tabulate(40_000, (row) => row).sort((a, b) => given.y[a] - given.y[b]);
  const [X, y] = [order.map((row) => given.X[row]), order.map((row) => given.y[row])];
  const sampleWeight = tabulate(y.length, weightOf);
  const { alpha, bias, counts, report } = (await train(X, y, { ...LINEAR, sampleWeight, workers: 0 })).solution;

  // Any feasible α and any bias bracket the optimum between their two objectives.
  const total = (term: (row: number) => number) => y.reduce((sum, _, row) => sum + term(row), 0);
  const w = tabulate(3, (column) => total((row) => alpha[row] * y[row] * X[row][column]));
  const dual = total((row) => alpha[row]) - dot(w, w) / 2;
  const primal = dot(w, w) / 2 + total((row) => sampleWeight[row] * Math.max(0, 1 - y[row] * (dot(w, X[row]) + bias)));
  expect(alpha.every((value, row) => value >= 0 && value <= sampleWeight[row])).toBe(true);
  expect(total((row) => alpha[row] * y[row])).toBeCloseTo(0, 6);
  expect(primal / dual).toBeCloseTo(1, 7);
  expect(report.iterations).toBeLessThan(counts.bounded / 10);
});
