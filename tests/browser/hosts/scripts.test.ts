/** What the built scripts do to a page, and what they offer it. */
import { expect, test } from "vitest";
import { builtText, serve, useBrowser } from "../support/browser.js";
import { MIRROR } from "../support/tables.js";

const openTab = useBrowser();

async function blankPage() {
  const page = await openTab();
  await page.goto(
    `${await serve(undefined, { "/blank.html": '<!doctype html><link rel="icon" href="data:,">' })}/blank.html`,
  );
  return page;
}

test.each([
  ["svm-figure.js", "text/javascript"],
  ["element.js", "module"],
  ["widget.js", "module"],
])("%s adds no global and logs nothing", async (src, type) => {
  const page = await blankPage();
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
  const page = await blankPage();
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

test("the widget, loaded twice from Blobs as anywidget does, takes arrays and gives categories back", async () => {
  const page = await blankPage();
  await page.addScriptTag({
    type: "module",
    content: `const load = () => import(URL.createObjectURL(new Blob([${JSON.stringify(builtText("widget.js"))}], { type: "text/javascript" })));
      window.widget = load().then(load);`,
  });
  await page.waitForFunction("window.widget");
  const notebook = await page.evaluateHandle(async () => {
    const X = [
      [-1, 0],
      [-3, 2],
      [-3, -2],
      [1, 0],
      [3, 2],
      [3, -2],
    ];
    const y = ["no", "no", "no", "yes", "yes", "yes"];
    const traits: Record<string, unknown> = {
      X,
      y,
      attributes: { kernel: "linear", onclick: "alert(1)" },
      categories: [],
    };
    const listeners = new Map<string, () => void>();
    const python: Record<string, unknown> = {};
    const model = {
      get: (name: string) => traits[name],
      set: (name: string, value: unknown) => (traits[name] = value),
      save_changes: () => Object.assign(python, JSON.parse(JSON.stringify(traits))),
      on: (event: string, listener: () => void) => listeners.set(event, listener),
      off: (event: string) => listeners.delete(event),
    };
    const end = (await Reflect.get(window, "widget")).default.render({ model, el: document.body });
    const assign = (name: string, value: unknown) => ((traits[name] = value), listeners.get(`change:${name}`)!());
    return { python, assign, end, listeners };
  });
  const categories = () => expect.poll(() => notebook.evaluate(({ python }) => python["categories"]));
  const assign = (name: string, value: unknown) =>
    notebook.evaluate((it, [a, b]) => it.assign(a as string, b), [name, value]);

  await categories().toEqual(["free", "non-sv", "non-sv", "free", "non-sv", "non-sv"]);
  expect(await page.locator("svm-figure").getAttribute("onclick")).toBeNull();
  expect(await page.locator("svm-figure").getAttribute("data-lm-suppress-shortcuts")).toBe("true");
  await assign("attributes", { kernel: "linear", c: 0.3, edits: "1:x 5:x" });
  await categories().toEqual(["bounded", null, "non-sv", "bounded", "non-sv", null]);
  await assign("y", ["no"]);
  await categories().toEqual([]);
  expect(await notebook.evaluate(({ python }) => "state" in python)).toBe(false);
  expect(await notebook.evaluate(({ end, listeners }) => (end(), listeners.size))).toBe(0);
  expect(await page.locator("svm-figure").count()).toBe(0);
});
