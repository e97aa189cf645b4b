/**
 * Keeps the fits of all the class pairs in a few shared arrays. A thousand classes make half a million pairs, and
 * arrays of their own would take many times the memory of the numbers in them.
 */
import type { Label } from "../core/labels.js";
import { listOf } from "../core/lists.js";
import type { BaseSolution, Category, OneClassSolution, RegressionSolution, Solution } from "../core/solution.js";
import type { PairFit } from "../engine/bindings.js";
import type { Problem } from "./problem.js";

/** By the engine's code for each. */
const CATEGORIES: readonly Category[] = ["non-sv", "free", "bounded"];

/** One number for each row. */
type Column = Float64Array | Int32Array | Uint8Array;

/** The solution of a problem of any task. */
export type AnySolution = Solution | RegressionSolution | OneClassSolution;

/** What is known of a class pair as a whole. */
export interface SolvedPair extends Omit<PairFit, "rows" | "coefficients" | "values" | "slack" | "category"> {
  /** Where its rows are in the shared arrays. */
  readonly start: number;
  readonly end: number;
}

/** The fits of some class pairs, with room for `capacity` rows in all. */
export class SolvedPairs {
  readonly pairs: SolvedPair[] = [];
  /** α, or in a regression β. */
  readonly coefficients: Float64Array;
  readonly #rows: Int32Array;
  readonly #category: Uint8Array;
  /** The margins, or in a regression the residuals. */
  readonly #values: Float64Array;
  readonly #slack: Float64Array;
  #length = 0;

  constructor(capacity: number) {
    this.coefficients = new Float64Array(capacity);
    this.#rows = new Int32Array(capacity);
    this.#category = new Uint8Array(capacity);
    this.#values = new Float64Array(capacity);
    this.#slack = new Float64Array(capacity);
  }

  /** Copies in the fit of the pair at `index`, less the rows of classes that have no weight. */
  add(index: number, fit: PairFit, { isLeftOut }: Problem): void {
    const { rows, coefficients, category, values, slack, ...whole } = fit;
    const start = this.#length;
    const append = (shared: Column, own: Column): number => {
      const shown = isLeftOut ? own.filter((_, at) => !isLeftOut[rows[at]]) : own;
      shared.set(shown, start);
      return start + shown.length;
    };
    this.#length = append(this.#rows, rows);
    append(this.coefficients, coefficients);
    append(this.#category, category);
    append(this.#values, values);
    append(this.#slack, slack);
    this.pairs[index] = { start, end: this.#length, ...whole };
  }

  /** The solution of each pair, as users get it: it shares no array with the model. */
  solutions(classes: readonly Label[], { task, nu }: Problem["settings"]): readonly AnySolution[] {
    const solutionOf = (pair: SolvedPair): AnySolution => {
      const { start, end, negative, positive, C, epsilon } = pair;
      const [common, values] = [this.#commonPart(pair), this.#values.slice(start, end)];
      if (task === "regression")
        return { ...common, beta: this.coefficients.slice(start, end), residual: values, epsilon };
      if (task === "one-class") return { ...common, margin: values };
      return {
        classes: Object.freeze([classes[negative], classes[positive]] as const),
        ...common,
        margin: values,
        ...(nu && { C }),
      };
    };
    return Object.freeze(this.pairs.map((pair) => Object.freeze(solutionOf(pair))));
  }

  #commonPart(pair: SolvedPair): BaseSolution {
    const { start, end, free, bounded, bias, normW, decision } = pair;
    const { status, exact, iterations, kktViolation, primal, dual, gap, rank } = pair;
    return {
      rows: Object.freeze(listOf(end - start, (at) => this.#rows[start + at])),
      alpha: this.coefficients.subarray(start, end).map(Math.abs),
      slack: this.#slack.slice(start, end),
      category: Object.freeze(listOf(end - start, (at) => CATEGORIES[this.#category[start + at]])),
      bias,
      biasInterval: Object.freeze(pair.biasInterval),
      normW,
      ...(decision.weights && { w: decision.weights.slice() }),
      counts: Object.freeze({ nonSv: end - start - free - bounded, free, bounded }),
      report: Object.freeze({
        status,
        exact,
        iterations,
        kktViolation,
        primal,
        dual,
        gap,
        ...(rank !== undefined && { rank }),
      }),
    };
  }
}
