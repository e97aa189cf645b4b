/** What reaches the paper, read from the PDF. */
import { inflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { DARK, LIGHT } from "../../../web/plot/palette.js";
import { serve } from "../support/browser.js";
import { BROWSERS, useDriver } from "./support.js";

const GAP = `<style>@media screen { .gap { height: 3000px } }</style><div class="gap"></div>`;
const SCRIPTS = ['<script src="svm-figure.js"></script>', '<script type="module" src="element.js"></script>'];

/** Whether a PDF has an area of a colour. Chromium prints a canvas as fills (`r g b rg`), and Firefox as a bitmap. */
function hasArea(pdf: Uint8Array, colour: string): boolean {
  const rgb = Buffer.from(colour.slice(1), "hex");
  const streams = Buffer.from(pdf)
    .toString("latin1")
    .matchAll(/\/FlateDecode[^]*?stream\r?\n([^]*?)endstream/g);
  return [...streams].some(([, deflated]) => {
    const data = inflateSync(Buffer.from(deflated, "latin1")).toString("latin1");
    const fills = [...data.matchAll(/([\d.]{1,9}) ([\d.]{1,9}) ([\d.]{1,9}) rg\b/g)];
    const isFilled = fills.some((fill) => rgb.every((byte, at) => Math.round(255 * Number(fill[at + 1])) === byte));
    return isFilled || data.includes(rgb.toString("latin1").repeat(20));
  });
}

describe.each(Object.entries(BROWSERS))("in %s", (name, options) => {
  const open = useDriver(options);
  const show = async (markup: string) =>
    open(`${await serve(undefined, { "/notes.html": `<!doctype html>${markup}` })}/notes.html`);

  // Firefox runs no microtask before it copies the page.
  if (name === "Chromium") {
    test.each(SCRIPTS)("figures that were never in view are printed with their fits, from %s", async (script) => {
      const inks = ["#123456", "#234567", "#345678"];
      const [small, large, covered] = inks.map((ink) => `style="--svm-positive-region: ${ink}"`);
      const page = await show(`${script}${GAP}<svm-figure ${small}></svm-figure>
        <svm-figure ${large} size="1500"></svm-figure><svm-figure ${covered}><p>A poster</p></svm-figure>`);
      await page.evaluate(() => new Promise((resume) => setTimeout(resume, 500)));
      expect(await page.$$eval("svm-figure", (all) => all.some(({ model }) => model))).toBe(false);
      const pdf = await page.pdf();
      expect(inks.map((ink) => hasArea(pdf, ink))).toEqual([true, true, false]);
    });
  }

  test("a dark figure is light on paper, and dark again afterwards", async () => {
    const page = await show(`${SCRIPTS[0]}<body style="background: #111; color: #eee"><svm-figure></svm-figure>`);
    await page.$eval("svm-figure", (figure) => figure.settled());
    const pdf = await page.pdf();
    expect([LIGHT, DARK].map(({ colours }) => hasArea(pdf, colours["positive-region"]))).toEqual([true, false]);
    const scheme = await page.$eval("svm-figure", async (figure) => {
      await figure.settled();
      return getComputedStyle(figure.shadowRoot!.querySelector(".figure")!).colorScheme;
    });
    expect(scheme).toBe("dark");
  });
});
