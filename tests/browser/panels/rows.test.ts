import { expect, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { FigureOnPage } from "../support/figure.js";

const openTab = useBrowser();

/** Three classes far apart. Lines 3 and 4 have no label, and line 12 has a wrong one. */
const FILE = ["x,y,class"]
  .concat(
    Array.from({ length: 30 }, (_, at) => {
      const label = at === 1 || at === 2 ? "" : at === 10 ? "cat" : ["ant", "bee", "cat"][at % 3];
      return `${10 * (at % 3) + at / 30},${(at % 3 === 1 ? 10 : 0) + ((at * 7) % 10) / 10},${label}`;
    }),
  )
  .join("\n");

test("a suspect is shown by its line in the file, with the class that is predicted for it", async () => {
  const markup = '<svm-figure src="pets.csv" kernel="linear" c="0.1" panels="rows" sort="suspect"></svm-figure>';
  const figure = await FigureOnPage.show(await openTab(), markup, { "/pets.csv": FILE });
  const cells = async (row: string) => (await figure.panel("rows").locator(`${row} > *`).allInnerTexts()).slice(0, 3);
  expect(await cells("thead tr")).toEqual(["Line", "Class", "Predicted"]);
  expect(await cells("tbody tr:first-child")).toEqual(["12", "cat", "bee"]);
  await figure.click("12");
  expect(await figure.text(".point-card")).toMatch(/^Line 12, class cat/);
  await figure.set({ src: null });
  expect(await cells("thead tr")).toEqual(["Row", "Class", "α"]);
});

test("the rows of a one-class SVM open with the most unusual, and panels that need classes are absent", async () => {
  const data = ["x,y", ...Array.from({ length: 20 }, (_, at) => (at === 6 ? "9,9" : `${at % 5},${at >> 2}`))].join(
    "\n",
  );
  const markup = `<svm-figure task="one-class" nu="0.3" gamma="0.05" data="${data}" panels="rows roc path grid"></svm-figure>`;
  const figure = await FigureOnPage.show(await openTab(), markup);
  const cells = async (row: string) => (await figure.panel("rows").locator(`${row} > *`).allInnerTexts()).slice(0, 2);
  expect(await figure.element.locator(".panel").count()).toBe(1);
  expect([await cells("thead tr"), await cells("tbody tr:first-child")]).toEqual([
    ["Row", "Rank"],
    ["7", "1"],
  ]);
  await figure.click("Row");
  expect((await cells("tbody tr:first-child"))[0]).toBe("1");
});
