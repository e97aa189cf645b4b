import { gridSearch, train, trainSteps } from "softmargin";
import { describe, expect, test } from "vitest";
import { attributesOf, EXERCISES } from "../../web/site/lesson/figures.js";
import {
  bestBiases,
  certified,
  fitOf,
  heldOutMistakes,
  leaveOneOutError,
  refit,
  shown,
  sum,
  figures,
} from "./support.js";

const PLANE = Array.from({ length: 81 }, (_, at) => [(at % 9) / 2 - 2, Math.floor(at / 9) / 2 - 2]);
const greatestShift = (a, b) => Math.max(...PLANE.map((x) => Math.abs(a.f(x) - b.f(x))));
const moved = ({ id, y }, x) => ({ edits: `${id}:${y > 0 ? 1 : 0},${x.join()}` });
const arraysOf = ({ points }) => [points.map(({ x }) => x), points.map(({ y }) => y)] as const;
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The place that lies so many half-widths of the margin from a row, towards the other class. */
function across({ f, bias, norm }, { x, y }, halfWidths) {
  const w = [f([1, 0]) - bias, f([0, 1]) - bias];
  return x.map((value, axis) => value - (y * halfWidths * w[axis]) / norm ** 2);
}

describe("why soften", () => {
  test("the hard margin obeys the wrong label and does far worse on new points", async () => {
    const [hard, soft] = [await shown("noise", "hard"), await shown("noise", "soft")];
    expect(hard.mistakes).toBe(0);
    expect(soft.rows.filter(({ yf }) => yf < 0)).toEqual([soft.highlighted]);
    expect(hard.testError).toBeGreaterThan(0.1);
    expect(soft.testError).toBeLessThan(0.01);
  });

  test("only the hard margin chases that point among the other class", async () => {
    const { highlighted, rows } = await shown("noise", "soft");
    const places = rows
      .filter(({ y, x }) => y !== highlighted.y && Math.abs(x[0]) < 1.2)
      .map(({ x }) => [x[0] + 0.1, x[1] + 0.1]);
    expect(places.length).toBeGreaterThan(5);
    for (const place of places) {
      expect((await shown("noise", "hard", moved(highlighted, place))).highlighted.yf).toBeGreaterThan(0.999);
      expect((await shown("noise", "soft", moved(highlighted, place))).highlighted.yf).toBeLessThan(0);
    }
  });
});

describe("counting or measuring", () => {
  /** The signed distances of some points from pocket's line. */
  async function pocketDistances(points, changes = {}) {
    const { fit } = await figures.of({ ...attributesOf("pocket", "pocket"), ...changes });
    const f = (x) => fit!.decide({ data: Float64Array.from(x), rows: 1, cols: 2 })[0];
    const norm = Math.hypot(f([1, 0]) - f([0, 0]), f([0, 1]) - f([0, 0]));
    return points.map(({ x, y }) => (y * f(x)) / norm);
  }

  test("both lines have one mistake, and pocket's grazes a point that the SVM's keeps clear of", async () => {
    const svm = await shown("pocket", "svm");
    const [wrong, ...others] = await pocketDistances(svm.points);
    expect([wrong < 0, svm.highlighted.id, svm.mistakes]).toEqual([true, 0, 1]);
    expect(Math.min(...others)).toBeGreaterThan(0);
    expect(5 * Math.min(...others)).toBeLessThan(Math.min(...svm.rows.slice(1).map(({ yf }) => yf / svm.norm)));
  });

  test("as the point goes deeper, pocket's count stays and the SVM's segment grows", async () => {
    const start = await shown("pocket", "svm");
    let before = start;
    for (const depth of [0.3, 0.6, 0.9]) {
      const changes = moved(start.highlighted, across(start, start.highlighted, depth));
      const svm = await shown("pocket", "svm", changes);
      expect((await pocketDistances(svm.points, changes)).filter((length) => length <= 0)).toHaveLength(1);
      expect(svm.highlighted.slack / svm.norm).toBeGreaterThan(before.highlighted.slack / before.norm + 0.1);
      before = svm;
    }
  });
});

