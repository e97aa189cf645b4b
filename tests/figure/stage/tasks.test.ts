import { describe, expect, test } from "vitest";
import { explanation } from "../../../web/element/stage/scene/captions.js";
import { slackOf } from "../../../web/element/stage/scene/compose.js";
import { legendOf } from "../../../web/element/stage/scene/legend-entries.js";
import { pointDetails } from "../../../web/element/stage/scene/point-details.js";
import { normalArrow } from "../../../web/element/stage/scene/slack.js";
import type { Rings } from "../../../web/plot/contours.js";
import { textsOf } from "../support.js";
import { marked, staged } from "./support.js";

/** The corners of a curve, without the two that close it above the picture. */
function cornersOf([ring]: Rings): number[][] {
  return ring.slice(2, -2).flatMap((x, at, corners) => (at % 2 ? [] : [[x, corners[at + 1]]]));
}

describe("a regression", () => {
  // The flattest line within ½ of these is f = ½ + 1½ x.
  const data = { X: [[0], [1], [2]], y: [0, 2, 4] };

  test("has its curve, the tube, and squares on the tube's edges", async () => {
    const { figure, look } = staged({ task: "regression", data, kernel: "linear", c: 100, epsilon: 0.5 });
    const scene = await look();
    const { lowerMargin, boundary, upperMargin } = scene.surface!;
    [lowerMargin, boundary, upperMargin].forEach((rings, at) => {
      for (const [x, y] of cornersOf(rings)) expect(y).toBeCloseTo(at / 2 + 1.5 * x, 9);
    });
    expect(marked(scene, "free").join(" ")).toBe("0,0 2,4");
    expect(pointDetails(figure, scene, 0).numbers.join(" ")).toBe("α,0.75 C,100 y − f,−0.5 ξ,0");
  });

  test.each(["sine", "penguins"] as const)("of %s has slack from each point straight to the tube", async (dataset) => {
    const { figure, look } = staged({ task: "regression", dataset });
    const scene = await look();
    const { X, targets } = scene.dataset;
    const [f, epsilon] = [figure.fit!.model!.decisionFunction(X), figure.options!.epsilon!];
    const outside = [...f.keys()].filter((row) => slackOf(scene, row));
    expect(outside).toEqual([...f.keys()].filter((row) => Math.abs(targets![row] - f[row]) > 1.0001 * epsilon));
    expect(outside.length).toBeGreaterThan(0);
    for (const row of outside) {
      const [x, , footX, footY] = slackOf(scene, row)!;
      const edge = f[row] + Math.sign(targets![row] - f[row]) * epsilon;
      expect([footX, scene.frame.y.invert(footY)]).toEqual([expect.closeTo(x, 6), expect.closeTo(edge, 5)]);
      expect(scene.xy[2 * row]).toBeCloseTo(X.cols === 1 ? X.data[row] : f[row], 5);
    }
  });

  test("says why it is flat when the tube holds every point", async () => {
    const { figure, look } = staged({ task: "regression", data, epsilon: 3 });
    expect(explanation(figure, await look())).toContain("smaller ε");
  });
});

describe("a one-class SVM", () => {
  test("marks the rows that the model calls outliers, and has no margin", async () => {
    const { figure, look } = staged({ task: "one-class", nu: 0.3 });
    const scene = await look();
    const outliers = [...figure.fit!.model!.predict(scene.dataset.X)].map((side) => Number(side === -1));
    expect([[...scene.rowResults.isWrong], outliers.includes(1)]).toEqual([outliers, true]);
    expect(legendOf(figure, scene, true).others.map(({ name }) => name)).toEqual(["outlier", "boundary, f = 0"]);
  });

  test("has a boundary where f hardly varies, and says so where it has none", async () => {
    const { figure, look } = staged({ task: "one-class", gamma: 1e-4 });
    expect((await look()).surface!.flat).toBe(false);
    // The origin lies among the points, so no half-plane parts them from it.
    figure.set({ kernel: "linear" });
    expect(explanation(figure, await look())).toContain("no region");
  });
});

test("w has an arrow from the boundary when its readout is on show", async () => {
  // The boundary is x₁ + x₂ = 2, and w = (½, ½).
  const data = {
    X: [
      [0, 0],
      [2, 2],
      [-1, -2],
    ],
    y: [-1, 1, -1],
  };
  const { figure, look } = staged({ data, kernel: "linear", c: 10 });
  expect(textsOf((await look()).shapes)).not.toContain("w");
  figure.set({ readouts: ["w"] });
  const { shapes, frame, unitStep } = await look();
  expect(textsOf(shapes)).toContain("w");
  const [x, y, tipX, tipY] = normalArrow(figure.fit!, 0, frame, unitStep!).map((pixel, at) =>
    (at % 2 ? frame.y : frame.x).invert(pixel),
  );
  expect([x + y, (tipY - y) / (tipX - x), tipX > x]).toEqual([expect.closeTo(2, 6), expect.closeTo(1, 6), true]);
});
