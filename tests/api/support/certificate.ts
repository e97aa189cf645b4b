/**
 * The KKT checker. It takes `alpha` and `bias` from a solution, recomputes all the rest from the definitions, and
 * lists what disagrees by more than rounding. A solution with no fault and the status `optimal` is proved right.
 */
import type { Label, Solution } from "softmargin";
import { Expansion, type Estimate, type Formula } from "./expansion.js";
import { sumOver, tabulate, type Problem } from "./problem.js";

/** What the checker needs of a model. Of `options` it believes γ alone, which may have been a rule. */
export interface Claim {
  readonly options: { readonly gamma: number };
  readonly solutions: readonly Solution[];
  /** Whether the solutions are iterates of `trainSteps`, which have the solver's own bias. */
  readonly isUnderWay?: boolean;
}

/** One training row of a class pair. */
interface Point {
  readonly row: number;
  readonly y: number;
  readonly alpha: number;
  readonly bound: number;
  /** Σ αyK over the support vectors: f(x) less the bias. */
  readonly sum: Estimate;
}

/** Everything that is untrue in the solutions of an unscaled problem. Each fault starts with the name of its field. */
export function certificateFaults(problem: Problem<Label>, claim: Claim): string[] {
  const classes = [...new Set(problem.y)].sort((a, b) => (a < b ? -1 : 1));
  const pairs = classes.flatMap((negative, place) => classes.slice(place + 1).map((positive) => [negative, positive]));
  const claimed = JSON.stringify(claim.solutions.map((solution) => solution.classes));
  if (claimed !== JSON.stringify(pairs)) return [`classes: the pairs are ${claimed}`];

  const { kernel = "rbf", degree = 3, coef0 = 0, gamma } = problem.options;
  const formula = { kernel, degree, coef0, gamma: typeof gamma === "number" ? gamma : claim.options.gamma };
  return claim.solutions.flatMap((solution) => new PairCheck(problem, formula, solution).faults(claim.isUnderWay));
}

/** Cₙ = C × class weight × sample weight, for every row. */
function upperBounds({ y, options }: Problem<Label>): number[] {
  const { C = 1, classWeight = {}, sampleWeight = y.map(() => 1) } = options;
  const totals = new Map<Label, number>();
  y.forEach((label, row) => totals.set(label, (totals.get(label) ?? 0) + sampleWeight[row]));
  const fairShare = sumOver(y.length, (row) => sampleWeight[row]) / totals.size;
  return y.map((label, row) => {
    const ofClass = classWeight === "balanced" ? fairShare / totals.get(label)! : (classWeight[String(label)] ?? 1);
    return ofClass * sampleWeight[row] === 0 ? 0 : C * ofClass * sampleWeight[row];
  });
}

/** The largest of several uncertain numbers. */
function largest(estimates: readonly Estimate[]): Estimate {
  const low = estimates.reduce((most, { value, error }) => Math.max(most, value - error), -Infinity);
  const high = estimates.reduce((most, { value, error }) => Math.max(most, value + error), -Infinity);
  return { value: (low + high) / 2, error: (high - low) / 2 };
}

function negated({ value, error }: Estimate): Estimate {
  return { value: -value, error };
}

/** The bias that would put a row exactly on its margin. */
function marginBias({ y, sum }: Point): Estimate {
  return { value: y - sum.value, error: sum.error + 2 * Number.EPSILON };
}

class PairCheck {
  readonly #faults: string[] = [];
  readonly #problem: Problem<Label>;
  readonly #solution: Solution;
  readonly #expansion: Expansion;
  readonly #points: readonly Point[];