describe("the primal", () => {
  test.each(["loss", "slack"])("the point of the figure %s can be dragged through the whole margin", async (name) => {
    const start = await shown(name);
    const slacks = [];
    for (let depth = -1; depth <= 4; depth += 0.25) {
      const place = across(start, start.highlighted, depth);
      slacks.push((await shown(name, undefined, moved(start.highlighted, place))).highlighted.slack);
    }
    expect(start.highlighted.yf).toBeGreaterThan(0.3);
    expect([...new Set(slacks.map((slack) => Math.min(3, Math.ceil(slack - 1e-5) + 0)))]).toEqual([0, 1, 2, 3]);
  });

  test("a higher C buys less slack with a narrower margin, and one slack grows while its segment shrinks", async () => {
    const [low, high] = [await shown("trade", "low"), await shown("trade", "high")];
    expect(high.norm).toBeGreaterThan(2 * low.norm);
    expect(high.slackSum).toBeLessThan(0.7 * low.slackSum);
    expect(high.highlighted.slack).toBeGreaterThan(1.5 * low.highlighted.slack);
    expect(high.highlighted.slack / high.norm).toBeLessThan((0.7 * low.highlighted.slack) / low.norm);
  });
});

test("as C rises over that range, points leave the margin and none enters it", async () => {
  const [low, high] = [await shown("trade", "low"), await shown("trade", "high")];
  const inside = ({ rows }) => rows.filter(({ slack }) => slack > 1e-6).map(({ id }) => id);
  expect(inside(low)).toEqual(expect.arrayContaining(inside(high)));
  expect(inside(low).length).toBeGreaterThan(inside(high).length + 3);
});

describe("the dual", () => {
  test("under a high ceiling the fit is the hard margin, and a low one cuts down the wrong label", async () => {
    const [high, low] = [await shown("ceiling", "high"), await shown("ceiling", "low")];
    expect(high.ofKind("bounded")).toEqual([]);
    expect(greatestShift(high, await shown("noise", "hard"))).toBeLessThan(1e-3);
    expect(high.highlighted.alpha).toBe(Math.max(...high.rows.map(({ alpha }) => alpha)));
    expect(low.highlighted.kind).toBe("bounded");
  });

  test("the dual only climbs, and the primal jumps about above it until they meet", async () => {
    const svm = await shown("steps");
    const reports = [];
    for await (const { solution } of trainSteps(...arraysOf(svm), svm.options)) reports.push(solution.report);
    const moves = reports.slice(1).map((report, at) => [reports[at], report]);
    expect(moves.length).toBeGreaterThan(8);
    expect(moves.length).toBeLessThan(40);
    expect(moves.every(([a, b]) => b.dual >= a.dual - 1e-12 && b.primal >= b.dual - 1e-12)).toBe(true);
    expect(moves.some(([a, b]) => b.primal > 1.1 * a.primal)).toBe(true);
    expect(reports.at(-1).primal).toBeCloseTo(svm.objective, 4);
  });
});

describe("the bias", () => {
  test("every free SV gives the same b", async () => {
    const svm = await shown("bias", "high");
    expect(svm.ofKind("free").length).toBeGreaterThanOrEqual(3);
    for (const { x, y } of svm.ofKind("free")) expect(y - (svm.f(x) - svm.bias)).toBeCloseTo(svm.bias, 5);
  });

  test.each([0.2, 1, 1.2])("at %d times the low C none is free, and b is the middle of an interval", async (factor) => {
    const svm = await shown("bias", "low", { c: String(factor * Number(attributesOf("bias", "low").c)) });
    const [low, high] = bestBiases(svm);
    expect(svm.ofKind("free")).toEqual([]);
    expect(high - low).toBeGreaterThan(0.3);
    expect(svm.bias).toBeCloseTo((low + high) / 2, 8);
  });
});

test("from C = 1 to 10 to 100 the training error falls and the test error rises", async () => {
  const fits = await Promise.all(["low", "middle", "high"].map((side) => shown("overfit", side)));
  expect(fits.map(({ options }) => options.C)).toEqual([1, 10, 100]);
  for (const at of [1, 2]) {
    expect(fits[at].mistakes).toBeLessThan(fits[at - 1].mistakes);
    expect(fits[at].testError).toBeGreaterThan(fits[at - 1].testError + 0.04);
  }
});

test("the highlighted circle has an island at C = 100, which goes when it does, and it matters little at C = 1", async () => {
  const [low, high] = [await shown("overfit", "low"), await shown("overfit", "high")];
  const { x, y } = high.highlighted;
  const shore = Array.from({ length: 24 }, (_, at) =>
    [Math.cos, Math.sin].map((wave, axis) => x[axis] + 0.7 * wave((at * Math.PI) / 12)),
  );
  const isCutOff = (end) =>
    [0.25, 0.5, 0.75, 1].some((part) => high.f(x.map((from, axis) => from + part * (end[axis] - from))) < 0);
  expect([y, high.f(x) > 0, shore.every(isCutOff)]).toEqual([1, true, true]);

  const home = moved(high.highlighted, [-1.2, 1.1]);
  const [lowAfter, highAfter] = [await shown("overfit", "low", home), await shown("overfit", "high", home)];
  expect(highAfter.f(x)).toBeLessThan(-1);
  expect(greatestShift(high, highAfter)).toBeGreaterThan(3 * greatestShift(low, lowAfter));
});

