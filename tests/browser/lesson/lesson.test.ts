import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../../../web/figure/text/language.js";
import { attributesOf, LESSON_FIGURES } from "../../../web/site/lesson/figures.js";
import { markdown, shown } from "../../lesson/support.js";
import { violations } from "../support/accessibility.js";
import { useBrowser } from "../support/browser.js";
import { FigureOnPage } from "../support/figure.js";
import { drag, openLesson, PHONE, plotOf } from "./support.js";

const openTab = useBrowser();
const PLOTS = Object.values(LESSON_FIGURES).flatMap(({ sides }) => Object.keys(sides ?? { only: {} })).length;
const STILLS = Object.values(LESSON_FIGURES).filter(({ still }) => still).length;
const categories = (plot) => plot.read((figure) => figure.model.solution.category);
const press = (page, name, button) =>
  page.locator(`#figure-${name}`).getByRole("button", { name: button, exact: true }).click();

/** What sticks out past the sides of the window, or of the page on which it is printed. */
const overflowing = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("main > *, .unbroken, .katex-display .base, .poster svg, header a")]
      .filter(
        (part) =>
          part.getBoundingClientRect().right > innerWidth - 8 ||
          (part.checkVisibility() && part.getBoundingClientRect().left < 8),
      )
      .map((part) => part.textContent!.slice(0, 40)),
  );

/** The insides of the formulas are KaTeX's, and hidden from a screen reader, but they are most of the page's elements. */
const BUT_FORMULAS = { exclude: [".katex-html"] };

test("from disk, every figure and every state in its caption trains as the build did, with no outside request", async () => {
  const page = await openTab();
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await openLesson(page);
  for (const [name, { sides }] of Object.entries(LESSON_FIGURES)) {
    for (const [at, side] of (sides ? Object.keys(sides) : [undefined]).entries()) {
      const plot = await plotOf(page, name, at);
      expect(await plot.element.locator(".notice").allInnerTexts(), name).toEqual([]);
      if (attributesOf(name, side).mode === "pocket") expect(await plot.text()).toContain("Pocket");
      else expect(await categories(plot), name).toEqual((await shown(name, side)).rows.map(({ kind }) => kind));
    }
    const block = markdown("en").split(`::: figure ${name}\n`)[1].split(":::")[0];
    const order = [...block.matchAll(/\(state:(\w+)/g)].map(([, state]) => state);
    for (const state of order.toReversed()) {
      await page.locator(`#figure-${name} .state`).nth(order.indexOf(state)).click();
      const plot = await plotOf(page, name);
      expect(await plot.read((figure) => figure.c)).toBe(Number(attributesOf(name, state).c));
      expect(await categories(plot), `${name}, ${state}`).toEqual(
        (await shown(name, state)).rows.map(({ kind }) => kind),
      );
    }
  }
  expect(requests.filter((request) => !/^(file|blob|data):/.test(request.url()) || request.failure())).toEqual([]);
  expect(
    await page.evaluate(() => document.fonts.check("1em KaTeX_Main") && document.fonts.check("1em 'Source Serif'")),
  ).toBe(true);
  expect(await violations(page, BUT_FORMULAS)).toEqual([]);
});

describe("doing what a figure says", () => {
  test("a drag moves both plots, the links follow it, and Start again takes it back", async () => {
    const page = await openLesson(await openTab());
    const { points, highlighted } = await shown("noise", "soft");
    const [hard, soft] = [await plotOf(page, "noise", 0), await plotOf(page, "noise", 1)];
    const guess = (plot) => plot.read((figure) => figure.model.predict([[-1.3, 0.7]])[0]);
    const link = page.locator("#figure-noise").getByRole("link", { name: "Open in the playground" }).first();

    await drag(soft, points, highlighted.x, [-1.3, 0.7]);
    expect([await guess(await hard.settled()), await guess(soft)]).toEqual([-1, 1]);
    const address = await link.evaluate(({ href }) => href);

    await press(page, "noise", "Start again");
    expect([await guess(await hard.settled()), await guess(await soft.settled())]).toEqual([1, 1]);
    expect(await link.getAttribute("href")).not.toContain("edits");

    await page.goto(address);
    expect(await guess(await new FigureOnPage(page).settled())).toBe(-1);
  });

  test("removing the non-SVs and leaving points out do what is promised", async () => {
    const page = await openLesson(await openTab());
    const kinds = await plotOf(page, "kinds");
    await kinds.click("Remove the non-SVs");
    expect(await categories(kinds)).not.toContain("non-sv");
    await press(page, "kinds", "Start again");
    expect(await categories(await kinds.settled())).toContain("non-sv");
    expect(await kinds.read(({ pin }) => pin)).toBeUndefined();

    const removal = await plotOf(page, "removal");
    const outcomes = [];
    for (const choice of ["a non-SV", "this support vector"]) {
      await press(page, "removal", choice);
      await (await removal.settled()).click("Leave this point out");
      outcomes.push(await removal.text(".outcome"));
    }
    expect(outcomes[0]).toMatch(/Non-SV.*not move/i);
    expect(outcomes[1]).toMatch(/Free SV.*leave-one-out (error|mistake)/i);
    expect(await removal.text(".legend")).toMatch(/misclassified 1\s*left out/);
  });

  test("the grid names the winners that the caption does", async () => {
    const page = await openLesson(await openTab());
    for (const [state, button] of Object.entries({ sv: "by support vectors", cv: "by cross-validation" })) {
      await press(page, "grid", button);
      const { c, gamma } = attributesOf("grid", state);
      expect((await (await plotOf(page, "grid")).text(".conclusion")).split(" at ")[1]).toBe(`C = ${c}, γ = ${gamma}`);
    }
  });

  test("Embed this opens the Share dialog on that figure", async () => {
    const page = await openLesson(await openTab());
    await page.locator("#figure-corners").getByRole("link", { name: "Embed this" }).click();
    const preview = await new FigureOnPage(page, "dialog svm-figure").settled();
    expect(await categories(preview)).toEqual((await shown("corners")).rows.map(({ kind }) => kind));
    expect(await preview.panel("alpha").count()).toBe(1);
  });
});

test("without JavaScript it has its pictures, and each answer gets its verdict", async () => {
  const page = await openLesson(await openTab({ viewport: PHONE, javaScriptEnabled: false }));
  expect(await page.getByRole("img", { name: /\w{3}/ }).count()).toBe(PLOTS + STILLS);
  expect(await overflowing(page)).toEqual([]);
  expect(await page.locator(".reason:visible, .answers:visible, button:enabled").count()).toBe(0);
  const ticks = [...markdown("en").matchAll(/^- \[(.)\]/gm)].map(([, tick]) => tick === "x");
  for (const [at, isRight] of ticks.entries()) {
    const choice = page.locator(".choice").nth(at);
    await choice.locator("input").press("Space");
    expect(await choice.innerText()).toMatch(isRight ? /Right\.\s+\S/ : /Not quite\.\s+\S/);
  }
  expect(await page.locator(".reason:visible").count()).toBe(9);
});

test("on paper every figure is a light picture and the answers come last, and afterwards the page is live again", async () => {
  const page = await openLesson(await openTab());
  await page.emulateMedia({ colorScheme: "dark" });
  const plot = await plotOf(page, "slack");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  try {
    expect(await page.locator(".poster:visible").count()).toBe(PLOTS + STILLS);
    expect(await page.locator("svm-figure:visible, .reason:visible").count()).toBe(0);
    expect(await page.locator(".answers li:visible").count()).toBe(9);
    const fills = await page
      .locator("#figure-slack .poster [fill='var(--paper)']")
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).fill));
    expect(new Set(fills)).toEqual(new Set(["rgb(255, 255, 255)"]));
  } finally {
    await page.emulateMedia({ media: null });
  }
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  expect(await plot.element.isVisible()).toBe(true);
  expect(await page.locator("#figure-slack .poster:visible").count()).toBe(0);
});

