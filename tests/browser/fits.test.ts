import { describe, expect, test } from "vitest";
import { useBrowser } from "./support/browser.js";
import { Site } from "./support/site.js";
import { HOMEWORK, MIRROR, noise, SURROUNDED } from "./support/tables.js";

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

  test("w = 0 is explained on the plot, beside the library's warning", async () => {
    const site = await Site.visit(await openTab());
    await site.open("surrounded.csv", SURROUNDED);
    await site.pick("Linear");
    expect(await site.text(".explanation")).toMatch(/w is near 0.*f\(x\) ≈ −1 .*“no”/);
    expect(await site.text(".fit .warning")).not.toBe("");
  });

  test("a fit that fails says why and keeps the points, and the next one recovers", async () => {
    const site = await Site.visit(await openTab());
    await site.pick("Polynomial");
    await site.type("γ", "1e200");
    expect(await site.page.getByRole("alert").innerText()).toMatch(/kernel/i);
    expect(await site.inked("positive-region")).toBe(0);
    expect(await site.inked("positive")).toBeGreaterThan(100);
    await site.type("γ", "1");
    expect(await site.text(".status")).toMatch(/^Converged/);
  });
});

describe("a long fit", () => {
  async function startLongFit(): Promise<Site> {
    const site = await Site.visit(await openTab());
    await site.open("noise.csv", noise(6000));
    await site.enter("C", "1e9");
    return site;
  }

  test("shows its progress over a faded plot, and gives way to the next input", async () => {
    const site = await startLongFit();
    await site.page.locator(".training", { hasText: /\d steps/ }).waitFor();
    await site.page.waitForFunction(() => Number(getComputedStyle(document.querySelector("canvas")!).opacity) < 0.5);
    expect(await site.text(".status")).toBe("Training…");

    await site.type("C", "1e-6");
    expect(await site.text(".status")).toMatch(/^Converged/);
    // ‖w‖ ≤ Σα ≤ NC, because K(x, x) = 1.
    expect(await site.readout("‖w‖")).toBeLessThan(6000 * 1e-6);
  });

  test("that runs out of time is marked as unfinished, and can go on", async () => {
    const site = await startLongFit();
    await site.settled();
    expect(await site.text(".unfinished")).toMatch(/^Not converged/);
    expect(await site.text(".status")).toMatch(/^Not converged/);
    await site.page.getByRole("button", { name: "Keep training" }).click();
    expect(await site.text(".status")).toBe("Training…");
  });
});
