import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/support/paths.mjs";
import { Project } from "./support/project.js";
import { PAGES, scriptOf } from "./support/samples.js";

async function runSamples(markdown: string): Promise<void> {
  const project = new Project();
  onTestFinished(() => project.remove());
  mkdirSync(join(project.folder, "node_modules"));
  symlinkSync(ROOT, join(project.folder, "node_modules", "softmargin"), "junction");
  await project.runScript("samples.js", scriptOf(markdown)!);
}

describe("the code samples run, and give the values that they claim", () => {
  for (const page of PAGES) {
    const markdown = readFileSync(join(ROOT, page), "utf8");
    if (scriptOf(markdown) !== undefined) test(page, () => runSamples(markdown));
  }
});

describe("the runner of samples", () => {
  const page = (...blocks: string[]) => blocks.map((code) => `Text.\n\n\`\`\`js\n${code}\n\`\`\`\n`).join("\n");

  test("lets blocks share and repeat names, and rounds as the claim does", () =>
    runSamples(
      page(
        'import { sep as mark } from "node:path";\nconst third = 1 / 3; // => 0.33\nconst n = 1;',
        'import { sep as mark } from "node:path";\nconst n = 2;\nFloat64Array.of(third, n); // => [0.333, 2]',
        "console.log({ length: mark.length }); // => { length: 1 }",
      ),
    ));

  test.each([
    ["1 / 3; // => 0.34", "gives 0.333"],
    ["1.504; // => 1.500", "gives 1.504"],
    ["1.2; // => 1", "gives 1.2"],
    ['[1, 2]; // => ["1", 2]', "gives [ 1, 2 ]"],
    ["[1, 2]; // => [1]", "gives [ 1, 2 ]"],
    ["1;\n// => 1", "Only 0 of the 1"],
    ['import { fit } from "softmargin";\nfit();', "fit is not a function"],
  ])("fails %j", (code, message) => expect(runSamples(page(code))).rejects.toThrow(message));
});
