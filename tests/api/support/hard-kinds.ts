/** A seeded generator for each kind of numerically hard problem. Labels are −1 and 1. */
import type { Category } from "softmargin";
import type { HardCase } from "./hard-answer.js";
import { clouds, dot, mapValues, pickRows, sumOver, tabulate, type Sample } from "./problem.js";
import type { Random } from "./random.js";

/** Makes a case. `size` multiplies its rows, and `strain` whatever it is that makes the kind hard. */
export type HardKind = (random: Random, size: number, strain: number) => HardCase;

/** A few dozen overlapping rows with two decimals, as people type them. The classes are of equal size. */
function typed(random: Random, size: number, cols = 2): Sample {
  return mapValues(clouds(random, 2 * random.integer(8, 20) * size, cols), (x) => Math.round(x * 100) / 100);
}

/** Multiples of 1/8, to which large offsets can be added without rounding. */
function dyadic(random: Random, size: number): Sample {
  return mapValues(typed(random, size), (x) => Math.round(x * 8) / 8);
}

/** A linear problem whose C is so small that every row is bounded: w = C Σ yx, and the bias is an interval. */
function allBounded({ X, y }: Sample, fractionOfLargestC: number): HardCase {
  const pull = X[0].map((_, column) => sumOver(y.length, (row) => y[row] * X[row][column]));
  const C = fractionOfLargestC / Math.max(1, ...X.map((x) => Math.abs(dot(pull, x))));
  const sums = X.map((x) => C * dot(pull, x));
  const low = Math.max(...sums.filter((_, row) => y[row] < 0).map((sum) => -1 - sum));
  const high = Math.min(...sums.filter((_, row) => y[row] > 0).map((sum) => 1 - sum));
  const bias = (low + high) / 2;
  const objective = C * y.length - (C * C * dot(pull, pull)) / 2;
  const [decision, category] = [sums.map((sum) => sum + bias), y.map((): Category => "bounded")];
  return {
    X,
    y,
    options: { kernel: "linear", C },
    expect: { objective, bias, biasInterval: [low, high], decision, category },
  };
}

/**
 * Rows 0 and 1 face each other at `reach` either side of a slanted boundary. The next `touching` rows lie on the two
 * margins, placed so that they can carry no α, and the rest beyond. Rows 0 and 1 have α = 1 / (2 reach²).
 */
function corridor(random: Random, rows: number, reach: number, touching: number): HardCase & { alpha: number } {
  const angle = random.uniform(0, 2 * Math.PI);
  const [cos, sin, offset] = [Math.cos(angle), Math.sin(angle), random.uniform(-2, 2)];
  const y = tabulate(rows, (row) => (row % 2 ? 1 : -1));
  const decision = y.map((sign, row) => sign * (row < 2 + touching ? 1 : 1 + random.uniform(0.1, 2) / reach));
  const X = y.map((sign, row) => {
    const [across, along] = [offset + decision[row] * reach, row < 2 ? 0 : sign * random.uniform(0.5, 3)];
    return [across * cos - along * sin, across * sin + along * cos];
  });
  const alpha = 1 / (2 * reach * reach);
  const category = y.map((_, row) => (row < 2 ? "free" : "non-sv"));
  return { X, y, alpha, options: {}, expect: { objective: alpha, bias: -offset / reach, decision, category } };
}