test.each(LANGUAGES)("in %s it fits a phone, and its figures speak that language", async (language) => {
  const page = await openLesson(await openTab({ viewport: PHONE }), language);
  const word = { en: "Free SV", "zh-Hant": "支撐向量", "zh-Hans": "支持向量" }[language];
  expect(await (await plotOf(page, "bias")).text()).toContain(word);
  const slack = await plotOf(page, "slack");
  await slack.set({ legend: "full" });
  expect(markdown(language)).toContain(`**${await slack.text('[data-key="slack"]')}**`);
  expect(await overflowing(page)).toEqual([]);
  expect(await page.locator(".offer:visible").allInnerTexts()).toEqual(
    language === "en" ? [] : ["This lesson is also in English"],
  );
});

test.each([
  ["en", 320],
  ["zh-Hant", 720],
])("in %s at %i px no figure changes its height when it starts, or has to scroll", async (language, width) => {
  const page = await openTab({ viewport: { width, height: 200 } });
  await page.goto("about:blank");
  await openLesson(page, language);
  const figures = page.locator("svm-figure");
  const heights = () => figures.evaluateAll((all) => all.map(({ offsetHeight }) => offsetHeight));
  const before = await heights();
  expect(await page.locator("svm-figure[aria-busy]").count()).toBe(0);
  await figures.evaluateAll((all) => Promise.all(all.map((figure) => figure.settled())));
  expect(await heights()).toEqual(before);
  const hidden = await figures
    .locator(".figure")
    .evaluateAll((all) => all.map((it) => it.scrollHeight - it.clientHeight));
  expect(hidden).toEqual(before.map(() => 0));
});

test("a reader in Taiwan is offered the traditional text, which passes axe in the dark with its answers showing", async () => {
  const page = await openLesson(await openTab({ locale: "zh-TW" }));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator(".offer:visible").click();
  await page.waitForURL(/zh-Hant/);
  expect(await page.locator("h1").innerText()).toBe("軟間隔支撐向量機");
  expect(await page.locator(".offer:visible").count()).toBe(0);
  for (const question of await page.locator(".question").all())
    await question.getByRole("radio").first().press("Space");
  expect(await violations(page, BUT_FORMULAS)).toEqual([]);
});
