import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { LIGHT } from "../../../web/plot/palette.js";
import { dataText, lacksSharedData, sharedJson } from "../../api/support/shared-data.js";
import { violations } from "../support/accessibility.js";
import { serve, SITE_ON_DISK, STRICT_POLICY, useBrowser } from "../support/browser.js";
import type { FigureOnPage } from "../support/figure.js";
import { MIRROR, noise } from "../support/tables.js";
import { openFile, Share, visit } from "./support.js";

const openTab = useBrowser();
const lacksDigits = lacksSharedData("the page's tests on features.train");
/** The other ways are made of the same parts as these. */
const WAYS = ["Link", "Iframe", "Picture"];

/** By how many pixels the page, its figure and any dialog could scroll across and down. */
function overflow(page: Page): Promise<{ across: number; down: number }> {
  return page.locator("html, svm-figure .figure, dialog[open]").evaluateAll((boxes) => ({
    across: Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth)),
    down: Math.max(...boxes.map((box) => box.scrollHeight - box.clientHeight)),
  }));
}

/** How many pixels of the plot are near a colour. */
function pixelsOf(figure: FigureOnPage, colour: string): Promise<number> {
  return figure.element.locator(".stage canvas").evaluateAll((canvases: HTMLCanvasElement[], hex) => {
    const wanted = hex.match(/\w\w/g)!.map((pair) => parseInt(pair, 16));
    let found = 0;
    for (const canvas of canvases) {
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
      for (let at = 0; at < data.length; at += 4) {
        if (wanted.every((value, channel) => Math.abs(data[at + channel] - value) < 45)) found++;
      }
    }
    return found;
  }, colour);
}

/** The list starts with "all classes". */
async function chooseDigit(figure: FigureOnPage, digit: number): Promise<void> {
  await figure.list("Positive class").selectOption({ index: digit + 1 });
  await figure.settled();
}

test.each(["en", "zh-Hant"])("in %s, it opens on all three categories and fits 1280 × 720", async (language) => {
  const figure = await visit(await openTab(), `${SITE_ON_DISK}#lang=${language}`);
  const counts: number[] = Object.values(await figure.read(({ model }) => model.solution.counts));
  expect([counts.reduce((a, b) => a + b), Math.min(...counts) > 0]).toEqual([40, true]);
  expect(await figure.page.locator(".notice").allInnerTexts()).toEqual([]);
  expect(await overflow(figure.page)).toEqual({ across: 0, down: 0 });
});

test("nothing scrolls sideways at 360 px, in any tab or in Share", async () => {
  const page = await openTab({ viewport: { width: 360, height: 640 } });
  const figure = await visit(page, SITE_ON_DISK);
  for (const tab of await page.locator(".tabs button").all()) {
    await tab.click();
    await figure.settled();
    expect((await overflow(page)).across, await tab.innerText()).toBe(0);
  }
  await (await Share.open(page, "Iframe")).preview.settled();
  expect((await overflow(page)).across).toBe(0);
});

test("the language follows the browser, then the reader's choice, which the address keeps", async () => {
  const page = await openTab({ locale: "zh-TW" });
  const figure = await visit(page, SITE_ON_DISK);
  expect(await page.getByRole("link", { name: "課程" }).getAttribute("href")).toBe("lesson.zh-Hant.html");
  expect(await figure.text()).toContain("自由支撐向量");
  await page.getByRole("combobox", { name: "語言" }).selectOption("简体中文");
  await expect.poll(() => page.url()).toContain("lang=zh-Hans");
  expect(await (await visit(page, page.url())).text()).toContain("自由支持向量");
  expect([await page.locator("html").getAttribute("lang"), await page.title()]).toEqual([
    "zh-Hans",
    expect.stringContaining("软间隔"),
  ]);
});

test.each(["light", "dark"] as const)(
  "axe finds nothing in any tab, in Share or in embed.html, when %s",
  async (colorScheme) => {
    const page = await openTab();
    await page.emulateMedia({ colorScheme });
    const figure = await visit(page, `${SITE_ON_DISK}#c=3&unknown=1`);
    expect.soft(await violations(page), "the first screen").toEqual([]);
    const tabs = await page.locator(".tabs button").all();
    expect(tabs).toHaveLength(7);
    for (const tab of tabs) {
      await tab.click();
      await figure.settled();
      expect.soft(await violations(page), await tab.innerText()).toEqual([]);
    }
    const share = await Share.open(page, "Link");
    for (const way of WAYS) {
      await share.pick(way);
      if (way === "Iframe") await share.preview.settled();
      expect.soft(await violations(page), way).toEqual([]);
    }
    await visit(page, SITE_ON_DISK.replace("index.html", "embed.html"));
    expect(await violations(page), "embed.html").toEqual([]);
  },
);

describe.each([
  ["over HTTP", async () => `${await serve()}/site/index.html`],
  ["from disk", async () => SITE_ON_DISK],
  ["where no worker may start", async () => `${await serve(STRICT_POLICY)}/site/index.html`],
])("the page %s", (_, address) => {
  test("shows the progress of a long fit over a faded plot, and gives it up for the next table", async () => {
    const figure = await visit(await openTab(), await address());
    await openFile(figure, "noise.csv", noise(6000));
    await figure.enter("C", "1e9");
    await expect.poll(() => figure.text(".stage")).toMatch(/Training….*\d steps/);
    const opacity = () =>
      figure.element
        .locator(".stage .of-fit")
        .first()
        .evaluate((plot) => Number(getComputedStyle(plot).opacity));
    await expect.poll(opacity).toBeLessThan(0.5);

    await openFile(figure, "mirror.csv", MIRROR);
    await figure.pick("Linear");
    const { counts, normW } = await figure.read(({ model }) => model.solution);
    expect({ counts, normW }).toEqual({ counts: { nonSv: 4, free: 2, bounded: 0 }, normW: expect.closeTo(1, 6) });
  });

  test.skipIf(lacksDigits)("trains digit 0 against the rest, and shows the three categories", async () => {
    const figure = await visit(await openTab(), await address());
    await openFile(figure, "features.train", dataText("course/features.train"));
    await chooseDigit(figure, 0);
    const { nonSv, free, bounded } = await figure.read(({ model }) => model.solution.counts);
    expect(nonSv + free + bounded).toBe(7291);
    expect(Math.min(nonSv, free, bounded)).toBeGreaterThan(0);
    expect(await pixelsOf(figure, LIGHT.colours.bounded)).toBeGreaterThan(1000);
  });
});

test.skipIf(lacksDigits)("the page gives the course's published answers, and explains digit 8", async () => {
  const figure = await visit(await openTab(), `${SITE_ON_DISK}#kernel=poly&c=0.01`);
  await openFile(figure, "features.train", dataText("course/features.train"));
  await chooseDigit(figure, 0);
  const published = sharedJson<{ id: string; expect: Record<string, number> }[]>("published.json");
  const { trainErrors, supportVectors } = published.find(({ id }) => id === "digit-0-poly2")!.expect;
  expect(Math.abs((await figure.readout("error")) - trainErrors)).toBeLessThanOrEqual(1);
  expect(Math.abs((await figure.readout("support")) - supportVectors)).toBeLessThanOrEqual(1);

  await chooseDigit(figure, 8);
  expect(await figure.text(".stage")).toContain("w is near 0");
});
