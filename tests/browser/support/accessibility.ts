import axe from "axe-core";
import type { Page } from "playwright-core";

/** The panels of a page's figure, for a test whose page is too bare to pass as a whole. */
export const PANELS: axe.ElementContext = { fromShadowDom: ["svm-figure", ".panels"] };

/** What axe finds wrong with a page, or with a part of it: a line for each rule and element. */
export async function violations(page: Page, within: axe.ElementContext = "html"): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const found: axe.Result[] = await page.evaluate(async (context) => {
    // Half-way through a fade, any text has too little contrast.
    await Promise.all(document.getAnimations().map(({ finished }) => finished));
    return (await Reflect.get(window, "axe").run(context, { resultTypes: ["violations"], preload: false })).violations;
  }, within);
  return found.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} at ${html.slice(0, 160)}`));
}
