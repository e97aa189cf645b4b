/** The command line on tables, and what it does when something goes wrong. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { lstatSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gridSearch, readData, train } from "softmargin";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../scripts/support/programs.mjs";
import { CLI, PETS, sparseRows, workspace } from "./support.js";

const pets = () => workspace({ "pets.csv": PETS, rows: sparseRows(20, [1, 2]), bad: "1 1:1\n2 1:x\n" });
const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));

test("train saves the model of the API, and prints its counts and certificate", async () => {
  const { softmargin, read } = pets();
  const { X, y } = await readData(PETS);
  const model = await train(X, y);
  const { nonSv, free, bounded } = model.solution.counts;
  const { stdout, status } = softmargin("train pets.csv");
  expect(status).toBe(0);
  expect(stdout).toContain(`${nonSv} non-SV, ${free} free, ${bounded} bounded`);
  expect(stdout).toMatch(/Certificate +optimal, exact, KKT violation/);
  expect(JSON.parse(read("pets.model.json"))).toEqual(asJson(model));
});

test("--rank bounds the rows of the model, and the certificate says what it is for", () => {
  const { stdout } = pets().softmargin("train pets.csv --rank 5");
  expect(stdout).toMatch(/Certificate +optimal, for the low-rank kernel on 5 landmarks, exact/);
  expect(stdout).toContain("which holds 5 training rows");
});

test("long flags are the API's options, and the data may come from standard input", async () => {
  const { softmargin, read } = workspace({ weights: "1\n2\n".repeat(30) });
  const { X, y } = await readData(PETS, { label: "coat", exclude: ["kind"] });
  const sampleWeight = y.map((_, row) => 1 + (row % 2));
  const model = await train(X, y, {
    kernel: "poly",
    coef0: -0.5,
    C: 4,
    classWeight: { long: 2, wiry: 3 },
    exact: false,
    sampleWeight,
  });
  const flags = "--label 2 --exclude kind --kernel poly --coef0 -0.5 --C=4 --class-weight long=2,wiry=3 --no-exact";
  const printed = JSON.parse(
    softmargin(`train - m.json ${flags} --sample-weight weights --folds 3 --json`, PETS).stdout,
  );
  expect(JSON.parse(read("m.json"))).toEqual(asJson(model));
  expect(printed).toMatchObject({
    rows: 60,
    label: "coat",
    options: model.options,
    heldOut: { accuracy: expect.any(Number) },
  });
});

test("tune finds what gridSearch finds", async () => {
  const { softmargin, read } = pets();
  const { X, y } = await readData(PETS);
  const { best, model } = await gridSearch(X, y, {
    grid: { C: [0.1, 10], kernel: ["linear", "rbf"] },
    criterion: "auc",
    folds: 3,
  });
  const { stdout } = softmargin(
    "tune pets.csv m.json --grid C=0.1,10 --grid kernel=linear,rbf --criterion auc --folds 3 --json",
  );
  expect(JSON.parse(stdout).best).toEqual(asJson(best));
  expect(JSON.parse(read("m.json"))).toEqual(asJson(model));
});

test("predict writes a line for every row, with or without its label", () => {
  const { softmargin } = pets();
  softmargin("train pets.csv m.json --probability");
  const rows = "kind,coat,metres,grams\ncat,long,0.4,3000\n,wiry,0.4,8000\ncat,short,0.4,8000\n";
  const { stdout, stderr } = softmargin("predict - m.json", rows);
  expect(stdout).toBe("cat\nsmall dog\nsmall dog\n");
  expect(stderr).toContain("Accuracy = 50% (1/2)");
  const unlabelled = "coat,metres,grams\nlong,0.4,3000\n";
  expect(softmargin("predict - m.json --probability", unlabelled).stdout).toMatch(
    /^labels\tcat\tsmall dog\ncat\t0\.9\d+\t0\.0\d+\n$/,
  );
  expect(JSON.parse(softmargin("predict - m.json --json", rows).stdout)).toMatchObject({
    accuracy: 0.5,
    lines: [2, 3, 4],
  });
});

test("predict warns that a model with no column names takes a table in its order", () => {
  const { softmargin } = pets();
  softmargin("train rows");
  expect(softmargin("predict - rows.model --no-label", "d,c,b,a\n0.5,1.5,0.2,0.1\n").stderr).toContain(
    "order: d, c, b and a.",
  );
});

test.each(["--task regression --label grams", "--task one-class"])("%s trains and predicts", async (flags) => {
  const { softmargin } = pets();
  const [, task, , label] = flags.split(" ");
  const { X, y } = await readData(PETS, { task, label });
  softmargin(`train pets.csv m.json ${flags}`);
  const expected = (await train(X, y, { task })).predict(X);
  expect(softmargin("predict pets.csv m.json").stdout).toBe(`${expected.join("\n")}\n`);
});

test.each([
  ["train absent.csv", "Cannot read absent.csv: no such file"],
  ["train bad", "Cannot read bad: Line 2"],
  ["train rows nowhere/m", "Cannot write nowhere/m"],
  ["train rows ./rows", "also an input"],
  ["train pets.csv m.model", "ends in .json"],
  ["train rows --kernel gauss", 'Did you mean "rbf"?'],
  ["train rows --gama 1", "Did you mean --gamma?"],
  ["train -s 5 rows", "from 0 to 4"],
  ["tune rows --grid {", "--grid"],
  ["train pets.csv --probability --threshold 30", "below 1"],
  ["train -v 1 rows", "2 or more"],
  ["predict rows pets.csv", "Cannot read pets.csv: The model is not valid"],
  ["predict rows", "model"],
])("%s fails in one line, and writes nothing", (command, reason) => {
  const { softmargin, list } = pets();
  const before = list();
  const { status, stdout, stderr } = softmargin(command.replace(" ", " -q "));
  expect({ status, stdout, files: list() }).toEqual({ status: 1, stdout: "", files: before });
  expect(stderr).toMatch(/^softmargin: .*\n$/);
  expect(stderr).toContain(reason);
});

describe.skipIf(process.platform === "win32")("under Unix", () => {
  test("a link is written through", () => {
    const { softmargin, cwd, read } = pets();
    symlinkSync("target", join(cwd, "link"));
    softmargin("train rows link");
    expect([lstatSync(join(cwd, "link")).isSymbolicLink(), read("target").slice(0, 8)]).toEqual([true, "svm_type"]);
  });

  test("Ctrl-C ends a long fit, and leaves the old model", async () => {
    const { cwd, list, read } = workspace({ model: "old", rows: sparseRows(30_000, [1, 2]) });
    // The warning about the weight comes just before the fit.
    const child = spawn(process.execPath, [CLI, ..."train -w9 1 -c 1e6 -g 3 rows model".split(" ")], { cwd });
    child.stderr.once("data", () => child.kill("SIGINT"));
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect([list(), read("model")]).toEqual([["model", "rows"], "old"]);
  });

  test.skipIf(process.platform !== "linux" || !findProgram("script"))("only a terminal gets a progress bar", () => {
    const { cwd, softmargin } = pets();
    const command = `"${process.execPath}" "${CLI}" tune pets.csv`;
    expect(spawnSync("script", ["-qec", command, "log"], { cwd, encoding: "utf8" }).stdout).toContain(
      "[####################]",
    );
    expect(softmargin("tune pets.csv").stderr).not.toContain("\r");
  });
});
