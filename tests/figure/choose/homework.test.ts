import { describe, expect, test } from "vitest";
import { dataText, hasSharedData, lacksSharedData, sharedJson } from "../../api/support/shared-data.js";
import { fitted } from "../support.js";
import { gridOf } from "./support.js";

interface Published {
  readonly id: string;
  readonly train: string;
  readonly test: string;
  readonly positive: number;
  readonly negative: number | "rest";
  readonly options: { kernel: "linear" | "poly" | "rbf"; C: number; gamma?: number; degree?: number; coef0?: number };
  readonly expect: Partial<Record<"normW" | "trainErrors" | "testErrors" | "supportVectors", number>>;
}

/** The published answers on the course's digits, in sweeps of C. */
function sweeps(): [name: string, answers: Published[]][] {
  const found = new Map<string, Published[]>();
  for (const answer of hasSharedData ? sharedJson<Published[]>("published.json") : []) {
    const name = `${answer.positive} against ${answer.negative}, ${answer.options.kernel}`;
    if (answer.train.startsWith("course/")) found.set(name, [...(found.get(name) ?? []), answer]);
  }
  return [...found];
}

describe.skipIf(lacksSharedData("the homework in the grid"))("the grid's table", () => {
  test.each(sweeps())("is as published for %s", async (_, answers) => {
    const [{ train, test: unseen, positive, negative, options }] = answers;
    const { C: c, gamma = 1, ...kernel } = options;
    const figure = await fitted({
      data: dataText(train),
      testData: dataText(unseen),
      positive: String(positive),
      negative: negative === "rest" ? undefined : String(negative),
      ...kernel,
      c,
      gridC: answers.map((answer) => answer.options.C),
      gridGamma: [gamma],
      folds: 2,
    });
    const { cells } = await gridOf(figure);
    for (const answer of answers) {
      const { isFinal, pairs, error, testError, support } = cells.find((cell) => cell.c === answer.options.C)!.summary!;
      const { dataset } = figure;
      const [trainErrors, testErrors] = [error * dataset!.X.rows, testError! * dataset!.test!.X.rows].map(Math.round);
      const ours = { normW: pairs[0].normW, trainErrors, testErrors, supportVectors: support };
      expect(isFinal).toBe(true);
      for (const [name, theirs] of Object.entries(answer.expect)) {
        const found = ours[name as keyof typeof ours];
        const allowed = name === "normW" ? theirs / 1000 : 1;
        expect(Math.abs(found - theirs), `${answer.id}: ${name} is ${found}`).toBeLessThanOrEqual(allowed);
      }
    }
  });
});
