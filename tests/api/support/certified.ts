/** Training that is checked as it is done. */
import { SvmError, train, type Label, type MatrixInput, type TrainedModel } from "softmargin";
import { expect } from "vitest";
import { certificateFaults } from "./certificate.js";
import { rowsConflict } from "./conflict.js";
import type { Problem } from "./problem.js";

/** Trains, and fails the test unless everything in the solutions is true. */
export async function trainTruthful<L extends Label>(
  problem: Problem<L>,
  X: MatrixInput = problem.X,
): Promise<TrainedModel<L>> {
  const model = await train(X, problem.y, { workers: 0, ...problem.options });
  expect(certificateFaults(problem, model)).toEqual([]);
  return model;
}

/** Trains, and fails the test unless every solution is proved optimal. */
export async function trainOptimal<L extends Label>(problem: Problem<L>, X?: MatrixInput): Promise<TrainedModel<L>> {
  const model = await trainTruthful(problem, X);
  expect(model.solutions.map(({ report }) => report).filter(({ status }) => status !== "optimal")).toEqual([]);
  return model;
}

/** The error with which a call fails. Fails the test if there is none, or it is not an `SvmError`. */
export async function failureOf(call: () => unknown): Promise<SvmError> {
  try {
    await call();
  } catch (error) {
    if (error instanceof SvmError) return error;
    throw error;
  }
  throw new Error("The call should have failed.");
}

/** Fails the test unless training is refused with rows that truly conflict. Returns those rows. */
export async function expectNotSeparable(problem: Problem): Promise<readonly number[]> {
  const { code, rows = [] } = await failureOf(() => train(problem.X, problem.y, { workers: 0, ...problem.options }));
  expect(code).toBe("NOT_SEPARABLE");
  expect(rows.length).toBeGreaterThan(1);
  expect(rowsConflict(problem, rows), `rows ${rows.join()} conflict`).toBe(true);
  return rows;
}
