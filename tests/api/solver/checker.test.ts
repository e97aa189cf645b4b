/** The checks are themselves checked: each must accept what is known to be true, and refuse what is not. */
import { train, type Solution } from "softmargin";
import { describe, expect, test } from "vitest";
import { certificateFaults } from "../support/certificate.js";
import { rowsConflict } from "../support/conflict.js";
import { withOptions } from "../support/everyday.js";
import { clouds, tabulate, type Problem } from "../support/problem.js";
import { Random } from "../support/random.js";

function faultyFields(problem: Problem, solution: Solution): string[] {
  const faults = certificateFaults(problem, { options: { gamma: 1 }, solutions: [solution] });
  return faults.map((fault) => fault.split(":")[0]);
}

/** The solution with one number changed, given the path to it. */
function changed(solution: Solution, path: readonly (string | number)[], change: (value: never) => unknown): Solution {
  const copy = structuredClone(solution);
  const owner = path.slice(0, -1).reduce((part: object, key) => Reflect.get(part, key), copy);
  Reflect.set(owner, path.at(-1)!, change(Reflect.get(owner, path.at(-1)!) as never));
  return copy;
}

describe("the certificate of a solution worked out on paper", () => {
  // Rows 1 and 2 set the margin, so f(x) = x − 1 and each has α = 1/2.
  const problem: Problem = { X: [[-3], [0], [2]], y: [-1, -1, 1], options: { kernel: "linear", C: 1 } };
  const solution: Solution = {
    classes: [-1, 1],
    rows: [0, 1, 2],
    alpha: Float64Array.of(0, 0.5, 0.5),
    margin: Float64Array.of(4, 1, 1),
    slack: Float64Array.of(0, 0, 0),
    category: ["non-sv", "free", "free"],
    bias: -1,
    biasInterval: [-1, -1],
    normW: 1,
    w: Float64Array.of(1),
    counts: { nonSv: 1, free: 2, bounded: 0 },
    report: { status: "optimal", iterations: 1, kktViolation: 0, primal: 0.5, dual: 0.5, gap: 0 },
  };
  const hard = withOptions(problem, { C: Infinity });
  // With half that α, f(x) = (x − 1) / 2 leaves both rows inside the margin.
  const halfway: Solution = {
    ...solution,
    alpha: Float64Array.of(0, 0.25, 0.25),
    margin: Float64Array.of(2, 0.5, 0.5),
    slack: Float64Array.of(0, 0.5, 0.5),
    bias: -0.5,
    biasInterval: [-0.5, -0.5],
    normW: 0.5,
    w: Float64Array.of(0.5),
    report: { status: "limit", iterations: 1, kktViolation: 1, primal: 1.125, dual: 0.375, gap: 0.75 },
  };

  test("is accepted", () => {
    expect(faultyFields(problem, solution)).toEqual([]);
    expect(faultyFields(hard, solution)).toEqual([]);
    expect(faultyFields(problem, halfway)).toEqual([]);
  });

  test("is refused if it claims a status that it has not reached", () => {
    const claiming = (status: string, claim: Solution) => changed(claim, ["report", "status"], () => status);
    expect(faultyFields(problem, claiming("optimal", halfway))).toEqual(["status"]);
    expect(faultyFields(problem, claiming("stalled", solution))).toEqual(["status"]);
  });

  test("is refused for another C", () => {
    expect(faultyFields(withOptions(problem, { C: 0.5 }), solution)).toContain("category");
    expect(faultyFields(withOptions(problem, { C: 0.4 }), solution)).toContain("alpha");
  });

  test("has an infinite primal just when it breaks the hard margin", () => {
    const infinite = (claim: Solution) => ({ ...claim, report: { ...claim.report, primal: Infinity, gap: Infinity } });
    expect(faultyFields(hard, infinite(halfway))).toEqual([]);
    expect(faultyFields(hard, halfway)).toContain("primal");
    expect(faultyFields(hard, infinite(solution))).toContain("primal");
  });
});

describe.each(["linear", "poly", "rbf"] as const)("a true solution with the %s kernel", (kernel) => {
  const problem: Problem = { ...clouds(new Random(1), 60), options: { kernel, gamma: 1, coef0: 1, C: 1 } };

  test("is refused once any number in it is off by 1e-7", async () => {
    const { solution } = await train(problem.X, problem.y, problem.options);
    const [nonSv, free, bounded] = (["non-sv", "free", "bounded"] as const).map((c) => solution.category.indexOf(c));
    const paths = [
      ...["bias", "normW"].map((field) => [field]),
      ...["kktViolation", "primal", "dual", "gap"].map((field) => ["report", field]),
      ...["margin", "slack"].flatMap((field) => [nonSv, free, bounded].map((row) => [field, row])),
      ...(kernel === "linear" ? ["biasInterval", "w"] : ["biasInterval"]).flatMap((f) => [0, 1].map((end) => [f, end])),
    ];
    const nudged = (path: (string | number)[]) => changed(solution, path, (value: number) => value + 1e-7);
    expect(faultyFields(problem, solution)).toEqual([]);
    for (const path of paths) {
      expect(faultyFields(problem, nudged(path)), path.join()).toContain(path[0] === "report" ? path[1] : path[0]);
    }
    for (const row of [nonSv, free, bounded])
      expect(faultyFields(problem, nudged(["alpha", row]))).toContain("balance");
  });

  test("is refused with a wrong category, count, row or class", async () => {
    const { solution } = await train(problem.X, problem.y, problem.options);
    const tamperings = [
      [["category", solution.category.indexOf("free")], "bounded"],
      [["counts", "free"], 0],
      [["rows", 0], 1],
      [["classes", 0], 1],
    ] as const;
    for (const [path, value] of tamperings) {
      const tampered = changed(solution, path, () => value);
      expect(faultyFields(problem, tampered)).toContain(path[0]);
    }
  });
});

describe("rows conflict", () => {
  const conflict = (X: number[][], y: number[], options: Problem["options"]) =>
    rowsConflict(
      { X, y, options },
      tabulate(y.length, (row) => row),
    );
  const square = tabulate(4, (corner) => [corner & 1, corner >> 1]);

  test("when no line parts them, though a conic may", () => {
    expect(conflict(square, [1, -1, -1, 1], { kernel: "linear" })).toBe(true);
    expect(conflict(square, [1, 1, -1, -1], { kernel: "linear" })).toBe(false);
    expect(conflict(square, [1, -1, -1, 1], { kernel: "poly", degree: 2, gamma: 1, coef0: 1 })).toBe(false);
  });

  test("when one lies between two others, but not when it misses by the last bit", () => {
    const rows = (lift: number) => [0, 1, 2].map((x) => [x, x === 1 ? 1 + lift : x]);
    expect(conflict(rows(0), [1, -1, 1], { kernel: "linear" })).toBe(true);
    expect(conflict(rows(Number.EPSILON), [1, -1, 1], { kernel: "linear" })).toBe(false);
  });

  test("under the Gaussian kernel only when they coincide", () => {
    expect(conflict([[1], [1]], [1, -1], {})).toBe(true);
    expect(conflict([[1], [1 + Number.EPSILON]], [1, -1], {})).toBe(false);
  });
});
