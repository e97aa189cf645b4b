import type { Page } from "playwright-core";
import { extentOf, frameFor } from "../../../web/plot/frame.js";
import { lessonPage } from "../../../web/site/lesson/pages.js";
import { SITE_ON_DISK } from "../support/browser.js";
import { FigureOnPage } from "../support/figure.js";

export const PHONE = { width: 360, height: 740 };

/** Opens the lesson from disk. */
export async function openLesson(page: Page, language = "en"): Promise<Page> {
  await page.goto(new URL(lessonPage(language), SITE_ON_DISK).href);
  return page;
}

/** One plot of a figure, scrolled to and trained. */
export async function plotOf(page: Page, name: string, side = 0): Promise<FigureOnPage> {
  const plot = new FigureOnPage(page, `#figure-${name} svm-figure >> nth=${side}`);
  await plot.element.scrollIntoViewIfNeeded();
  return plot.settled();
}

/** Drags with the mouse between two places of the data's plane. `points` are those that the figure began with. */
export async function drag(plot: FigureOnPage, points, from, to): Promise<void> {
  const { x, y, width, height } = (await plot.element.locator(".inside").boundingBox())!;
  const frame = frameFor(extentOf(points.flatMap((point) => point.x)), width, height);
  const { mouse } = plot.page;
  await mouse.move(x + frame.x(from[0]), y + frame.y(from[1]));
  await mouse.down();
  await mouse.move(x + frame.x(to[0]), y + frame.y(to[1]), { steps: 4 });
  await mouse.up();
  await plot.settled();
}
