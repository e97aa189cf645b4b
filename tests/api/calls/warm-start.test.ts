/** That a warm start gives the cold answer is a numerical matter. These tests are about finding the earlier rows. */
import { type Label, loadModel, type MatrixInput, type Model, train, type TrainOptions } from "softmargin";
import { expect, test } from "vitest";
import { Random } from "../support/random.js";
import { clouds, sparse } from "./support.js";

const OPTIONS = { C: 10, gamma: 0.5 };
const { X, y } = clouds({ rows: 300, classes: 3 });
const earlier = await train(X, y, OPTIONS);

/** Checks that a single step from the earlier model comes this near to the optimum, which one from 0 does not. */
async function expectHeadStart(warmStart: Model, rows: MatrixInput, labels: Label[], share = 1 - 1e-9) {
  const fit = (extra: TrainOptions) => train(rows, labels, { ...OPTIONS, ...extra });
  const [best, warm, cold] = (await Promise.all([{}, { warmStart, maxIter: 1 }, { maxIter: 1 }].map(fit))).map(
    ({ solutions }) => solutions.reduce((sum, { report }) => sum + report.dual, 0),
  );
  expect(warm / best).toBeGreaterThan(share);
  expect(cold / best).toBeLessThan(0.2);
}

test("the same rows", () => expectHeadStart(earlier, X, y));

test("the rows in sparse form", () => expectHeadStart(earlier, sparse(X), y));

test("the rows in another order", async () => {
  const order = new Random(1).shuffled(X.keys());
  const [rows, labels] = [order.map((row) => X[row]), order.map((row) => y[row])];
  await expectHeadStart(earlier, rows, labels);
});

test("a row put in front, and a row removed", async () => {
  await expectHeadStart(earlier, [[0, 0], ...X], [0, ...y], 0.9);
  await expectHeadStart(earlier, X.slice(1), y.slice(1), 0.9);
});

test("rows that are repeated", async () => {
  const [rows, labels] = [X.concat(X), y.concat(y)];
  await expectHeadStart(await train(rows, labels, OPTIONS), rows, labels);
});

test("a class that is gone", async () => {
  const isKept = (_: unknown, row: number) => y[row] !== 0;
  await expectHeadStart(earlier, X.filter(isKept), y.filter(isKept));
});

test("a model that was saved", async () => {
  await expectHeadStart(await loadModel(JSON.stringify(earlier)), X, y);
  await expectHeadStart(await loadModel(earlier.toLibsvm()), X, y);
});

test("a kernel that may be indefinite starts cold", async () => {
  const options = { kernel: "sigmoid" } as const;
  expect(await train(X, y, { ...options, warmStart: earlier })).toEqual(await train(X, y, options));
});

test("a model of other columns or labels does no harm", async () => {
  const other = clouds({ cols: 5, classes: 4 });
  for (const labels of [other.y, other.y.map(String)] as Label[][]) {
    const [warm, cold] = [await train(other.X, labels, { warmStart: earlier }), await train(other.X, labels)];
    expect(warm.support).toEqual(cold.support);
  }
});
