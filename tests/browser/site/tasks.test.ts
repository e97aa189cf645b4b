import { expect, test } from "vitest";
import { violations } from "../support/accessibility.js";
import { useBrowser } from "../support/browser.js";
import { FigureOnPage } from "../support/figure.js";
import { HOUSES } from "../support/tables.js";
import { openFile, visit } from "./support.js";

const openTab = useBrowser();

test("each task has its own controls, its points move by key, and its link opens", async () => {
  const page = await openTab();
  const figure = await FigureOnPage.playground(page);
  const sliders = () => figure.element.getByRole("slider").evaluateAll((all) => all.map((each) => each.ariaLabel![0]));
  expect(await sliders()).toEqual(["C", "γ"]);

  await figure.select("Task", "One-class: find outliers");
  expect(await sliders()).toEqual(["ν", "γ"]);
  expect(await violations(page)).toEqual([]);
  await figure.type("ν", "0.3");
  const [outliers, support] = (await figure.text(".bounds")).match(/[\d.]+/g)!.map(Number);
  expect([outliers > 0, outliers <= 30, support >= 30]).toEqual([true, true, true]);

  await figure.select("Task", "Regression");
  expect(await sliders()).toEqual(["C", "ε", "γ"]);
  await figure.type("ε", "0.25");
  const before = await figure.readout("error");
  await figure.element.getByRole("application").press("Home");
  for (let step = 0; step < 10; step++) await page.keyboard.press("Shift+ArrowUp");
  await figure.settled();
  const after = await figure.readout("error");
  expect(after).not.toBe(before);

  await expect.poll(() => page.url()).toContain("edits");
  const again = await visit(page, page.url());
  expect([await again.read(({ task, epsilon }) => [task, epsilon]), await again.readout("error")]).toEqual([
    ["regression", 0.25],
    after,
  ]);
});

test("a file of measurements is offered a regression, with a test split that outlasts a reload", async () => {
  const page = await openTab();
  const figure = await FigureOnPage.playground(page);
  const text = [
    "area,price",
    ...HOUSES.split("\n")
      .slice(1)
      .map((line) => line.replace(/,.*,/, ".5,")),
  ].join("\n");
  await page
    .locator("header input[type=file]")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await page.getByRole("button", { name: "Fit a regression" }).click();
  await figure.settled();
  await figure.select("Test split", "25%");
  expect(await figure.text(".split")).toContain("18 rows are trained on, and 6 are set aside");
  const error = await figure.readout("test-error");
  expect(error).toBeGreaterThan(0);

  await expect.poll(() => page.evaluate(() => Object.values(sessionStorage).join())).toContain("test-split");
  await page.reload();
  expect(await (await figure.settled()).readout("test-error")).toBe(error);
});

test("a guessed label comes with the offer to find outliers instead", async () => {
  const figure = await FigureOnPage.playground(await openTab());
  await openFile(figure, "houses.csv", HOUSES);
  await figure.click("No label: find outliers");
  expect(await figure.read(({ model }) => [model!.task, model!.schema!.label])).toEqual(["one-class", undefined]);
});