  constructor(problem: Problem<Label>, formula: Formula, solution: Solution) {
    const rows = tabulate(problem.y.length, (row) => row).filter((row) => solution.classes.includes(problem.y[row]));
    const y = rows.map((row) => (problem.y[row] === solution.classes[1] ? 1 : -1));
    const bounds = upperBounds(problem);
    const beta = y.map((sign, n) => sign * solution.alpha[n]);
    this.#problem = problem;
    this.#solution = solution;
    this.#expansion = new Expansion(formula, problem.X, rows, beta);
    this.#points = rows.map((row, n) => {
      return { row, y: y[n], alpha: solution.alpha[n], bound: bounds[row], sum: this.#expansion.values[n] };
    });
  }

  faults(isUnderWay = false): string[] {
    this.#checkShape();
    if (this.#faults.length > 0) return this.#faults;
    this.#checkFeasibility();
    this.#checkCategories();
    const bias = this.#centredBias();
    const [floor, ceiling] = this.#biasLimits();
    const violation = { value: Math.max(0, floor.value - ceiling.value), error: floor.error + ceiling.error };
    const margins = this.#points.map(({ y, sum }) => ({
      value: y * (sum.value + bias.value),
      error: sum.error + bias.error,
    }));
    const { status, kktViolation } = this.#solution.report;
    const isFar = status === "limit" || (status === "stalled" && kktViolation > 0.1);
    if (isUnderWay || !isFar) this.#checkBias(bias, floor, ceiling);
    else this.#checkEarlyBias(margins);
    this.#checkMargins(margins);
    this.#checkWeights();
    this.#checkObjectives(margins);
    this.#checkStatus(violation);
    return this.#faults;
  }

  #require(holds: boolean, field: string, complaint: string): void {
    if (holds || this.#faults.some((fault) => fault.startsWith(`${field}:`))) return;
    this.#faults.push(`${field}: ${complaint}, in the pair ${this.#solution.classes.join(" / ")}`);
  }

  #compare(field: string, claimed: number, { value, error }: Estimate, where = ""): void {
    if (claimed === value || Math.abs(claimed - value) <= error + 4 * Number.EPSILON * Math.abs(value)) return;
    this.#require(false, field, `${claimed}${where} should be ${value} ± ${error}`);
  }

  #checkShape(): void {
    const rows = this.#points.map(({ row }) => row);
    this.#require(rows.join() === this.#solution.rows.join(), "rows", "they are not those of the two classes");
    for (const field of ["alpha", "margin", "slack", "category"] as const) {
      this.#require(this.#solution[field].length === rows.length, field, "its length is wrong");
    }
  }

  #checkFeasibility(): void {
    const points = this.#points;
    const total = sumOver(points.length, (n) => points[n].alpha);
    const balance = sumOver(points.length, (n) => points[n].y * points[n].alpha);
    this.#compare("balance", balance, { value: 0, error: this.#expansion.rounding * total });
    for (const { row, alpha, bound } of points) {
      const inBox = alpha >= 0 && alpha < Infinity && (alpha <= bound || this.#isBound(alpha, bound));
      this.#require(inBox, "alpha", `${alpha} in row ${row} is outside [0, ${bound}]`);
    }
  }

  /** Without weights a bound is C to the bit. With them, its last bits depend on the order of the arithmetic. */
  #isBound(alpha: number, bound: number): boolean {
    const { classWeight, sampleWeight } = this.#problem.options;
    const ulps = classWeight === "balanced" ? 4 + this.#problem.y.length : classWeight && sampleWeight ? 2 : 0;
    return alpha === bound || Math.abs(alpha - bound) <= ulps * Number.EPSILON * alpha;
  }

  #checkCategories(): void {
    const { category, counts } = this.#solution;
    this.#points.forEach(({ row, alpha, bound }, n) => {
      const truth = alpha === 0 ? "non-sv" : this.#isBound(alpha, bound) ? "bounded" : "free";
      this.#require(category[n] === truth, "category", `row ${row} with α = ${alpha} of ${bound} is ${category[n]}`);
    });
    const truth = ["non-sv", "free", "bounded"].map((name) => category.filter((each) => each === name).length).join();
    this.#require([counts.nonSv, counts.free, counts.bounded].join() === truth, "counts", `they should be ${truth}`);
  }

  /**
   * The bias that goes with the sums. Far from the origin, a linear model's `bias` keeps few of its digits, which would
   * blur every check. So read it off the sharpest margin, and confirm that `bias` agrees as far as it can.
   */
  #centredBias(): Estimate {
    const { bias, margin } = this.#solution;
    const shift = this.#expansion.biasShift;
    if (this.#problem.options.kernel !== "linear") return { value: bias, error: 4 * Number.EPSILON * Math.abs(bias) };
    const points = this.#points;
    const sharpest = points.reduce((best, { sum }, n) => (sum.error < points[best].sum.error ? n : best), 0);
    const { y, sum } = points[sharpest];
    const value = y * margin[sharpest] - sum.value;
    // The solver may centre on another point among the rows, so its rounding is that of a typical row.
    const typical = sumOver(points.length, (n) => points[n].sum.error) / points.length;
    const error = sum.error + typical + 4 * Number.EPSILON * Math.abs(value);
    this.#compare("bias", bias, { value: value - shift.value, error: error + shift.error });
    return { value, error };
  }

  /** Optimality asks that the bias be at least `floor` and at most `ceiling`: LIBSVM's m(α) and M(α). */
  #biasLimits(): [floor: Estimate, ceiling: Estimate] {
    const mayGrow = ({ alpha, bound }: Point): boolean => !this.#isBound(alpha, bound);
    const mayShrink = ({ alpha }: Point): boolean => alpha > 0;
    const up = this.#points.filter((point) => (point.y > 0 ? mayGrow(point) : mayShrink(point)));
    const down = this.#points.filter((point) => (point.y > 0 ? mayShrink(point) : mayGrow(point)));
    return [largest(up.map(marginBias)), negated(largest(down.map(marginBias).map(negated)))];
  }

  #checkBias(centred: Estimate, floor: Estimate, ceiling: Estimate): void {
    const { bias, biasInterval } = this.#solution;
    const free = this.#points.filter(({ alpha, bound }) => alpha > 0 && !this.#isBound(alpha, bound));
    const voters = free.length > 0 ? free.map(marginBias) : [floor, ceiling];
    const mean = (f: (voter: Estimate) => number): number =>
      sumOver(voters.length, (n) => f(voters[n])) / voters.length;
    const error = centred.error + mean(({ value, error }) => error + this.#expansion.rounding * Math.abs(value));
    this.#compare("bias", centred.value, { value: mean(({ value }) => value), error });

    // Short of the optimum the limits may cross, and then no bias is better than their midpoint.
    const reach = free.length > 0 ? 0 : Math.max(0, ceiling.value - floor.value) / 2;
    const reachError = free.length > 0 ? 0 : floor.error + ceiling.error + 4 * Number.EPSILON * Math.abs(bias);
    this.#compare("biasInterval", biasInterval[0], { value: bias - reach, error: reachError });
    this.#compare("biasInterval", biasInterval[1], { value: bias + reach, error: reachError });
    this.#require(biasInterval[0] <= bias && bias <= biasInterval[1], "biasInterval", "it does not hold the bias");
  }

  /** It errs on no more weight than a guess, and no nearby bias that does so too has a smaller hinge loss. */
  #checkEarlyBias(margins: readonly Estimate[]): void {
    const weightWhere = (holds: (y: number, margin: Estimate) => boolean): number =>
      sumOver(margins.length, (n) => {
        const { y, bound } = this.#points[n];
        return holds(y, margins[n]) ? (bound === Infinity ? 1 : bound) : 0;
      });
    const rounding = 1e-9 * weightWhere(() => true);
    const guess = Math.min(...[-1, 1].map((label) => weightWhere((y) => y === label))) + rounding;
    this.#require(weightWhere((_, { value, error }) => value + error < 0) <= guess, "bias", "guessing is better");
    for (const sign of [-1, 1]) {
      const falling = weightWhere((y, { value, error }) => y === sign && value + error < 1);
      const rising = weightWhere((y, { value, error }) => y !== sign && value - error <= 1);
      const wrongFurtherOn = weightWhere((y, { value, error }) => value + Math.min(0, 2e-6 * sign * y) - error <= 0);
      this.#require(falling <= rising + rounding || wrongFurtherOn > guess, "bias", "another has a smaller loss");
    }
    const { bias, biasInterval } = this.#solution;
    this.#require(
      biasInterval.every((end) => end === bias),
      "biasInterval",
      "it is not the bias alone",
    );
  }

  #checkMargins(margins: readonly Estimate[]): void {
    const { margin, slack, category, report } = this.#solution;
    // Above 2,000 rows a Gaussian may leave a margin in single precision, where that error cannot hide a support vector.
    const { y, options } = this.#problem;
    const mayBeSingle = y.length > 2000 && (options.kernel ?? "rbf") === "rbf";
    const single = 2 ** -23 * sumOver(margins.length, (n) => this.#points[n].alpha);
    this.#points.forEach(({ row, alpha, bound }, n) => {
      const { value, error } = margins[n];
      const isSingle = mayBeSingle && alpha === 0 && value > 1 + single;
      this.#compare("margin", margin[n], { value, error: isSingle ? error + single : error }, ` in row ${row}`);
      // By definition only a bounded row has slack, so another may report none while it is within the violation.
      const excused = slack[n] === 0 && category[n] !== "bounded" && bound > 0 ? report.kktViolation : 0;
      const hinge = { value: Math.max(0, 1 - value), error: error + excused + 4 * Number.EPSILON };
      this.#compare("slack", slack[n], hinge, ` in row ${row}`);
      this.#require(slack[n] >= 0, "slack", `it is negative in row ${row}`);
    });
  }

  #checkWeights(): void {
    const { w = [] } = this.#solution;
    this.#require(w.length === this.#expansion.w.length, "w", `it has ${w.length} entries`);
    this.#expansion.w.forEach((truth, column) => this.#compare("w", w[column], truth, ` in column ${column}`));
  }

  #checkObjectives(margins: readonly Estimate[]): void {
    const { normW, report } = this.#solution;
    const total = (f: (point: Point, margin: Estimate) => number): number =>
      sumOver(margins.length, (n) => f(this.#points[n], margins[n]));
    const squaredNorm = total(({ y, alpha, sum }) => y * alpha * sum.value);
    const normError = 2 * total(({ alpha, sum }) => alpha * sum.error);
    this.#compare("normW", normW * Math.abs(normW), { value: Math.max(0, squaredNorm), error: normError });

    const alphaSum = total(({ alpha }) => alpha);
    const dual = { value: alphaSum - squaredNorm / 2, error: normError + this.#expansion.rounding * alphaSum };
    this.#compare("dual", report.dual, dual);

    // The hard margin forgives a shortfall within `tol`. Any larger one is infeasible, at an infinite price.
    const { tol = 1e-3 } = this.#problem.options;
    const shortfall = largest(
      margins
        .filter((_, n) => this.#points[n].bound === Infinity)
        .map(({ value, error }) => ({ value: 1 - value, error })),
    );
    const mayBeInfeasible = shortfall.value + shortfall.error > tol;
    if (shortfall.value - shortfall.error > tol || (mayBeInfeasible && report.primal === Infinity)) {
      this.#require(report.primal === Infinity, "primal", `it is finite, with a margin short by ${shortfall.value}`);
      this.#require(report.gap === Infinity, "gap", "it is finite, though the primal is infeasible");
      return;
    }
    const price = ({ bound }: Point): number => (bound === Infinity ? 0 : bound);
    const loss = total((point, { value }) => price(point) * Math.max(0, 1 - value));
    const lossError = total((point, { value, error }) => (value - error < 1 ? price(point) * error : 0));
    const primal = { value: squaredNorm / 2 + loss, error: normError + lossError + this.#expansion.rounding * loss };
    this.#compare("primal", report.primal, primal);
    this.#compare("gap", report.gap, { value: primal.value - dual.value, error: primal.error + dual.error });
  }

  #checkStatus(violation: Estimate): void {
    const { status, kktViolation, iterations } = this.#solution.report;
    const { tol = 1e-3, maxIter = Infinity } = this.#problem.options;
    this.#compare("kktViolation", kktViolation, violation);
    const said = `it is ${status} at a violation of ${violation.value} ± ${violation.error}, with tol ${tol}`;
    if (status === "optimal")
      this.#require(kktViolation <= tol && violation.value - violation.error <= tol, "status", said);
    const isAtWorkingPrecision = status === "optimal" && violation.value - 8 * violation.error <= 1e-9;
    this.#require(isAtWorkingPrecision || !this.#solution.report.exact, "exact", said);
    if (status === "stalled") this.#require(violation.value + violation.error > tol, "status", said);
    const counted = Number.isInteger(iterations) && iterations >= 0 && iterations <= maxIter;
    this.#require(counted, "iterations", `there were ${iterations}`);
  }
}
