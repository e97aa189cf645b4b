import { expect, test } from "vitest";
import { violations } from "../support/accessibility.js";
import { serve, STRICT_POLICY, useBrowser } from "../support/browser.js";
import { FigureOnPage, pageWith } from "../support/figure.js";
import { noise } from "../support/tables.js";
import { Mirror } from "./support.js";

const openTab = useBrowser();

test("regions, lines and marks are where the mathematics puts them, sharp, in either scheme and at any size", async () => {
  const mirror = await Mirror.open(
    await openTab({ deviceScaleFactor: 2 }),
    "",
    '<meta name="color-scheme" content="light dark">FIGURE',
  );
  expect(await mirror.text(".categories .count")).toBe("4 2 0");
  expect(await mirror.inked("boundary", [0, 1], 1)).toBe(16);
  expect(await mirror.inked("negative-region", [-1.1, 1], 1)).toBe(16);
  expect(await mirror.inked("negative-margin", [-0.9, 1], 1)).toBe(16);
  expect(await mirror.inked("positive-margin", [0.9, 1], 1)).toBe(16);
  expect(await mirror.inked("positive-region", [1.1, 1], 1)).toBe(16);
  expect(await mirror.inked("positive", [3, 2], 6)).toBeGreaterThan(50);
  expect(await mirror.inked("negative", [-3, -2], 6)).toBeGreaterThan(50);
  expect(await mirror.inked("free", [1, 0], 12)).toBeGreaterThan(200);
  expect(await mirror.inked("free", [3, 2], 12)).toBe(0);
  expect(await mirror.inked("bounded", [1, 0], 16)).toBe(0);

  await mirror.set({ c: "0.25" });
  expect(await mirror.text(".categories .count")).toBe("4 0 2");
  expect(await mirror.inked("bounded", [1, 0], 16)).toBeGreaterThan(100);
  expect(await mirror.inked("free", [1, 0], 12)).toBe(0);

  await mirror.page.emulateMedia({ colorScheme: "dark" });
  await mirror.page.setViewportSize({ width: 360, height: 740 });
  await mirror.element.locator('[data-scheme="dark"]').waitFor();
  await expect.poll(() => mirror.inked("positive-region", [2.6, 0], 1)).toBe(16);
  const canvas = mirror.element.locator(".plot canvas");
  expect(await canvas.evaluate((it: HTMLCanvasElement) => it.width / it.getBoundingClientRect().width)).toBe(2);
});

test("a fit that fails leaves the points on blank paper", async () => {
  const mirror = await Mirror.open(await openTab(), 'gamma="1e200"');
  await mirror.set({ kernel: "poly" });
  expect(await mirror.text(".unfinished")).toBe("No fit");
  expect(await mirror.inked("positive-region", [2, 0], 40)).toBe(0);
  expect(await mirror.inked("positive", [3, 2], 6)).toBeGreaterThan(10);
});

test("thousands of points, which are painted in another way, are in their places too", async () => {
  const mirror = await Mirror.open(await openTab(), "");
  const rows = Array.from(
    { length: 3000 },
    (_, at) => `${at % 2 ? 2 : -2},${(at % 100) / 100},${at % 2 ? "yes" : "no"}`,
  );
  await mirror.set({ data: (await mirror.element.getAttribute("data")) + rows.join("\n") });
  expect(await mirror.inked("positive", [2, 0.5], 10)).toBeGreaterThan(30);
  expect(await mirror.inked("negative", [-2, 0.5], 10)).toBeGreaterThan(30);
  expect(await mirror.inked("positive-region", [2, -0.5], 10)).toBe(400);
});

test("the plot fills a height that the author sets, large or small", async () => {
  const mirror = await Mirror.open(await openTab(), "");
  for (const height of [300, 900]) {
    await mirror.set({ style: `height: ${height}px` });
    const stage = (await mirror.element.locator(".stage").boundingBox())!;
    const [plot, legend] = [
      (await mirror.plot.boundingBox())!,
      (await mirror.element.locator(".legend").boundingBox())!,
    ];
    expect(Math.abs(stage.height - height)).toBeLessThan(10);
    expect(Math.abs(plot.height + legend.height - height)).toBeLessThan(20);
  }
});

test("the pickers choose the axes and the pair", async () => {
  const figure = await FigureOnPage.show(await openTab(), '<svm-figure dataset="iris"></svm-figure>');
  expect(await figure.text(".view-note")).toContain("Two of 4 features");
  await figure.select("Horizontal", "decision value f(x)");
  await figure.select("Margin of", "virginica");
  expect(await figure.text(".view-note")).toContain("straight lines");
  expect(await figure.read(({ axes, pair }) => [axes[0], ...pair])).toEqual(["f(x)", "virginica", "versicolor"]);
  const free = await figure.read(({ model }) => model.solutions[2].counts.free);
  expect(await figure.text('[data-key="free"] .count')).toBe(String(free));
});

test.each([
  ["en", "light"],
  ["zh-TW", "dark"],
])("in %s and %s, it fits 360 px and axe finds nothing", async (lang, theme) => {
  const page = await openTab({ viewport: { width: 360, height: 740 } });
  const markup = `<h1>Notes</h1><svm-figure dataset="iris" controls="edit" point="3" lang="${lang}" theme="${theme}"></svm-figure>`;
  const figure = await FigureOnPage.show(page, markup);
  await figure.element.locator(".point-card select").waitFor();
  expect(await violations(page)).toEqual([]);
  expect(
    await figure.element
      .locator(".figure")
      .evaluate((it) => it.scrollWidth - it.clientWidth + it.scrollHeight - it.clientHeight),
  ).toBe(0);
});

test("a long fit shows its progress, and one that runs out of time is marked as unfinished", async () => {
  // With no worker, the solver reads the page's clock, which can be put forward.
  const page = await openTab();
  const markup = `<svm-figure c="1e9" gamma="1" data="${noise(6000)}"></svm-figure>`;
  await page.goto(`${await serve(STRICT_POLICY, { "/notes.html": pageWith(markup) })}/notes.html`);
  const figure = new FigureOnPage(page);
  await page.locator(".training", { hasText: /\d steps/ }).waitFor();
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 60_000;
  });
  await page.locator(".unfinished").waitFor();
  expect(await figure.text(".unfinished")).toMatch(/^Not converged/);
});

test("the SVG and the PNG are the same picture", async () => {
  const mirror = await Mirror.open(await openTab(), "");
  const { size, unlike } = await mirror.read(async (figure) => {
    const svg = new Blob([await figure.toSVG({ width: 400, height: 300 })], { type: "image/svg+xml" });
    const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
    await image.decode();
    const png = await createImageBitmap(await figure.toPNG({ width: 400, height: 300 }));
    const [a, b] = [image, png].map((source) => {
      const context = new OffscreenCanvas(png.width, png.height).getContext("2d")!;
      context.drawImage(source, 0, 0, png.width, png.height);
      return context.getImageData(0, 0, png.width, png.height).data;
    });
    return {
      size: [png.width, png.height],
      unlike: a.filter((byte, at) => Math.abs(byte - b[at]) > 8).length / a.length,
    };
  });
  expect(size).toEqual([1200, 900]);
  // The edges of letters and marks.
  expect(unlike).toBeLessThan(0.04);
});
