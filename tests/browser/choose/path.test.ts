import { expect, test } from "vitest";
import { violations } from "../support/accessibility.js";
import { useBrowser } from "../support/browser.js";
import { FigureOnPage } from "../support/figure.js";
import { MIRROR } from "../support/tables.js";
import { watchStatuses } from "./support.js";

const openTab = useBrowser();
const markup = (more: string) =>
  `<svm-figure panels="path" controls="" kernel="linear" data="${MIRROR}" c="0.3" ${more}></svm-figure>`;
const inkOf = (figure: FigureOnPage, selector: string) =>
  figure.element.locator(`${selector} canvas`).evaluateAll((all) => all.map((canvas) => canvas.toDataURL()).join());

test("keys step to each change and tell it, and the line can be dragged, without starting again", async () => {
  const figure = await FigureOnPage.show(await openTab(), markup(""));
  const statuses = await watchStatuses(figure);
  const slider = figure.panel("path").getByRole("slider");
  const said = async (key: string) => {
    await slider.press(key);
    return (await figure.settled()).text(".path .conclusion");
  };
  expect(await said("ArrowRight")).toBe("Row 1 reaches the margin (Free SV). Row 4 reaches the margin (Free SV).");
  expect(await figure.read(({ model }) => model.solution.counts.free)).toBe(2);
  expect(await said("ArrowRight")).toContain("no further change");
  expect(await said("ArrowLeft")).toContain("Row 1 leaves the margin (Bounded SV).");
  expect(await slider.getAttribute("aria-valuetext")).toMatch(/^C = 0.5\. Row 1 leaves/);
  expect(await said("ArrowDown")).toMatch(/^Row 4: Bounded SV → Free SV \(C = 0.51?\)$/);

  const { x, y, width } = (await slider.boundingBox())!;
  const { mouse } = figure.page;
  await mouse.move(x + width / 2, y + 250);
  await mouse.down();
  await mouse.move(x + width + 30, y + 260, { steps: 3 });
  expect(await figure.read(({ c }) => c)).toBe(1000);
  await mouse.up();
  expect(await statuses()).toEqual(["ended"]);
});

test("a band rings its point, a point frames its band, and it all fits a phone in Chinese", async () => {
  const page = await openTab({ viewport: { width: 360, height: 1100 } });
  const figure = await FigureOnPage.show(page, markup('lang="zh-TW"'));
  const [plot, chart] = [await inkOf(figure, ".stage"), await inkOf(figure, ".path")];
  await figure.element.locator(".path .chart").hover({ position: { x: 200, y: 30 } });
  expect(await (await figure.settled()).text(".path .conclusion")).toMatch(/^第 1 列: 受限支撐向量 → 自由支撐向量/);
  expect((await inkOf(figure, ".stage")) === plot).toBe(false);
  await page.mouse.move(0, 0);
  await figure.set({ point: "3" });
  expect(await figure.text(".path .conclusion")).toContain("第 4 列");
  expect((await inkOf(figure, ".path")) === chart).toBe(false);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await violations(page, { fromShadowDom: ["svm-figure", ".panel"] })).toEqual([]);
});