describe("what α says", () => {
  test("there are all three kinds, most bounded SVs are right, and the non-SVs can go", async () => {
    const svm = await shown("kinds");
    for (const kind of ["non-sv", "free", "bounded"]) expect(svm.ofKind(kind).length).toBeGreaterThanOrEqual(3);
    expect(svm.mistakes).toBeGreaterThan(0);
    expect(svm.mistakes).toBeLessThan(svm.ofKind("bounded").length / 2);
    expect(greatestShift(svm, await refit(svm.support, svm.options))).toBeLessThan(1e-4);
  });

  test("two bounded SVs and a non-SV lie on the margin, and a higher C frees the two in place", async () => {
    const [exact, high] = [await shown("corners", "exact"), await shown("corners", "high")];
    const half = expect.closeTo(0.5, 12);
    const onMargin = ({ rows }) =>
      rows.filter(({ yf }) => Math.abs(yf - 1) < 1e-9).map(({ kind, alpha }) => [kind, alpha]);
    expect(onMargin(exact)).toEqual([
      ["bounded", 0.5],
      ["bounded", 0.5],
      ["non-sv", 0],
    ]);
    expect(onMargin(high)).toEqual([
      ["free", half],
      ["free", half],
      ["non-sv", 0],
    ]);
    expect([exact.highlighted.kind, exact.highlighted.y, exact.support.length]).toEqual(["non-sv", 1, 2]);
    for (const x of PLANE) for (const { f } of [exact, high]) expect(f(x)).toBeCloseTo(x[0], 9);
  });

  test("those three keep their kinds wherever the slider comes back from", async () => {
    const exact = await shown("corners", "exact");
    for (let power = -3; power <= 3; power += 0.05) {
      const warmStart = await train(...arraysOf(exact), { ...exact.options, C: 10 ** power });
      const { solution } = await train(...arraysOf(exact), { ...exact.options, warmStart });
      expect(solution.category, `from C = ${10 ** power}`).toEqual(exact.rows.map(({ kind }) => kind));
    }
  });

  test("the flipped labels are a few of the bounded SVs, and have the most slack", async () => {
    const [svm, clean] = [await shown("flipped", "shown"), await shown("flipped", undefined, { edits: "" })];
    const flipped = svm.rows.filter(({ id, y }) => y !== clean.rows[id].y).map(({ id }) => id);
    const suspects = svm.ofKind("bounded").sort((a, b) => b.slack - a.slack);
    expect(flipped).toEqual(svm.settings.highlight);
    expect(flipped).toHaveLength(svm.settings.edits.size);
    expect(new Set(suspects.slice(0, flipped.length).map(({ id }) => id))).toEqual(new Set(flipped));
    expect(suspects[flipped.length - 1].slack - suspects[flipped.length].slack).toBeGreaterThan(0.3);
    expect(suspects.length).toBeGreaterThan(3 * flipped.length);
  });
});

