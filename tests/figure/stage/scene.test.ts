import { describe, expect, test } from "vitest";
import type { Settings } from "../../../web/figure/settings/settings.js";
import { pointDetails } from "../../../web/element/stage/scene/point-details.js";
import { explanation, viewNote } from "../../../web/element/stage/scene/captions.js";
import { focusShapes } from "../../../web/element/stage/scene/focus.js";
import { legendOf } from "../../../web/element/stage/scene/legend-entries.js";
import { slackOf } from "../../../web/element/stage/scene/compose.js";
import { Random } from "../../api/support/random.js";
import { MIRROR, SURROUNDED } from "../../browser/support/tables.js";
import { flattened, textsOf } from "../support.js";
import { marked, staged } from "./support.js";

const LINEAR = { data: MIRROR, kernel: "linear" } as const;

describe("the marks", () => {
  test("are squares on free SVs, triangles on bounded ones, and rings on highlighted rows", async () => {
    const { figure, look } = staged({ ...LINEAR, c: 10, highlight: [1, 99] });
    const scene = await look();
    expect(marked(scene, "free").join(" ")).toBe("-1,0 1,0");
    expect(marked(scene, "bounded")).toEqual([]);
    expect(marked(scene, "highlight")).toEqual([[-3, 2]]);
    figure.set({ c: 0.25 });
    expect(marked(await look(), "bounded").join(" ")).toBe("-1,0 1,0");
  });

  test("ring the rows that a hard margin cannot separate", async () => {
    const { figure, look } = staged({ data: "x,y,class\n0,0,a\n1,0,b\n2,0,a\n1,5,b\n", kernel: "linear", c: Infinity });
    const scene = await look();
    expect(marked(scene, "bounded").join(" ")).toBe("0,0 1,0 2,0");
    expect(pointDetails(figure, scene, 1).reason).toContain("ringed points");
  });

  test("ring the rows that a step changed, under a dotted boundary and rough counts", async () => {
    const { figure, look } = staged(LINEAR);
    await look();
    figure.showStep({ ...figure.fit!, isFinal: false, changedRows: [0, 4] });
    const scene = await look();
    expect(marked(scene, "boundary", true).join(" ")).toBe("-1,0 3,2");
    const lines = flattened(scene.shapes).filter((shape) => shape.kind === "stroke" && shape.ink === "boundary");
    expect(lines.map((line) => line.kind === "stroke" && line.dash!.length)).toEqual([2, 2]);
    expect(legendOf(figure, scene, true).categories.map(({ count }) => count)).toEqual(["≈ 4", "≈ 2", "≈ 0"]);
    expect(pointDetails(figure, scene, 0).reason).toContain("not converged");
  });

  test("of the pocket algorithm are its one mistake, with no margin and no category", async () => {
    const { figure, look } = staged({ data: `${MIRROR}3,0,no\n`, mode: "pocket" });
    const scene = await look();
    expect(marked(scene, "mistake")).toEqual([[3, 0]]);
    expect(flattened(scene.shapes).filter((shape) => "ink" in shape && /margin/.test(shape.ink!))).toEqual([]);
    const { categories, others } = legendOf(figure, scene, true);
    expect([...categories, ...others].map(({ kind }) => kind)).toEqual(["class", "class", "mistake", "boundary"]);
  });

  test("include the pinned boundary, and faintly a point that has gone since", async () => {
    const { figure, look } = staged({ ...LINEAR, c: 10, pin: "c=20&edits=" });
    await look();
    figure.data.edit([[3, "removed"]]);
    const scene = await look();
    const stroke = flattened(scene.shapes).find((shape) => shape.kind === "stroke" && shape.ink === "pinned");
    expect(stroke?.kind === "stroke" && stroke.path).toContain(`${Math.round(100 * scene.frame.x(0)) / 100},`);
    expect(marked(scene, "positive")).toContainEqual([1, 0]);
    expect(legendOf(figure, scene, false).others.at(-1)!.name).toBe("pinned: C = 20");
  });
});

