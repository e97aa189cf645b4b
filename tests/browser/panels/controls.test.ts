import { expect, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { FigureOnPage } from "../support/figure.js";

const openTab = useBrowser();

test("a negative number keeps as many digits in its box as a positive one", async () => {
  const figure = await FigureOnPage.show(await openTab(), '<svm-figure kernel="poly" coef0="-1.125"></svm-figure>');
  expect(await figure.box("Constant").inputValue()).toBe("−1.125");
  expect(await figure.text(".formula")).toBe("K(x, z) = (1 x·z − 1.125)2");
});

test("a fit that has not converged has no non-SVs to remove, and no point to leave out", async () => {
  const figure = await FigureOnPage.show(
    await openTab(),
    '<svm-figure controls="prune leave-out" point="0"></svm-figure>',
  );
  const areEnabled = () =>
    Promise.all(["Remove the non-SVs", "Leave this point out"].map((name) => figure.button(name).isEnabled()));
  expect(await areEnabled()).toEqual([true, true]);
  // With a clock that runs a minute at each look, the next fit is out of time at once.
  await figure.page.evaluate(() => {
    let clock = performance.now();
    performance.now = () => (clock += 60_000);
  });
  await figure.set({ c: "1e6" });
  expect(await figure.text(".unfinished")).toMatch(/^Not converged/);
  expect(await areEnabled()).toEqual([false, false]);
});
