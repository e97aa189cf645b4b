import { crossValidate, gridSearch, train } from "softmargin";
import { expect, test } from "vitest";
import { PANELS, violations } from "../support/accessibility.js";
import { useBrowser } from "../support/browser.js";
import { FigureOnPage, numberIn } from "../support/figure.js";
import { asPercent, cellOf, csvOf, watchStatuses, X, y } from "./support.js";

const openTab = useBrowser();
const grid = { C: [0.1, 1, 100], gamma: [0.1, 1, 10] };
const cells = grid.C.flatMap((C) => grid.gamma.map((gamma) => ({ C, gamma, tol: 1e-6 })));
const unseen = X.map(([across, up]) => [across + 0.2, up - 0.15]);
const NINE = `data="${csvOf(X, y)}" grid-c="0.1 1 100" grid-gamma="0.1 1 10" gamma="1"`;

async function show(attributes: string): Promise<FigureOnPage> {
  return FigureOnPage.show(await openTab(), `<svm-figure controls="c" ${attributes}></svm-figure>`);
}

test("nine thumbnails show each measure, and all three winners whichever is shown", async () => {
  const figure = await show(`panels="grid" ${NINE} test-data="${csvOf(unseen, y)}"`);
  const models = await Promise.all(cells.map((options) => train(X, y, options)));
  const measures = {
    "★ CV error": await Promise.all(cells.map(async (options) => (await crossValidate(X, y, options)).error)),
    "◆ #SV / N": models.map(({ support }) => support.length / y.length),
    "✓ Test error": models.map((model) => 1 - model.score(unseen, y)),
  };
  for (const [name, values] of Object.entries(measures)) {
    await figure.pick(name);
    for (const [at, { C, gamma }] of cells.entries()) {
      // The cells are listed from the simplest, so the first of the least wins.
      const won = Object.entries(measures).filter(([, rivals]) => rivals.indexOf(Math.min(...rivals)) === at);
      const text = (await cellOf(figure, C, gamma).innerText()).replace(/\s/g, "");
      expect(text).toBe(asPercent(values[at]) + won.map(([[sign]]) => sign).join(""));
    }
  }
  const [corner, across, up] = await Promise.all(
    [cellOf(figure, 0.1, 0.1), cellOf(figure, 100, 0.1), cellOf(figure, 0.1, 10)].map((cell) => cell.boundingBox()),
  );
  expect([Math.sign(across!.x - corner!.x), Math.sign(up!.y - corner!.y)]).toEqual([1, -1]);
  const drawings = () =>
    figure.element.locator(".cell canvas").evaluateAll((all: HTMLCanvasElement[]) => all.map((one) => one.toDataURL()));
  await expect.poll(async () => new Set(await drawings()).size).toBe(9);
});

test("a click or the keyboard loads a cell without starting again, and an edit does start again", async () => {
  const figure = await show(`panels="grid" ${NINE}`);
  const statuses = await watchStatuses(figure);
  const loaded = () => figure.element.locator('.cell[aria-pressed="true"]').getAttribute("aria-label");
  const fitted = async () => (await figure.settled()).read(({ model }) => [model.options.C, model.options.gamma]);
  expect(await loaded()).toContain("C = 1, γ = 1;");
  await cellOf(figure, 100, 0.1).click();
  expect(await fitted()).toEqual([100, 0.1]);
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "Home", "ArrowLeft", "ArrowRight", "Enter"]) {
    await figure.page.keyboard.press(key);
  }
  expect(await fitted()).toEqual([1, 10]);
  expect(await loaded()).toContain("C = 1, γ = 10;");
  for (const key of ["ArrowLeft", "Tab"]) await figure.page.keyboard.press(key);
  expect(await figure.text(".grid :focus")).toBe("Table of the cells");
  expect(await statuses()).toEqual(["ended"]);

  await figure.set({ edits: "0-7:x" });
  expect(await statuses()).toEqual(["ended", "running", "ended"]);
  const { error } = await crossValidate(X.slice(8), y.slice(8), { C: 100, gamma: 1, tol: 1e-6 });
  expect(await cellOf(figure, 100, 1).innerText()).toContain(asPercent(error));
});

test("typed lists and hold-outs give a histogram of the winners and a table", async () => {
  const figure = await show(`panels="grid" data="${csvOf(X, y)}"`);
  await figure.element.getByText("Grid options").click();
  await figure.type("Values of C", "2");
  await figure.type("Values of γ", "10, 0.1 1");
  await figure.type("Values of γ", "1 0");
  expect(await figure.box("Values of γ").inputValue()).toBe("0.1 1 10");
  await figure.pick("Random hold-outs");
  await figure.type("Number of hold-outs", "20");
  await figure.type("Rows in each (or a fraction)", "30");
  expect(await figure.text(".grid .failure")).toContain("A hold-out of 30 cannot be taken from 30 rows");
  await figure.type("Rows in each (or a fraction)", "8");

  const search = await gridSearch(X, y, { grid: { ...grid, C: [2] }, tol: 1e-6, holdOuts: { count: 20, size: 8 } });
  const wins = await figure.element.locator(".wins td").allInnerTexts();
  expect(wins.map(Number)).toEqual(search.cells.map((cell) => cell.wins));

  await figure.element.getByText("Table of the cells").click();
  const row = figure.element.locator(".cells tbody tr").nth(1);
  await row.waitFor();
  const model = await train(X, y, { C: 2, gamma: 1, tol: 1e-6 });
  const { normW, alpha, slack } = model.solution;
  const [mistakes, sum] = [slack.filter((value) => value > 1).length, alpha.reduce((a, b) => a + b)];
  const { error, wins: won } = search.cells[1];
  expect((await row.locator("td").allInnerTexts()).map(numberIn)).toEqual(
    [2, 1, normW, sum, model.support.length, mistakes, numberIn(asPercent(error)), won!].map((value) =>
      Number(value.toPrecision(4)),
    ),
  );
});

