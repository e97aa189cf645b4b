/** What the built scripts do to a page, and what they offer it. */
import { expect, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { MIRROR } from "../support/tables.js";
import { blank } from "./support.js";

const openTab = useBrowser();

test.each([
  ["svm-figure.js", "text/javascript"],
  ["element.js", "module"],
  ["widget.js", "module"],
])("%s adds no global and logs nothing", async (src, type) => {
  const page = await blank(await openTab());
  const logs: string[] = [];
  const log = (message: { text(): string }) => logs.push(message.text());
  page.on("console", log);
  const added = await page.evaluate(
    async (attributes) => {
      const before = new Set(Reflect.ownKeys(window));
      await new Promise((onload) =>
        document.head.append(Object.assign(document.createElement("script"), attributes, { onload })),
      );
      await document.body.appendChild(document.createElement("svm-figure")).settled();
      return Reflect.ownKeys(window)
        .filter((key) => !before.has(key))
        .map(String);
    },
    { src, type },
  );
  page.off("console", log);
  expect({ added, logs }).toEqual({ added: [], logs: [] });
});

test("the classic script offers all that the package exports", async () => {
  const page = await blank(await openTab());
  await page.addScriptTag({ url: "svm-figure.js" });
  const offered = await page.evaluate(async (table) => {
    const library = Reflect.get(customElements.get("svm-figure")!, "library");
    const { X, y } = await library.readData(table);
    const model = await library.train(X, y, { kernel: "linear", tol: 1e-6 });
    return { names: Object.keys(library).sort(), f: model.decisionFunction([[2, 5]])[0] };
  }, MIRROR);
  const names = Object.keys(await import("softmargin")).filter((name) => !name.startsWith("_"));
  expect(offered).toEqual({ names: names.sort(), f: expect.closeTo(2, 5) });
});
