import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { expectSolved, type HardCase } from "../support/hard-answer.js";
import { HARD_KINDS } from "../support/hard-kinds.js";
import { forSeeds } from "../support/seeds.js";

const FIXED: (HardCase & { id: string; kind: string })[] = JSON.parse(
  readFileSync(new URL("../fixtures/hard-cases.json", import.meta.url), "utf8"),
  (_, value) => (value === "Infinity" ? Infinity : value),
);

describe("a hard case with a certified answer", () => {
  test.each(FIXED)("$id", expectSolved);

  test("has a generator of others of its kind", () => {
    expect(new Set(FIXED.map(({ kind }) => kind))).toEqual(new Set(Object.keys(HARD_KINDS)));
  });
});

describe.each(Object.entries(HARD_KINDS))("generated cases of the kind %s", (_, generate) => {
  test("at the size of the fixed ones", () => forSeeds(12, (random) => expectSolved(generate(random, 1, 1))));
  test("with five times the rows", () => forSeeds(2, (random) => expectSolved(generate(random, 5, 1))));
  test("made ten times harder", () => forSeeds(4, (random) => expectSolved(generate(random, 1, 10))));
});