test("the linear kernel has one row, where a hard margin that does not exist is marked", async () => {
  const figure = await show(`panels="grid" data="${csvOf(X, y)}" kernel="linear" grid-c="1 inf" grid-measure="test"`);
  expect(await figure.element.locator(".cell-buttons tbody tr").count()).toBe(1);
  expect(await cellOf(figure, "∞").getAttribute("aria-label")).toMatch(/no fit.*not separable/);
  expect(await figure.text(".grid")).toMatch(/∅ no fit.*There are no test rows/);
});

test("data of more features has a heat map, whose tint follows its numbers", async () => {
  const figure = await show('panels="grid" dataset="iris" grid-c="0.01 10" grid-gamma="0.001 0.1" grid-measure="sv"');
  expect(await figure.element.locator(".cell canvas").count()).toBe(0);
  const scores = await figure.element
    .locator(".score")
    .evaluateAll((all: HTMLElement[]) => all.map((one) => [one.innerText, getComputedStyle(one).backgroundColor]));
  const byValue = scores
    .map(([text, colour]) => [numberIn(text), numberIn(colour.split("/")[1])])
    .sort(([a], [b]) => a - b);
  const tints = byValue.map(([, opacity]) => opacity);
  expect(tints).toEqual([...tints].sort((a, b) => b - a));
  expect(tints[0] - tints[3]).toBeGreaterThan(0.3);
});

test("in the playground, a run outlasts its tab, and a stray click on the plot and Undo", async () => {
  const figure = await FigureOnPage.playground(await openTab(), "#version=1&c=3&size=3000&tab=grid");
  const grid = figure.panel("grid");
  const status = () => grid.locator(".task").getAttribute("data-status");
  await figure.element.getByText("Grid options").click();
  await figure.enter("Values of C", "1，10");
  await figure.type("Values of γ", "0.1、1");
  expect(await grid.locator("button.cell").count()).toBe(4);
  const stray = async () => {
    const plot = figure.element.getByRole("application");
    await plot.press("a");
    await expect.poll(status).toBe("waiting");
    await figure.button("Undo").click();
    // During a refit the figure is redrawn in a later task.
    await expect.poll(() => figure.element.getAttribute("aria-busy"), { interval: 5 }).not.toBe("true");
  };

  await grid.getByRole("button", { name: "Run" }).click();
  await figure.button("Numbers").click();
  await figure.button("C × γ grid").click();
  expect(await status()).toMatch(/running|ended/);
  await stray();
  await figure.settled();
  const scores = await grid.locator(".score").allInnerTexts();
  expect(scores.filter((score) => score.includes("%"))).toHaveLength(4);
  const statuses = await watchStatuses(figure, grid);
  await stray();
  expect([await status(), await grid.locator(".score").allInnerTexts()]).toEqual(["ended", scores]);
  expect(await statuses()).toEqual(["ended", "waiting", "ended"]);
});

test("large work waits for Run, outlasts its tab, and keeps its cells when cancelled", async () => {
  const figure = await show('tabs="grid" tab="grid" dataset="moons" size="1500" hold-outs="1000" grid-measure="sv"');
  const final = figure.element.locator('.cell[data-state="final"]');
  expect(await final.count()).toBe(0);
  await figure.button("Run").click();
  await final.first().waitFor();
  await figure.button("C × γ grid").click();
  await figure.button("C × γ grid").click();
  expect(
    await figure.element.getByRole("progressbar").evaluate((bar: HTMLProgressElement) => bar.value),
  ).toBeGreaterThan(0);
  await figure.click("Cancel");
  expect(await final.count()).toBeGreaterThan(0);
  expect(await figure.text(".grid")).toMatch(/Cancelled.*Run.*Least #SV \/ N so far/);
});

test.each([
  ["en", "light"],
  ["zh-Hant", "dark"],
])("in %s and %s, the opened panels fit 360 px and axe finds nothing in them", async (language, theme) => {
  const page = await openTab({ viewport: { width: 360, height: 700 } });
  const attributes = `lang="${language}" theme="${theme}" hold-outs="3" grid-c="0.001 0.01 0.1 1 10 100 1000 inf"`;
  const figure = await FigureOnPage.show(page, `<svm-figure panels="grid bound" ${attributes}></svm-figure>`);
  for (const summary of await figure.panel("grid").locator("summary").all()) await summary.click();
  await figure.element.locator(".cells").waitFor();
  const overflow = (element: Element) => element.scrollWidth - element.clientWidth;
  expect(await figure.element.locator(".figure").evaluate(overflow)).toBe(0);
  expect(await violations(page, PANELS)).toEqual([]);
});
