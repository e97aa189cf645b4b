import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { SvmFigureElement } from "../../../web/element/types.js";
import { serve, SITE_ON_DISK, useBrowser } from "../support/browser.js";
import { FigureOnPage } from "../support/figure.js";
import { MIRROR } from "../support/tables.js";
import { linkNotice, openFile, visit } from "./support.js";

const openTab = useBrowser();
const EMBED_ON_DISK = SITE_ON_DISK.replace("index.html", "embed.html");

describe("the address", () => {
  test("follows the figure once it rests, adds no history, and brings an edited file back", async () => {
    const page = await openTab();
    const figure = await visit(page, SITE_ON_DISK);
    const entries = await page.evaluate(() => history.length);
    await openFile(figure, "mirror.csv", MIRROR);
    await figure.pick("Linear");
    await figure.click("Remove the non-SVs");
    const writes = await figure.read(async (element) => {
      let count = 0;
      const replace = history.replaceState.bind(history);
      history.replaceState = (...parameters) => (count++, replace(...parameters));
      for (let step = 20; step >= 0; step--) {
        element.c = 0.3 + step;
        await Promise.resolve().then(() => element.state);
      }
      while (!location.hash.includes("c=0.3")) await new Promise(requestAnimationFrame);
      return count;
    });
    expect([writes, await page.evaluate(() => history.length)]).toEqual([1, entries]);

    const again = await visit(page, page.url());
    const { counts, w } = await again.read(({ model }) => ({ ...model.solution, w: [...model.solution.w] }));
    expect(counts).toEqual({ nonSv: 0, free: 0, bounded: 2 });
    expect(w).toEqual([expect.closeTo(0.6, 6), expect.closeTo(0, 6)]);
  });

  test("is read again when it changes, and what it leaves out goes back to the default", async () => {
    const page = await openTab();
    const figure = await visit(page, `${SITE_ON_DISK}#version=1&dataset=moons&gamma=5&edits=0:x`);
    await page.evaluate(() => (location.hash = "version=1&dataset=xor&c=9"));
    await expect
      .poll(() => figure.read((it) => [it.datasetName, it.c, it.gamma, it.edits]))
      .toEqual(["xor", 9, undefined, ""]);
    await page.goBack();
    await expect
      .poll(() => figure.read((it) => [it.datasetName, it.c, it.gamma, it.edits]))
      .toEqual(["moons", 1, 5, "0:x"]);
  });

  test("is not written over by a change that was made at the address before it", async () => {
    // Naming a locale gives the test a tab of its own, so that its clock and its script reach no other test.
    const page = await openTab({ locale: "en" });
    await page.clock.install();
    // A browser tells of a new hash in a later task, so a timer can come first. Here it always does.
    await page.addInitScript(() =>
      addEventListener("hashchange", (event) => event.isTrusted && event.stopImmediatePropagation()),
    );
    const figure = await visit(page, SITE_ON_DISK);
    await figure.read((element) => {
      element.c = 7;
      location.hash = "dataset=xor";
    });
    await figure.settled();
    await page.clock.runFor(1000);
    await page.evaluate(() => dispatchEvent(new HashChangeEvent("hashchange")));
    await expect.poll(() => figure.read((it) => [it.datasetName, it.c])).toEqual(["xor", 1]);

    await figure.type("C", "9");
    await expect.poll(() => page.url()).toBe(`${SITE_ON_DISK}#version=2&dataset=xor&c=9`);
  });
});

