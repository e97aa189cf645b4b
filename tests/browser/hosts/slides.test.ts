/** A deck such as reveal.js fits its slides to the window by a transform, which changes no size in the layout. */
import { expect, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { FigureOnPage } from "../support/figure.js";

const openTab = useBrowser();

function slide(scale: number): string {
  return `<section style="width: 600px; transform: scale(${scale}); transform-origin: 0 0">
    <svm-figure dataset="homework" controls="edit" legend="none" style="height: 460px"></svm-figure>
  </section>`;
}

/** The pixels of the plot's bitmap for each CSS pixel that it covers on the screen. */
function sharpness({ element }: FigureOnPage): Promise<number> {
  return element
    .locator("canvas")
    .first()
    .evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.getBoundingClientRect().width);
}

test.each([1, 2])("an enlarged figure has a pixel for each of the screen's, at density %d", async (density) => {
  const figure = await FigureOnPage.show(await openTab({ deviceScaleFactor: density }), slide(1.5));
  expect(await sharpness(figure)).toBeCloseTo(density, 2);
});

test("a click on the same part of the plot adds the same point, whatever the scale", async () => {
  const added: number[][] = [];
  for (const scale of [1, 1.5, 0.6]) {
    const figure = await FigureOnPage.show(await openTab(), slide(scale));
    const { x, y, width, height } = (await figure.element.getByRole("application").boundingBox())!;
    await figure.page.mouse.click(x + 0.8 * width, y + 0.2 * height);
    await figure.settled();
    // An edit is "row:class,x,y".
    added.push((await figure.read(({ edits }) => edits)).split(",").slice(1).map(Number));
  }
  const [plain, ...scaled] = added;
  expect(plain).toHaveLength(2);
  for (const point of scaled) expect(point).toEqual(plain.map((value) => expect.closeTo(value, 1)));
});