describe("choosing", () => {
  test("cross-validation and the count of SVs pick different cells, and the first tests better", async () => {
    const [cv, sv] = [await shown("grid", "cv"), await shown("grid", "sv")];
    const { gridC: C, gridGamma: gamma } = cv.settings;
    const { heldOut } = await gridSearch(...arraysOf(cv), { grid: { C, gamma } });
    const foldOf = ({ id }) => heldOut.findIndex((rows) => rows.includes(id));
    const cells = [];
    for (const options of gamma.flatMap((gamma) => C.map((C) => ({ ...cv.options, C, gamma })))) {
      const svm = await refit(cv.points, options);
      cells.push({ options, cv: (await heldOutMistakes(svm, foldOf)).length, sv: svm.support.length });
    }
    expect([cells.length, heldOut.length]).toEqual([9, 5]);
    for (const [measure, winner] of Object.entries({ cv, sv })) {
      const [best, next] = cells.toSorted((a, b) => a[measure] - b[measure]);
      expect(best.options).toEqual(winner.options);
      expect(next[measure] - best[measure]).toBeGreaterThanOrEqual(2);
    }
    expect(sv.testError).toBeGreaterThan(cv.testError + 0.05);
  });

  test("leaving out the non-SV moves nothing, and leaving out the SV gets it wrong", async () => {
    const without = async (state) => {
      const svm = await shown("removal", state);
      const row = svm.rows[svm.settings.point];
      const after = await refit(
        svm.points.filter(({ id }) => id !== row.id),
        svm.options,
      );
      return { kind: row.kind, shift: greatestShift(svm, after), yf: row.y * after.f(row.x) };
    };
    const [idle, support] = [await without("idle"), await without("support")];
    expect([idle.kind, support.kind]).toEqual(["non-sv", "free"]);
    expect(idle.shift).toBeLessThan(1e-4);
    expect(support.yf).toBeLessThan(-0.3);
    expect(attributesOf("removal", "without").edits).toBe(`${attributesOf("removal", "support").point}:x`);
  });

  test("the leave-one-out error never passes its bound, and rises where the bound falls", async () => {
    const measure = async (svm) => ({
      error: await leaveOneOutError(svm),
      bound: svm.support.length / svm.rows.length,
    });
    const [best, high] = [await measure(await shown("bound", "best")), await measure(await shown("bound", "high"))];
    expect(high.error).toBeGreaterThan(best.error + 0.08);
    expect(high.bound).toBeLessThan(best.bound - 0.2);
    for (const c of ["0.01", "0.1", "1", "10", "100", "1000"]) {
      const { error, bound } = await measure(await shown("bound", undefined, { c }));
      expect(error).toBeLessThanOrEqual(bound);
    }
  });
});

test("at a tiny C each point that is left out loses to the other class, now the larger", async () => {
  const svm = await shown("bound", undefined, { c: "0.01" });
  expect(sum(svm.points.map(({ y }) => y))).toBe(0);
  expect(await leaveOneOutError(svm)).toBe(1);
});

describe("regression", () => {
  test("the highlighted point is outside the tube, and moving it straight up leaves the line where it is", async () => {
    const before = await shown("squares");
    const { id, x, y, slack } = before.rows[before.settings.highlight[0]];
    expect(slack).toBeGreaterThan(0.5);
    const after = await shown("squares", undefined, { edits: `${id}:1,${x},${y + 1}` });
    expect(after.rows[id].slack).toBeCloseTo(slack + 1, 6);
    for (const at of [-3, 3]) expect(after.f(at)).toBeCloseTo(before.f(at), 6);
  });

  test("the three categories lie in, on and outside the tube, and a wider one has far fewer SVs", async () => {
    const [narrow, wide] = [await shown("tube", "narrow"), await shown("tube", "wide")];
    const places = narrow.rows.map(({ kind, residual }) => {
      const excess = Math.abs(residual) - narrow.options.epsilon;
      return `${kind} ${excess > 1e-6 ? "outside" : excess < -1e-6 ? "in" : "on"}`;
    });
    expect(new Set(places)).toEqual(new Set(["non-sv in", "free on", "bounded outside"]));
    expect(wide.support.length).toBeLessThan(0.6 * narrow.support.length);
  });
});

test("the exercise opens the course's homework, whose ‖w‖² is Σα and whose α is not unique", async () => {
  const { f, norm, rows, points, options, bias } = await fitOf(EXERCISES.homework);
  for (const [a, b] of PLANE) expect(f([a, b])).toBeCloseTo((8 * a * a - 16 * a + 6 * b * b - 15) / 9, 4);
  expect(norm ** 2).toBeCloseTo(sum(rows.map(({ alpha }) => alpha)), 4);
  // The signed α of the points at x₂ = 2, 1, −1, −2 can move by (1, −2, 2, −1) without changing any moment up to the second.
  const shift = ({ x: [a, b], y }) => (a === 0 ? 0.02 * y * (Math.abs(b) === 2 ? b / 2 : -2 * b) : 0);
  const other = certified(points, options, { alpha: rows.map((row) => row.alpha + shift(row)), bias });
  expect(greatestShift(other, { f })).toBeLessThan(1e-9);
});

test.each(["noise", "pocket", "loss", "slack", "trade"])(
  "the point to drag in the figure %s stands clear",
  async (name) => {
    const { rows, highlighted } = await shown(name);
    const others = rows.filter((row) => row !== highlighted);
    expect(Math.min(...others.map(({ x }) => distance(x, highlighted.x)))).toBeGreaterThan(0.25);
  },
);
