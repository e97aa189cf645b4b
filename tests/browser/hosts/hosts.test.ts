import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { linkHash } from "../../../web/site/link.js";
import { elementMarkup } from "../../../web/site/share/snippets.js";
import { builtText, serve, SITE_ON_DISK, STRICT_POLICY } from "../support/browser.js";
import { BROWSERS, expectHomework, HOMEWORK, onDisk, useDriver } from "./support.js";

const HASH = linkHash(HOMEWORK);

function notes(head: string, body = elementMarkup(HOMEWORK)): string {
  return `<!doctype html><link rel="icon" href="data:,">${head}${body}`;
}

describe.each(Object.entries(BROWSERS))("in %s, a trained figure shows", (_, options) => {
  const open = useDriver(options);

  test("from file://", async () => {
    const page = notes('<script src="svm-figure.js"></script>');
    const folder = onDisk({ "notes.html": page, "svm-figure.js": builtText("svm-figure.js") });
    await expectHomework(await open(`${folder}/notes.html`));
  });

  test("in the playground, from file://", async () => {
    await expectHomework(await open(SITE_ON_DISK + HASH));
  });

  test('in an iframe with sandbox="allow-scripts"', async () => {
    const frame = `<iframe sandbox="allow-scripts" width="800" height="500" src="site/embed.html${HASH}"></iframe>`;
    const page = await open(`${await serve(undefined, { "/notes.html": notes("", frame) })}/notes.html`);
    await expect.poll(() => page.frames().length).toBe(2);
    await expectHomework(page.frames()[1]);
    expect(await page.frames()[1].evaluate(() => origin)).toBe("null");
  });

  test(`under ${STRICT_POLICY}`, async () => {
    const page = notes('<script src="svm-figure.js"></script>');
    await expectHomework(await open(`${await serve(STRICT_POLICY, { "/notes.html": page })}/notes.html`));
  });

  test("in embed.html, under a policy that also forbids inline styles", async () => {
    const origin = await serve(`default-src 'self' data:; ${STRICT_POLICY}`);
    await expectHomework(await open(`${origin}/site/embed.html${HASH}`));
  });

  test("with the script on another origin, and loaded twice", async () => {
    const script = `<script src="${await serve()}/svm-figure.js"></script>`;
    await expectHomework(await open(`${await serve(undefined, { "/notes.html": notes(script + script) })}/notes.html`));
  });

  test.each(["index.html", "embed.html"])("in %s, from a sub-path", async (name) => {
    const names = ["index.html", "main.js", "main.css", "embed.html", "embed.js", "embed.css", "svm-figure.js"];
    const files = Object.fromEntries(names.map((file) => [`/~me/week 4/${file}`, builtText(`site/${file}`)]));
    const folder = `${await serve(undefined, files)}/~me/week%204/`;
    const page = await open(folder + name + HASH);
    await expectHomework(page);
    const used = await page.$$eval("script[src], link[rel=stylesheet], a", (all) =>
      all.map((element) => new URL((element.getAttribute("src") ?? element.getAttribute("href"))!, location.href).href),
    );
    expect(used.length).toBeGreaterThan(2);
    expect(used.filter((address) => !address.startsWith(folder))).toEqual([]);
  });

  test("from the ES module", async () => {
    const page = notes('<script type="module" src="element.js"></script>');
    await expectHomework(await open(`${await serve(undefined, { "/notes.html": page })}/notes.html`));
  });

  test("in a file that version 1 saved", async () => {
    const markup = readFileSync(new URL("fixtures/version-1-saved.html", import.meta.url), "utf8");
    const page = markup.replace("<script></script>", () => `<script>${builtText("svm-figure.js")}</script>`);
    await expectHomework(await open(`${onDisk({ "saved.html": page })}/saved.html`));
  });
});