describe("a slack segment", () => {
  test("ends on the point's own margin, and is labelled when in focus", async () => {
    // f = x₁ / 2, so the margin of (1, 0) is at x₁ = 2.
    const scene = await staged({ ...LINEAR, c: 0.25 }).look();
    const [, , x, y] = slackOf(scene, 3)!;
    expect([scene.frame.x.invert(x), scene.frame.y.invert(y)]).toEqual([expect.closeTo(2, 5), expect.closeTo(0, 5)]);
    expect(textsOf(focusShapes(scene, 3))).toEqual(["ξ = 0.5"]);
    expect(slackOf(scene, 4)).toBeUndefined();
  });

  test("is at right angles to the margin among scaled features", async () => {
    const random = new Random(4);
    const row = (at: number) =>
      `${random.uniform(0, 2) + (at % 2)},${500 * (random.uniform(0, 2) + (at % 2))},${at % 2}`;
    const data = `x,y,class\n${Array.from({ length: 30 }, (_, at) => row(at)).join("\n")}`;
    const scene = await staged({ data, kernel: "linear", scale: "minmax" }).look();
    const { fit, frame, dataset } = scene;
    const spans = [0, 1].map((axis) => {
      const values = dataset.X.data.filter((_, at) => at % 2 === axis);
      return Math.max(...values) - Math.min(...values);
    });
    const violators = [...dataset.ids].filter((at) => slackOf(scene, at));
    expect(violators.length).toBeGreaterThan(3);
    for (const at of violators) {
      const [x, y, footX, footY] = slackOf(scene, at)!.map((pixel, axis) => frame[axis % 2 ? "y" : "x"].invert(pixel));
      expect(fit!.model!.decisionFunction([[footX, footY]])[0]).toBeCloseTo(2 * dataset.classOf[at] - 1, 5);
      const [w0, w1] = fit!.solutions[0].w!;
      expect(((footX - x) / spans[0]) * w1).toBeCloseTo(((footY - y) / spans[1]) * w0, 6);
    }
  });

  test("is not drawn for another kernel, where ξ is no length", async () => {
    const scene = await staged({ data: `${MIRROR}2,0,no\n`, kernel: "rbf" }).look();
    expect(scene.rowResults.slack.some((slack) => slack > 0)).toBe(true);
    expect([...scene.dataset.ids].filter((row) => slackOf(scene, row))).toEqual([]);
  });
});

describe("the account of a point", () => {
  const cases: [string, Partial<Settings>, number, string, RegExp][] = [
    ["a non-SV", { c: 10 }, 4, "0 10 3 0", /beyond its margin/],
    ["a free SV", { c: 10 }, 3, "0.5 10 1 0", /exactly on its margin/],
    ["an SV of a hard margin", { c: Infinity }, 3, "0.5 ∞ 1 0", /no ceiling/],
    ["a bounded SV on the correct side", { c: 0.25 }, 3, "0.25 0.25 0.5 0.5", /still classified correctly/],
    ["a bounded SV with no slack", { c: 0.5 }, 3, "0.5 0.5 1 0", /does not force it/],
    // With weight on (1, 1), w would lean towards it.
    ["a non-SV on the margin", { c: 10, data: `${MIRROR}1,1,yes\n` }, 6, "0 10 1 0", /yet α = 0/],
    ["a misclassified point", { data: SURROUNDED }, 0, "1 1 −1 2", /wrong side/],
  ];
  test.each(cases)("tells %s", async (_, settings, row, numbers, reason) => {
    const { figure, look } = staged({ ...LINEAR, ...settings });
    const details = pointDetails(figure, await look(), row);
    expect(details.numbers.map(([, value]) => value).join(" ")).toBe(numbers);
    expect(details.reason).toMatch(reason);
  });
});

describe("a plot with no boundary", () => {
  test("is explained when w = 0", async () => {
    const { figure, look } = staged({ data: SURROUNDED, kernel: "linear" });
    expect(explanation(figure, await look())).toMatch(/w is near 0.*f\(x\) ≈ −1 .*“no”.*Try/);
  });

  test("speaks only of the pair on show, among more classes", async () => {
    const { figure, look } = staged({ dataset: "penguins", scale: "none" });
    expect(explanation(figure, await look())).toMatch(/for this pair.*“Adelie”/);
  });

  test("is not taken for that when its islands are too small to draw", async () => {
    const { figure, look } = staged({ c: 10 });
    expect(explanation(figure, await look())).toBeUndefined();
    figure.set({ gamma: 1e12 });
    expect(explanation(figure, await look())).toContain("hugs single points");
  });
});

