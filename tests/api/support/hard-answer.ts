/** The rule by which a numerically hard case passes. */
import type { Category } from "softmargin";
import { expect } from "vitest";
import { expectNotSeparable, trainOptimal } from "./certified.js";
import { distance, type Problem } from "./problem.js";

/** What is known of the exact answer. A category is null where optimal solutions differ. */
export interface Answer {
  readonly error?: "NOT_SEPARABLE";
  readonly objective?: number;
  readonly bias?: number;
  readonly biasInterval?: readonly number[];
  readonly decision?: readonly number[];
  readonly category?: readonly (Category | null)[];
}

/** A problem with what mathematics says of it. */
export interface HardCase extends Problem {
  readonly expect?: Answer;
  /** An easier problem with the same decision values: at its own rows, or at `at` if that is given. */
  readonly twin?: Problem & { readonly at?: number[][] };
}

/** Fails the test unless the case is solved at `tol: 1e-6`, by its certificate and by all that is known of it. */
export async function expectSolved(hard: HardCase): Promise<void> {
  const tight = (problem: Problem): Problem => ({ ...problem, options: { ...problem.options, tol: 1e-6 } });
  const { error, objective, bias, biasInterval, decision, category } = hard.expect ?? {};
  if (error) return void (await expectNotSeparable(tight(hard)));

  const model = await trainOptimal(tight(hard));
  const { solution } = model;
  const decided = model.decisionFunction(hard.X);
  const fromMargins = solution.margin.map((margin, row) => margin * hard.y[row]);
  expect(distance(decided, fromMargins), "decision values against margins").toBeLessThan(1e-3);
  if (objective !== undefined) expect(Math.abs(solution.report.dual / objective - 1), "dual").toBeLessThan(1e-5);
  if (bias !== undefined) expect(distance([solution.bias], [bias]), "bias").toBeLessThan(1e-3);
  if (biasInterval) expect(distance(solution.biasInterval, biasInterval), "bias interval").toBeLessThan(1e-3);
  if (decision) expect(distance(decided, decision), "decision values").toBeLessThan(1e-3);
  if (category) expect(solution.category.map((found, row) => category[row] && found)).toEqual(category);
  if (hard.twin) {
    const twin = await trainOptimal(tight(hard.twin));
    expect(distance(decided, twin.decisionFunction(hard.twin.at ?? hard.twin.X)), "the twin").toBeLessThan(1e-3);
  }
}