describe("a link", () => {
  test.each([
    ["version=1&c=nought&gamma=2&<b>x</b>=1", /c="nought".*<b>x<\/b>/],
    ["version=7&gamma=2", /version "7"/],
    ["version=1&gamma=2&packed=eJyrVk", /cut short/],
    ["version=1&gamma=2&positive=cats", /could not be used.*cats/],
  ])("with %s falls back to a trained figure, and says why", async (hash, words) => {
    const page = await openTab();
    const figure = await visit(page, `${SITE_ON_DISK}#${hash}`);
    await expect.poll(() => linkNotice(page).innerText()).toMatch(words);
    await expect.poll(() => figure.read(({ model }) => [model?.options.C, model?.options.gamma])).toEqual([1, 2]);
    await linkNotice(page).getByRole("button", { name: "Dismiss" }).click();
    expect(await linkNotice(page).innerText()).toBe("");
  });

  test.each(["index.html", "embed.html"])("fetches nothing in %s until the reader agrees", async (name) => {
    const page = await openTab();
    const origin = await serve(undefined, { "/mirror.csv": MIRROR });
    const figure = await visit(page, `${origin}/site/${name}#version=1&kernel=linear&src=/mirror.csv`);
    const fetches = () =>
      page.evaluate((address) => performance.getEntriesByName(address).length, `${origin}/mirror.csv`);
    expect(await linkNotice(page).innerText()).toContain(`${origin}/mirror.csv`);
    expect(await fetches()).toBe(0);
    await page.getByRole("button", { name: "Load the data" }).click();
    await expect.poll(() => figure.read(({ model }) => model?.classes)).toEqual(["no", "yes"]);
    expect(await fetches()).toBe(1);
  });

  test("of a figure opens with the playground's controls, at the tab of the figure's panel", async () => {
    const hash = "#version=1&controls=c&panels=loss&readonly=&legend=none&mode=pocket";
    const figure = await visit(await openTab(), SITE_ON_DISK + hash);
    expect(await figure.read((it) => [it.tab, it.panels, it.readonly, it.legend])).toEqual([
      "alpha",
      [],
      false,
      "full",
    ]);
    await figure.page.getByRole("button", { name: "Use the SVM" }).click();
    await figure.pick("Linear");
    expect(await figure.read(({ model }) => model.options.kernel)).toBe("linear");
  });

  const links: { hash: string; at: number[]; f: number }[] = JSON.parse(
    readFileSync(new URL("../hosts/fixtures/version-1-links.json", import.meta.url), "utf8"),
  ).links;

  test.each([SITE_ON_DISK, EMBED_ON_DISK])("of version 1 still gives its figure (page %#)", async (address) => {
    const page = await openTab();
    expect(links.length).toBeGreaterThan(2);
    for (const { hash, at, f } of links) {
      const figure = await visit(page, address + hash);
      expect(await page.locator(".link-notice .notice, .failure").count()).toBe(0);
      const found = await figure.element.evaluate(
        (it: SvmFigureElement, at) => it.model!.decisionFunction([at])[0],
        at,
      );
      expect(found).toBeCloseTo(f, 4);
    }
  });
});

test("embed.html reads its query, and so does the playground that it leads to", async () => {
  const page = await openTab();
  const embedded = await visit(page, `${EMBED_ON_DISK}?dataset=moons&c=7`);
  expect(await embedded.read((it) => [it.datasetName, it.c])).toEqual(["moons", 7]);
  const figure = await visit(page, `${SITE_ON_DISK}?dataset=moons&c=7`);
  await figure.type("C", "1");
  await expect.poll(() => page.url()).toBe(`${SITE_ON_DISK}#version=2&dataset=moons`);
});

test("embed.html fills its frame, and leads to the playground with the reader's changes", async () => {
  const page = await openTab({ viewport: { width: 760, height: 440 } });
  const figure = await visit(page, `${EMBED_ON_DISK}#version=1&dataset=moons&theme=dark`);
  const { width, height } = (await figure.element.boundingBox())!;
  expect(Math.max(760 - width, 440 - height)).toBeLessThan(40);
  const overflow = (box: Element) => box.scrollHeight - box.clientHeight;
  expect([
    await page.locator("html").evaluate(overflow),
    await figure.element.locator(".figure").evaluate(overflow),
  ]).toEqual([0, 0]);
  expect(await page.locator("body").getAttribute("data-scheme")).toBe("dark");

  await figure.type("C", "42");
  const link = page.getByRole("link", { name: "Open in the playground" });
  await expect.poll(() => link.getAttribute("href")).toContain("c=42");
  await page.goto(await link.evaluate(({ href }: HTMLAnchorElement) => href));
  expect(await new FigureOnPage(page).read((it) => [it.datasetName, it.c, it.theme])).toEqual(["moons", 42, "auto"]);
});