test("the view holds still through edits inside it, and widens for one outside", async () => {
  const { figure, look } = staged(LINEAR);
  const { frame } = await look();
  figure.data.edit([4, 5].map((id) => [id, { class: 1, at: [2, 0] }]));
  expect((await look()).frame).toBe(frame);
  figure.data.edit([[6, { class: 1, at: [20, 0] }]]);
  const wider = (await look()).frame;
  expect(wider.extent.x[1]).toBeGreaterThan(20);
  figure.data.edit([[6, { class: 1, at: [10, 0] }]]);
  expect((await look()).frame).toBe(wider);
});

describe("more or fewer than two features", () => {
  const random = new Random(5);
  const row = (at: number) => {
    const signal = 3 * (at % 2) + random.uniform(0, 2);
    return [random.uniform(0, 1), 2 * signal, signal + random.uniform(0, 0.5), (at % 2) + random.uniform(0, 3), at % 2];
  };
  const data = `noise,strong,copy,weak,class\n${Array.from({ length: 200 }, (_, at) => row(at)).join("\n")}`;

  test("show f(x) against the best feature, with straight contours", async () => {
    const { figure, look } = staged({ data });
    const scene = await look();
    expect(textsOf(scene.shapes).slice(-2)).toEqual(["decision value f(x)", "strong"]);
    const f = figure.fit!.model!.decisionFunction(scene.dataset.X);
    f.forEach((value, at) => expect(scene.xy[2 * at]).toBeCloseTo(value, 6));
    expect(new Set(marked(scene, "free").map(([x]) => x))).toEqual(new Set([-1, 1]));
    expect(scene.features.slice(0, 2)).toEqual([1, 3]);
  });

  test("draw no boundary between two features, and say so", async () => {
    const { figure, look } = staged({ data, axes: ["noise", "nonsense"] });
    const scene = await look();
    expect(textsOf(scene.shapes).slice(-2)).toEqual(["noise", "decision value f(x)"]);
    expect(viewNote(figure, scene)).toContain("no feature “nonsense”");
    figure.set({ axes: ["noise", "weak"] });
    expect((await look()).surface).toBeUndefined();
    expect(viewNote(figure, await look())).toMatch(/^Two of 4 features.*cannot be drawn here\.$/);
    expect(viewNote(figure, await look(), true)).toContain("Choose f(x) as an axis");
  });

  test("offer a short list of 60,000 sparse columns, led by the one that matters", async () => {
    const line = (at: number) => `${at % 2} ${at % 2 ? "" : `7:${random.uniform(1, 2)} `}${59_700 + at}:1`;
    const scene = await staged({ data: Array.from({ length: 300 }, (_, at) => line(at)).join("\n") }).look();
    expect(textsOf(scene.shapes).at(-1)).toBe("x7");
    expect(scene.features.length).toBeLessThan(110);
  });

  test("show a lone feature against f(x)", async () => {
    const scene = await staged({ data: "dose,class\n-1,a\n-4,a\n1,b\n3,b\n", kernel: "linear", c: 10 }).look();
    expect(marked(scene, "negative").sort().join(" ")).toBe("-1,-1 -4,-4");
  });
});

test("of three classes, all have regions and only the chosen pair has marks", async () => {
  const data = `${MIRROR}0,6,up\n0,8,up\n`;
  const { figure, look } = staged({ data, kernel: "linear", c: 10, pair: ["yes", "no"] });
  const scene = await look();
  expect(scene.surface!.regions!.map((rings) => rings.length)).toEqual([1, 1, 1]);
  expect(marked(scene, "free").join(" ")).toBe("-1,0 1,0");
  expect(pointDetails(figure, scene, 6).reason).toContain("not in the pair");
  figure.set({ pair: ["up", "yes"] });
  expect(marked(await look(), "free")).toContainEqual([0, 6]);
});
