/** LIBSVM's data and output files, and its `svm-predict`. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { MatrixInput, Model } from "softmargin";
import { expect } from "vitest";
import { scratchFolder } from "../../support/scratch.js";
import { distance } from "../support/problem.js";

const SVM_PREDICT = process.env["SOFTMARGIN_SVM_PREDICT"] || "svm-predict";

/** The text of a file in `fixtures/`. */
export function fixture(name: string): string {
  return readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
}

/** Whether `svm-predict` cannot be run, in which case this says that its tests are skipped. */
export function lacksSvmPredict(): boolean {
  const lacks = spawnSync(SVM_PREDICT).error !== undefined;
  if (lacks) process.stderr.write("Skipped the runs of svm-predict. Put it on PATH or set SOFTMARGIN_SVM_PREDICT.\n");
  return lacks;
}

/** What `svm-predict` writes for a model and the lines of a data file. */
export function svmPredict(model: string, lines: readonly string[], ...flags: string[]): string {
  const cwd = scratchFolder({ model, rows: `${lines.join("\n")}\n` });
  const { status, stderr } = spawnSync(SVM_PREDICT, [...flags, "rows", "model", "out"], { cwd, encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return readFileSync(join(cwd, "out"), "utf8");
}

/** Fails the test unless the model gives the labels, or with `-b 1` the probabilities, that `svm-predict` wrote. */
export function expectOutput(model: Model, X: MatrixInput, output: string): void {
  const lines = output
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" "));
  if (lines[0][0] !== "labels") return expect(model.predict(X)).toEqual(lines.flat().map(Number));
  const [header, ...rows] = lines.map((words) => words.slice(1).map(Number));
  const theirs = rows.flatMap((row) => model.classes.map((label) => row[header.indexOf(Number(label))]));
  // svm-predict prints six digits.
  expect(distance(model.predictProba(X).flat(), theirs)).toBeLessThan(1e-6);
}
