import { describe, expect, test } from "vitest";
import { useBrowser } from "./support/browser.js";
import { Site } from "./support/site.js";

const openTab = useBrowser();

describe("the first screen", () => {
  test("shows a converged fit of 40 points with all three categories, and asks for nothing but its own files", async () => {
    const page = await openTab();
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    const site = await Site.visit(page);

    const { nonSv, free, bounded } = await site.counts();
    expect(nonSv + free + bounded).toBe(40);
    expect(Math.min(nonSv, free, bounded)).toBeGreaterThan(2);
    expect(await site.text(".status")).toMatch(/^Converged/);
    expect(await site.readout("Training errors")).toBeLessThanOrEqual(bounded);
    const paths = requests.filter((url) => !/^(blob|data):/.test(url)).map((url) => new URL(url).pathname);
    expect(paths.sort()).toEqual(["/site/index.html", "/site/main.css", "/site/main.js"]);
  });

  test("fits 1280 × 720 with every kernel, each of which converges", async () => {
    const site = await Site.visit(await openTab());
    for (const kernel of ["Linear", "Polynomial", "Sigmoid", "Gaussian"]) {
      await site.pick(kernel);
      expect(await site.text(".status"), kernel).toMatch(/^Converged/);
      expect(await site.overflow(), kernel).toEqual({ x: 0, y: 0 });
    }
  });

  test("fits 360 pixels, with a pixel of canvas for each of the screen's", async () => {
    const site = await Site.visit(await openTab({ viewport: { width: 360, height: 740 }, deviceScaleFactor: 3 }));
    await site.pick("Polynomial");
    expect((await site.overflow()).x).toBe(0);
    const density = await site.page.locator("canvas").evaluate((c: HTMLCanvasElement) => c.width / c.clientWidth);
    expect(density).toBe(3);
  });

  test("is painted again for a dark scheme and for another size", async () => {
    const site = await Site.visit(await openTab());
    await site.page.emulateMedia({ colorScheme: "dark" });
    await expect.poll(() => site.inked("positive-region"), { timeout: 30_000 }).toBeGreaterThan(20_000);
    await site.page.setViewportSize({ width: 500, height: 900 });
    await expect.poll(async () => (await site.plot.boundingBox())!.width, { timeout: 30_000 }).toBeLessThan(500);
    await site.settled();
    expect(await site.inked("positive-region")).toBeGreaterThan(10_000);
  });
});

describe("the controls", () => {
  test("show each kernel's formula with its own numbers", async () => {
    const site = await Site.visit(await openTab());
    await site.type("γ", "2.5");
    expect(await site.text(".formula")).toBe("K(x, z) = exp(−2.5 ‖x − z‖2)");
    await site.pick("Polynomial");
    expect(await site.text(".formula")).toBe("K(x, z) = (1 x·z + 1)2");
    await site.type("Degree", "4");
    await site.type("Constant", "−0.5");
    expect(await site.text(".formula")).toBe("K(x, z) = (1 x·z − 0.5)4");
    await site.pick("Linear");
    expect(await site.text(".formula")).toBe("K(x, z) = x·z");
    expect(await site.box("γ").count()).toBe(0);
    await site.pick("Gaussian");
    expect(await site.box("γ").inputValue()).toBe("2.5");
  });

  test("keep a logarithmic slider and its box in step", async () => {
    const site = await Site.visit(await openTab());
    const slider = site.page.getByRole("slider", { name: "C slider" });
    const before = await site.readout("‖w‖");
    await slider.fill("2");
    await site.settled();
    expect(await site.box("C").inputValue()).toBe("100");
    expect(await site.readout("‖w‖")).toBeGreaterThan(before);
    await site.type("C", "1e-2");
    expect(await slider.inputValue()).toBe("-2");
  });

  test("refuse what is not a positive number, and keep the fit", async () => {
    const site = await Site.visit(await openTab());
    const [C, counts] = [await site.box("C").inputValue(), await site.counts()];
    for (const text of ["0", "-1", "ten", "", "1,000", "1e999"]) {
      await site.type("C", text);
      expect(await site.page.getByRole("alert").innerText(), text).toContain("above 0");
      expect([await site.box("C").inputValue(), await site.counts()]).toEqual([C, counts]);
    }
    await site.type("C", " 5 ");
    expect(await site.page.getByRole("alert").count()).toBe(0);
  });
});

describe("adding points", () => {
  test("a click puts one of the chosen class under the pointer, and Undo takes it back", async () => {
    const site = await Site.visit(await openTab());
    const [[positives, negatives], counts] = [await site.classSizes(), await site.counts()];
    const { width, height } = (await site.plot.boundingBox())!;
    expect(await site.inked("negative", [0.03, 0.05], 3)).toBe(0);

    await site.pick("−1");
    await site.plot.click({ position: { x: 0.03 * width, y: 0.05 * height } });
    await site.settled();
    expect(await site.classSizes()).toEqual([positives, negatives + 1]);
    expect(await site.inked("negative", [0.03, 0.05], 3)).toBeGreaterThan(5);
    expect(Object.values(await site.counts()).reduce((sum, size) => sum + size)).toBe(41);

    await site.page.getByRole("button", { name: "Undo" }).click();
    await site.settled();
    expect(await site.counts()).toEqual(counts);
  });

  test("the keyboard does too, and Shift gives the other class", async () => {
    const site = await Site.visit(await openTab());
    const [positives, negatives] = await site.classSizes();
    await site.plot.press("Enter");
    for (let press = 0; press < 10; press++) await site.plot.press("ArrowRight");
    await site.plot.press("Shift+Enter");
    await site.settled();
    expect(await site.classSizes()).toEqual([positives + 1, negatives + 1]);
    const { width } = (await site.plot.boundingBox())!;
    expect(await site.inked("negative", [0.5 + 120 / width, 0.5], 4)).toBeGreaterThan(5);
  });
});
