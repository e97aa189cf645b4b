/** The package as a developer gets it: packed, and installed into a project of its own. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/support/paths.mjs";
import { findProgram, nodeTool } from "../../scripts/support/programs.mjs";
import { Project } from "./support/project.js";

const project = new Project();

/** The widest margin between 0 and 2 has f(x) = x − 1, so this prints 2. */
const fitAndPrint = (workers: number) => `
  const model = await train([[0], [2]], ["no", "yes"], { kernel: "linear", C: 10, workers: ${workers} });
  console.log(model.decisionFunction([[3]])[0]);`;

beforeAll(async () => {
  const npm = findProgram("npm")!;
  const [{ filename }] = JSON.parse(await project.run(npm, "pack", ROOT, "--json"));
  await project.run(npm, "install", "--offline", "--no-audit", "--no-fund", filename);
});
afterAll(() => project.remove());

test("it brings its code, types and licences, and no other package", () => {
  const list = (path: string) => readdirSync(join(project.folder, path)).filter((name) => !name.startsWith("."));
  expect(list("node_modules")).toEqual(["softmargin"]);
  expect(list("node_modules/softmargin")).toEqual(["LICENSE", "NOTICES.txt", "README.md", "dist", "package.json"]);
  expect(list("node_modules/softmargin/dist")).toEqual(["index.js", "types"]);
});

test("its code, with the WebAssembly, is under 120 KB gzipped", () => {
  const code = readFileSync(join(project.folder, "node_modules/softmargin/dist/index.js"));
  expect(gzipSync(code).length).toBeLessThan(120_000);
});

test("importing it sets no global, compiles nothing, starts nothing and prints nothing", async () => {
  const script = `
    import { createHook } from "node:async_hooks";
    const effects = [];
    const init = (id, type) => /Timeout|Immediate|WORKER|MESSAGEPORT/.test(type) && effects.push(type);
    createHook({ init }).enable();
    for (const name of ["compile", "instantiate", "validate", "Module"]) {
      WebAssembly[name] = function () { effects.push(name); };
    }
    const names = () => [...Reflect.ownKeys(globalThis), ...process.eventNames()];
    const before = names();
    await import("softmargin");
    effects.push(...names().filter((name) => !before.includes(name)).map(String));
    console.log(JSON.stringify(effects));`;
  expect(await project.runScript("import.js", script)).toBe("[]\n");
});

describe("a script ends by itself", () => {
  test.each([0, 1])("after a fit with workers: %i", async (workers) => {
    const script = `import { train } from "softmargin"; ${fitAndPrint(workers)}`;
    expect(Number(await project.runScript("fit.js", script))).toBeCloseTo(2, 6);
  });

  test("with nothing left to wait for", async () => {
    const script = `
      import { train } from "softmargin";
      await train([[0], [2]], [0, 1], { workers: 1 });
      setTimeout(() => console.log(process.getActiveResourcesInfo()), 200).unref();`;
    expect(await project.runScript("idle.js", script)).toBe("");
  });

  test("after it cancels a fit in a worker", async () => {
    const script = `
      import { train } from "softmargin";
      const X = Array.from({ length: 20000 }, (_, row) => [Math.sin(row), Math.sin(row * row)]);
      const controller = new AbortController();
      const options = { workers: 1, signal: controller.signal, onProgress: () => controller.abort("enough") };
      await train(X, X.map((_, row) => row % 2), options).catch(console.log);`;
    expect(await project.runScript("cancel.js", script)).toBe("enough\n");
  });

  test("from CommonJS", async () => {
    const script = `import("softmargin").then(async ({ train }) => { ${fitAndPrint(1)} });`;
    expect(Number(await project.runScript("fit.cjs", script))).toBeCloseTo(2, 6);
  });
});

test("a bundler for browsers makes one file of it, which still trains", async () => {
  const entry = project.write("app.js", `import { train } from "softmargin"; ${fitAndPrint(1)}`);
  const { outputFiles, warnings } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  expect(warnings).toEqual([]);
  expect(Number(await project.runScript("bundled.js", outputFiles[0].text))).toBeCloseTo(2, 6);
});

test.each([
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
])("its types resolve with module %s and resolution %s", async (module, moduleResolution) => {
  project.write(
    "typed.ts",
    `import { type Category, readData, SvmError, train } from "softmargin";
    const model = await train([[0], [2]], ["no", "yes"], { kernel: "linear" });
    export const labels: string[] = model.predict([[3]]);
    export const category: Category = model.solution.category[0];
    export const codeOf = (error: unknown): string => (error instanceof SvmError ? error.code : "");
    const data = await readData("0,no", { label: 1 });
    await train(data.X, data.y);
    // @ts-expect-error: the labels keep their type
    export const numbers: number[] = model.predict([[3]]);
    // @ts-expect-error: there is no such option
    await train([[0], [2]], [0, 1], { c: 1 });
    // @ts-expect-error: a model is read-only
    model.solution.bias = 0;`,
  );
  const compilerOptions = { module, moduleResolution, target: "es2022", strict: true, noEmit: true, types: [] };
  project.write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["typed.ts"] }));
  expect(await project.run(...nodeTool("typescript/bin/tsc"))).toBe("");
});