/** The generators, by the names that the fixed cases use. */
export const HARD_KINDS: Readonly<Record<string, HardKind>> = {
  "bias-interval": (random, size) => allBounded(typed(random, size), random.uniform(0.1, 0.9)),

  "tiny-C": (random, size, strain) => allBounded(typed(random, size), random.logUniform(1e-9, 1e-5) / strain),

  "bound-zero-slack": (random, size) => {
    const { alpha, expect, ...sample } = corridor(random, 8 * size, 2 ** random.integer(-2, 2), 0);
    const category = sample.y.map((_, row) => (row < 2 ? null : "non-sv"));
    return { ...sample, options: { kernel: "linear", C: alpha }, expect: { ...expect, category } };
  },

  "margin-zero-alpha": (random, size) => {
    const touching = random.integer(1, 5) * size;
    const { alpha, expect, ...sample } = corridor(random, 10 * size, random.uniform(0.5, 2), touching);
    // Rounding moves the touching rows off the margin by a hair, to either side.
    const category = sample.y.map((_, row) => (row < 2 ? "free" : row < 2 + touching ? null : "non-sv"));
    return { ...sample, options: { kernel: "linear", C: 10 * alpha }, expect: { ...expect, category } };
  },

  "hard-margin": (random, size, strain) => {
    const narrow = corridor(random, 12 * size, random.logUniform(1e-3 / Math.sqrt(strain), 1), 0);
    return { ...narrow, options: { kernel: "linear", C: Infinity } };
  },

  duplicates: (random, size) => {
    const distinct = typed(random, size);
    const flipped = { X: [...distinct.X, ...distinct.X.slice(0, 4)], y: [...distinct.y, 1, -1, 1, -1] };
    const sampleWeight = flipped.y.map(() => random.integer(1, 3));
    const repeated = pickRows(
      flipped,
      random.shuffled(sampleWeight.flatMap((count, row) => tabulate(count, () => row))),
    );
    const options = { kernel: random.pick(["linear", "rbf"] as const), gamma: 1, C: random.logUniform(0.1, 100) };
    return { ...repeated, options, twin: { ...flipped, options: { ...options, sampleWeight }, at: repeated.X } };
  },

  "identical-rows": (random, size) => {
    const [few, majority, C] = [random.integer(1, 5) * size, random.pick([-1, 1]), random.logUniform(0.01, 1e4)];
    const y = random.shuffled(tabulate(2 * few + random.integer(1, 5), (row) => (row < few ? -majority : majority)));
    const point = [random.normal(0, 3), random.normal(0, 3)];
    const category = y.map((label) => (label === majority ? null : "bounded"));
    const options = { kernel: random.pick(["linear", "poly", "rbf"] as const), gamma: 0.1, C };
    return {
      X: y.map(() => point),
      y,
      options,
      expect: { objective: 2 * few * C, decision: y.map(() => majority), category },
    };
  },

  "two-rows": (random, _, strain) => {
    const X = tabulate(2, () => tabulate(3, () => random.normal(0, strain)));
    const alpha = 2 / sumOver(3, (column) => (X[0][column] - X[1][column]) ** 2);
    const y = random.shuffled([-1, 1]);
    const options = { kernel: "linear", C: alpha * random.logUniform(1.01, 1e6) } as const;
    return { X, y, options, expect: { objective: alpha, decision: y, category: ["free", "free"] } };
  },

  "constant-column": (random, size, strain) => {
    const [{ X, y }, constant] = [typed(random, size), random.logUniform(100, 1e6) * strain];
    const options = { kernel: random.pick(["linear", "rbf"] as const), gamma: 0.5, C: random.logUniform(0.1, 100) };
    return { X: X.map(([a, b]) => [a, constant, b, 0]), y, options, twin: { X, y, options } };
  },

  "offset-linear": (random, size, strain) => {
    const [near, time] = [dyadic(random, size), Math.round(random.uniform(1e9, 2e9) * strain)];
    const options = { kernel: "linear", C: random.logUniform(0.1, 100) } as const;
    return { ...mapValues(near, (x, column) => (column ? x : x + time)), options, twin: { ...near, options } };
  },

  "offset-rbf": (random, size, strain) => {
    const [near, offsets] = [dyadic(random, size), tabulate(2, () => random.integer(-5e6, 5e6) * strain)];
    const options = { gamma: random.logUniform(0.3, 3), C: random.logUniform(1, 1000) };
    return { ...mapValues(near, (x, column) => x + offsets[column]), options, twin: { ...near, options } };
  },

  "tiny-features": (random, size, strain) => {
    const [plain, unit, C] = [typed(random, size), random.logUniform(1e-8, 1e-4) / strain, random.logUniform(0.1, 10)];
    const twin = { ...plain, options: { kernel: "linear", C } } as const;
    return { ...mapValues(plain, (x) => x * unit), options: { kernel: "linear", C: C / unit ** 2 }, twin };
  },

  "unscaled-poly": (random, size, strain) => {
    // The classes lie either side of a ray, so the multipliers are of size 1 / K and no C of ordinary size binds.
    const y = tabulate(20 * size, (row) => (row % 2 ? 1 : -1));
    const X = y.map((sign) => {
      const length = random.uniform(0.4, 1.6);
      return [length, length * (1 + sign * random.uniform(0.1, 0.8))];
    });
    const [unit, gamma, degree] = [500 * strain, random.logUniform(1, 3000), random.integer(2, 7)];
    const options = { kernel: "poly", gamma, degree, coef0: random.pick([0, 1]), C: 1 } as const;
    const inUnits = { ...options, gamma: 1, coef0: options.coef0 / (gamma * unit ** 2), C: Infinity };
    return { ...mapValues({ X, y }, (x) => x * unit), options, twin: { X, y, options: inUnits } };
  },

  "high-degree": (random, size, strain) => {
    const degree = random.integer(8, 12) + Math.round(Math.log10(strain));
    const sample = mapValues(typed(random, size), (x) => 1.5 * Math.tanh(x / 1.5));
    return { ...sample, options: { kernel: "poly", degree, gamma: 0.5, coef0: 1, C: random.logUniform(0.1, 10) } };
  },

  "huge-C-linear": (random, size, strain) => {
    const sample = typed(random, size * random.pick([1, 5]));
    return { ...sample, options: { kernel: "linear", C: random.logUniform(1e5, 1e7) * strain } };
  },

  "huge-C-rbf": (random, size, strain) => {
    const options = { gamma: random.logUniform(0.01, 1), C: random.logUniform(1e5, 1e8) * strain };
    return { ...typed(random, size), options };
  },

  "tiny-gamma": (random, size, strain) => {
    // exp(−γ‖x − z‖²) → 2γ x·z plus terms that Σ yα = 0 cancels, so the limit is the linear problem with 2γC.
    const [sample, gamma, C] = [
      clouds(random, 21 * size),
      random.logUniform(1e-7, 1e-6) / strain,
      random.uniform(0.5, 2),
    ];
    return { ...sample, options: { gamma, C: C / (2 * gamma) }, twin: { ...sample, options: { kernel: "linear", C } } };
  },

  "huge-gamma": (random, size, strain) => {
    // K is the identity, so α = 1 − yb on every row, and Σ yα = 0 makes b the mean label.
    const y = tabulate(random.integer(10, 30) * size, (row) => (row === 0 || (row > 1 && random.chance(0.6)) ? 1 : -1));
    const X = y.map((_, row) => [(row % 7) + random.uniform(0, 0.9), Math.floor(row / 7) + random.uniform(0, 0.9)]);
    const bias = sumOver(y.length, (row) => y[row]) / y.length;
    const expect = {
      objective: (y.length * (1 - bias * bias)) / 2,
      bias,
      decision: y,
      category: y.map((): Category => "free"),
    };
    return { X, y, options: { gamma: random.logUniform(1e5, 1e9) * strain, C: 10 }, expect };
  },

  imbalance: (random, size, strain) => {
    // The one positive row is a mean of negative rows, so w = 0 and it alone pays.
    const { X } = clouds(random, random.integer(50, 200) * size, random.integer(2, 4));
    const inside = X[0].map((_, column) => sumOver(10, (row) => X[row][column]) / 10);
    const [y, C] = [[1, ...X.map(() => -1)], random.logUniform(0.1, 1000) * strain];
    const expect = {
      objective: 2 * C,
      decision: y.map(() => -1),
      category: y.map((sign) => (sign > 0 ? "bounded" : null)),
    };
    return { X: [inside, ...X], y, options: { kernel: "linear", C }, expect };
  },

  "class-weight": (random, size, strain) => {
    const [sample, light] = [typed(random, size), random.logUniform(0.01 / strain, 0.5)];
    const options = { kernel: "linear", C: random.logUniform(1, 100) } as const;
    const twin = { ...sample, options: { ...options, sampleWeight: sample.y.map((sign) => (sign < 0 ? light : 1)) } };
    return { ...sample, options: { ...options, classWeight: { "-1": light } }, twin };
  },

  "zero-weight": (random, size, strain) => {
    const sample = typed(random, size);
    const sampleWeight = sample.y.map((_, row) => (row === 0 || (row > 2 && random.chance(0.3)) ? 0 : 1));
    const X = sample.X.map((x, row) => (sampleWeight[row] ? x : x.map((value) => -10 * strain * value)));
    const kept = pickRows(
      sample,
      tabulate(X.length, (row) => row).filter((row) => sampleWeight[row]),
    );
    const options = { kernel: random.pick(["linear", "rbf"] as const), gamma: 0.5, C: random.logUniform(0.1, 100) };
    const category = sampleWeight.map((weight) => (weight ? null : "non-sv"));
    return {
      X,
      y: sample.y,
      options: { ...options, sampleWeight },
      expect: { category },
      twin: { ...kept, options, at: X },
    };
  },

  "not-separable": (random, size) => {
    // A polynomial of degree d changes sign at most d times along a line.
    const degree = random.integer(1, 4);
    const y = tabulate(degree + 2, (run) => tabulate(random.integer(1, 3) * size, () => (run % 2 ? 1 : -1))).flat();
    const X = y.map((_, row) => [(4 * (row + random.uniform(0, 0.8))) / y.length - 2]);
    const options = { kernel: degree > 1 ? "poly" : "linear", degree, gamma: 1, coef0: 1, C: Infinity } as const;
    return { X, y, options, expect: { error: "NOT_SEPARABLE" } };
  },

  "rank-deficient": (random, size, strain) => {
    // In one dimension (γxz)^d is the linear kernel on the single feature (√γ x)^d.
    const sample = mapValues(typed(random, size, 1), (x) => 2 + 0.6 * x);
    const [gamma, degree, C] = [random.uniform(0.5, 1), random.integer(2, 4), random.logUniform(1, 200) * strain];
    const twin = {
      ...mapValues(sample, (x) => (Math.sqrt(gamma) * x) ** degree),
      options: { kernel: "linear", C },
    } as const;
    return { ...sample, options: { kernel: "poly", gamma, degree, C }, twin };
  },
};
