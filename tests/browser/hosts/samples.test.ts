/** Runs the HTML in the manual, and a page of version 1 that uses every attribute. */
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { SvmFigureElement } from "../../../web/element/types.js";
import { WIDGET_CLASS } from "../../../web/site/share/snippets.js";
import { serve, useBrowser } from "../support/browser.js";
import { MIRROR } from "../support/tables.js";

const openTab = useBrowser();

function textOf(path: string): string {
  return readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
}

/** Shows some markup beside the built files. Each of its figures, in any frame, must train and have nothing to refuse. */
async function show(markup: string, files: Record<string, string> = {}): Promise<Page> {
  const page = await openTab();
  const body = markup.replaceAll("https://your.site/svm/", "/site/");
  const notes = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${body}`;
  await page.goto(`${await serve(undefined, { "/notes.html": notes, ...files })}/notes.html`);
  const figures = (markup.includes("<iframe") ? page.frameLocator("iframe") : page).locator("svm-figure");
  await figures.first().waitFor();
  const outcomes = await figures.evaluateAll((all: SvmFigureElement[]) =>
    Promise.all(
      all.map(async (figure) => {
        await figure.settled();
        const [ownerDocument, shadowRoot] = [figure.ownerDocument, figure.shadowRoot!];
        const notices = [...shadowRoot.querySelectorAll(".failure"), ...ownerDocument.querySelectorAll(".notice")];
        return [
          shadowRoot.querySelector(".figure")!.getAttribute("data-phase"),
          ...notices.map((it) => it.textContent),
        ].join(" ");
      }),
    ),
  );
  expect(new Set(outcomes)).toEqual(new Set(["converged"]));
  return page;
}

test.each(["README.md", "docs/figure.md", "docs/embedding.md"])(
  "the HTML in %s shows trained figures",
  async (path) => {
    const samples = [...textOf(path).matchAll(/^```html\n(.*?)^```/gms)].map(([, sample]) => sample);
    expect(samples.length).toBeGreaterThan(0);
    for (const sample of samples) {
      const page = await show(sample);
      if (sample.includes("<output>")) await expect.poll(() => page.locator("output").innerText()).not.toBe("");
    }
  },
);

test("the manual and the Share dialog have the same Python class", () => {
  expect(textOf("docs/embedding.md")).toContain(WIDGET_CLASS);
});

test("the attributes of version 1 are all still known and understood", async () => {
  const markup = textOf("tests/browser/hosts/fixtures/version-1-attributes.html");
  const page = await show(markup, { "/mirror.csv": MIRROR });
  const { unknown, answers } = await page.locator("svm-figure").evaluateAll((all: SvmFigureElement[]) => {
    const known = [...Reflect.get(all[0].constructor, "observedAttributes"), "aria-busy", "data-at", "data-f"];
    const checked = all.filter(({ dataset }) => dataset["at"]);
    return {
      unknown: all.flatMap((figure) => figure.getAttributeNames()).filter((name) => !known.includes(name)),
      answers: checked.map(({ model, dataset }) => [
        model!.decisionFunction([JSON.parse(dataset["at"]!)])[0],
        Number(dataset["f"]),
      ]),
    };
  });
  expect([unknown, answers.length]).toEqual([[], 3]);
  for (const [found, wanted] of answers) expect(found).toBeCloseTo(wanted, 4);
});
