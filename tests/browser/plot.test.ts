/** The geometry of the plot, which needs no browser. */
import { afterEach, describe, expect, test, vi } from "vitest";
import { covers, frameFor } from "../../web/plot/frame.js";
import { axes } from "../../web/plot/marks/axes.js";
import { sampleSurface, type DecisionFunction, type Surface } from "../../web/plot/surface.js";

const FRAME = frameFor({ x: [-2, 4], y: [-3, 2] }, 800, 500);

function pointwise(f: (x: number, y: number) => number): DecisionFunction {
  return (xy) => Float64Array.from({ length: xy.length / 2 }, (_, at) => f(xy[2 * at], xy[2 * at + 1]));
}

async function surfacesOf(f: DecisionFunction, signal = new AbortController().signal): Promise<Surface[]> {
  const surfaces = [];
  for await (const surface of sampleSurface(f, FRAME, signal)) surfaces.push(surface);
  return surfaces;
}

afterEach(() => vi.restoreAllMocks());

describe("a frame", () => {
  test("has equal units when the spans are comparable", () => {
    expect(FRAME.x(1) - FRAME.x(0)).toBeCloseTo(FRAME.y(0) - FRAME.y(1), 9);
    expect(covers(FRAME.extent, { x: [-2, 4], y: [-3, 2] })).toBe(true);
  });

  test("fills both axes when they are not", () => {
    const { x, y, box } = frameFor({ x: [0, 0.6], y: [-7, 0] }, 800, 500);
    expect((x(0.6) - x(0)) / (box.right - box.left)).toBeGreaterThan(0.8);
    expect((y(-7) - y(0)) / (box.bottom - box.top)).toBeGreaterThan(0.8);
  });

  test("centres a constant column", () => {
    const { x, y, box } = frameFor({ x: [0, 0], y: [1e20, 1e20] }, 800, 500);
    expect(x(0)).toBeCloseTo((box.left + box.right) / 2);
    expect(y(1e20)).toBeCloseTo((box.top + box.bottom) / 2);
  });
});

test("an axis of timestamps is measured from its first tick, and a plain one is not", () => {
  const frame = frameFor({ x: [1_700_000_001, 1_700_000_011], y: [2000, 2050] }, 400, 300);
  const texts = axes(frame, ["time", "year"]).flatMap((shape) => (shape.kind === "text" ? [shape] : []));
  expect(texts.slice(-2).map(({ text }) => text)).toEqual(["time − 1700000002", "year"]);
  expect(texts.find(({ text }) => text === "4")?.x).toBeCloseTo(frame.x(1_700_000_006));
  expect(texts.find(({ text }) => text === "2020")?.y).toBeCloseTo(frame.y(2020));
});

describe("a surface", () => {
  test("traces the circles of a paraboloid to a tenth of a pixel, after a coarser pass", async () => {
    const [coarse, fine] = await surfacesOf(pointwise((x, y) => 2 - (x - 1) ** 2 - (y + 0.5) ** 2));
    expect(coarse.boundary[0].length).toBeLessThan(fine.boundary[0].length);
    const pixel = FRAME.x.invert(1) - FRAME.x.invert(0);
    [fine.upperMargin, fine.boundary, fine.lowerMargin].forEach((rings, level) => {
      expect(rings).toHaveLength(1);
      const errors = rings[0].map(([x, y]) => Math.abs(Math.hypot(x - 1, y + 0.5) - Math.sqrt(level + 1)));
      expect(Math.max(...errors)).toBeLessThan(pixel / 10);
    });
  });

  test("has no contours of the noise on a constant f", async () => {
    const [, fine] = await surfacesOf(pointwise((x, y) => -1 + 1e-4 * Math.sin(x * y)));
    expect(fine).toMatchObject({ flat: true, boundary: [], upperMargin: [] });
    expect(fine.lowerMargin.flat().filter(([x, y]) => covers(FRAME.extent, { x: [x, x], y: [y, y] }))).toEqual([]);
  });

  test("of a costly f lets other tasks run, and stops when one of them cancels it", async () => {
    let clock = 0;
    vi.spyOn(performance, "now").mockImplementation(() => clock);
    const cancel = new AbortController();
    setTimeout(() => cancel.abort());
    // Each point takes a twentieth of a millisecond by the mock clock.
    const surfaces = await surfacesOf(
      pointwise(() => (clock += 0.05)),
      cancel.signal,
    );
    expect(surfaces).toEqual([]);
    expect(clock).toBeLessThan(50);
  });
});
