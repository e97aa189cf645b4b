/** The README and the docs must name only what exists. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { LAYERS } from "../../scripts/lint/layers.mjs";
import { ROOT } from "../../scripts/support/paths.mjs";
import { LIMITS } from "../../web/core/limits.js";
import { PAGES } from "./support/samples.js";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const all = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([found]) => found);
const withoutCode = (text: string) => text.replace(/^ *```[^]*?^ *```/gm, "");

/** As GitHub makes them of the headings. */
function anchorsOf(page: string): string[] {
  const headings = all(withoutCode(read(page)), /(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

describe.each(PAGES)("%s", (page) => {
  const text = read(page);

  test("links to files and headings that exist", () => {
    const isBroken = (link: string) => {
      const [file, anchor] = link.split("#");
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    };
    expect(all(withoutCode(text), /(?<=\]\()(?!\w+:)[^)]+/g).filter(isBroken)).toEqual([]);
  });

  test("names paths that exist", () => {
    const paths = all(text, /(?<=`)(cpp|web|scripts|tests|dist|docs|\.github|\.ci)\/[\w./-]*(?=`)/g);
    expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  });

  // Until the first release, nothing is at these addresses, and the name on npm may be somebody else's.
  test("claims no address of the project, and no version but that of package.json", () => {
    expect(all(text, /unpkg\.com|jsdelivr\.net|esm\.sh|npmjs\.com|github\.io|(add|install|i) softmargin/g)).toEqual([]);
    const { version } = JSON.parse(read("package.json"));
    expect(all(text, /(?<=softmargin[-@ ]v?)\d+\.\d+\.\d+/g).filter((named) => named !== version)).toEqual([]);
  });
});

test("the README's table has every page of the docs", () => {
  const listed = all(read("README.md"), /(?<=^\| \[.*\]\(docs\/)[^)]+/gm);
  expect(listed.sort()).toEqual(PAGES.flatMap((page) => (page === "README.md" ? [] : basename(page))).sort());
});

test.each(["cpp", "web"] as const)("the architecture has the folders of %s, in the linter's order", (tree) => {
  const table = read("docs/architecture.md").split(`| \`${tree}/\``)[1].split("\n\n")[0];
  expect(all(table, /(?<=^\| `)\w+/gm)).toEqual(LAYERS[tree]);
  expect(readdirSync(join(ROOT, tree)).filter((name) => !name.startsWith("."))).toEqual(LAYERS[tree].toSorted());
});

test("the page of limits has the figure of every limit", () => {
  const stated = all(read("docs/limits.md"), /(?<=\| )[\d,]+(?= +\|)/g).map((text) => Number(text.replaceAll(",", "")));
  expect(stated).toEqual(expect.arrayContaining(Object.values(LIMITS)));
});
