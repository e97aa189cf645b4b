import { describe, expect, test } from "vitest";
import { serve, STRICT_POLICY, useBrowser } from "./support/browser.js";
import { Site } from "./support/site.js";
import { HOMEWORK, MIRROR, SURROUNDED } from "./support/tables.js";

const openTab = useBrowser();

describe("known answers", () => {
  test("regions, lines and marks are where the mathematics puts them", async () => {
    const site = await Site.visit(await openTab({ deviceScaleFactor: 2 }));
    await site.open("mirror.csv", MIRROR);
    await site.pick("Linear");
    await site.type("C", "10");
    // The units are equal, and the height shows x₂ from −2 to 2 with 7% to spare at each end.
    const { width, height } = (await site.plot.boundingBox())!;
    const at = (x: number, y: number): [number, number] => [0.5 + (x * height) / width / 4.56, 0.5 - y / 4.56];
    expect(width / height).toBeGreaterThan(1.5);

    expect(await site.counts()).toEqual({ nonSv: 4, free: 2, bounded: 0 });
    expect(await site.inked("boundary", at(0, 1), 1)).toBe(16);
    expect(await site.inked("negative-region", at(-1.1, 1), 1)).toBe(16);
    expect(await site.inked("negative-margin", at(-0.9, 1), 1)).toBe(16);
    expect(await site.inked("positive-margin", at(0.9, 1), 1)).toBe(16);
    expect(await site.inked("positive-region", at(1.1, 1), 1)).toBe(16);
    expect(await site.inked("positive", at(3, 2), 6)).toBeGreaterThan(50);
    expect(await site.inked("negative", at(-3, -2), 6)).toBeGreaterThan(50);
    expect(await site.inked("free", at(1, 0), 12)).toBeGreaterThan(200);
    expect(await site.inked("free", at(3, 2), 12)).toBe(0);
    expect(await site.inked("bounded", at(1, 0), 16)).toBe(0);

    await site.type("C", "0.25");
    expect(await site.counts()).toEqual({ nonSv: 4, free: 0, bounded: 2 });
    expect(await site.readout("‖w‖")).toBe(0.5);
    expect(await site.text(".fit dl")).toContain("any from −0.5 to 0.5");
    expect(await site.inked("bounded", at(1, 0), 16)).toBeGreaterThan(100);
    expect(await site.inked("free", at(1, 0), 12)).toBe(0);
  });

  test("the polynomial kernel is the course's, and solves its homework", async () => {
    const site = await Site.visit(await openTab());
    await site.open("homework.csv", HOMEWORK);
    await site.pick("Polynomial");
    await site.type("C", "1000");
    expect(await site.readout("Bias b")).toBeCloseTo(-15 / 9, 3);
    expect(await site.readout("‖w‖")).toBeCloseTo(Math.sqrt(8 ** 2 + 16 ** 2 / 2 + 6 ** 2) / 9, 3);
    expect(await site.readout("Training errors")).toBe(0);
  });

  test("w = 0 is explained on the plot", async () => {
    const site = await Site.visit(await openTab());
    await site.open("surrounded.csv", SURROUNDED);
    await site.pick("Linear");
    expect(await site.text(".explanation")).toMatch(/w is near 0.*f\(x\) ≈ −1 .*“no”.*Try/);
  });

  test("islands too small to draw are not taken for w = 0, nor is a kernel that has no w", async () => {
    const site = await Site.visit(await openTab());
    await site.type("γ", "1e12");
    expect(await site.readout("Training errors")).toBe(0);
    expect(await site.text(".explanation")).toContain("hugs single points");
    await site.pick("Sigmoid");
    expect(await site.text(".fit dl")).toContain("‖w‖ none");
  });

  test("a fit that fails says why and keeps the points, and the next one recovers", async () => {
    const site = await Site.visit(await openTab());
    await site.pick("Polynomial");
    await site.type("γ", "1e200");
    expect(await site.page.getByRole("alert").innerText()).toMatch(/too large.*smaller γ/);
    expect(await site.inked("positive-region")).toBe(0);
    expect(await site.inked("positive")).toBeGreaterThan(100);
    await site.type("γ", "1");
    expect(await site.text(".status")).toMatch(/^Converged/);
  });
});

describe("advice", () => {
  test("names the file's own columns, and the page's own controls", async () => {
    const site = await Site.visit(await openTab());
    expect(await site.text(".warning")).toBe("");
    await site.type("γ", "1000");
    expect(await site.text(".warning")).toMatch(/only remember.*smaller γ/);
    await site.type("γ", "1");
    await site.type("C", "0.001");
    expect(await site.text(".warning")).toMatch(/bounded.*larger C/);
    await site.open("units.csv", "class,km,m\na,0.5,1000.5\na,1.5,3000.5\nb,2.5,2000.5\nb,1,0.5\n");
    expect(await site.text(".warning")).toContain("“m” spans 1500 times as much as “km”");
  });
});

test("a fit that runs out of time is marked as unfinished, and can go on", async () => {
  // With no worker, the solver reads the page's clock, which can be put forward.
  const site = await Site.visit(await openTab(), `${await serve(STRICT_POLICY)}/site/index.html`);
  await site.startLongFit();
  await site.page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 60_000;
  });
  await site.settled();
  expect(await site.text(".unfinished")).toMatch(/^Not converged/);
  expect(await site.text(".status")).toMatch(/^Not converged/);
  await site.page.getByRole("button", { name: "Keep training" }).click();
  expect(await site.text(".status")).toBe("Training…");
});
