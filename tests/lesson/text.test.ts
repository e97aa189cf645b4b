import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../../web/figure/text/language.js";
import { fillIn } from "../../web/site/lesson/build/facts.js";
import { lessonHtml } from "../../web/site/lesson/build/page.js";
import { LESSON_FIGURES } from "../../web/site/lesson/figures.js";
import { bestBiases, builtPage, leaveOneOutError, markdown, shown, sum, figures } from "./support.js";

const all = (text, pattern) => [...text.matchAll(pattern)].map(([found]) => found);
const english = markdown("en");

describe.each(["zh-Hant", "zh-Hans"])("the text in %s", (language) => {
  const translated = markdown(language);

  test("has the blocks, the answers and the links of the English, in its order", () => {
    const skeleton = (text) => all(text, /^(:::.*|#+ |- \[.\]|\$\$)|\]\(\w+:\w+\)|\{\{[\w.]+\}\}/gm);
    expect(skeleton(translated)).toEqual(skeleton(english));
  });

  test("has its formulas, block by block", () => {
    const formulas = (text) => all(text, /\$\$[^$]+\$\$|\$[^$]+\$/g).map((tex) => tex.replace(/\\text\{.*?\}/g, ""));
    // A sentence may name its symbols in another order.
    const byBlock = (text) => text.split(/^:::|^- \[.\]/m).map((block) => formulas(block).sort());
    expect(byBlock(translated)).toEqual(byBlock(english));
  });

  test("has its numbers", () => {
    const numbers = (text) => all(text.replace(/\$[^$]+\$/g, ""), /\d+%?/g);
    expect(numbers(translated)).toEqual(numbers(english));
  });

  test("says that it is model-written, and gives the key terms in English too", () => {
    const terms = ["soft margin", "slack", "free support vector", "bounded support vector", "cross-validation"];
    for (const term of ["model-written", ...terms]) expect(translated).toContain(`（${term}）`);
  });
});

test("each of the nine parts has a figure and ends with a question", () => {
  const parts = english.split("::: closing")[0].split(/^## /m).slice(1);
  expect(parts).toHaveLength(9);
  for (const part of parts) expect(part).toMatch(/^::: figure[^]*^::: question\n((?!:::)[^])*:::\s*$(?![^])/m);
});

test("every figure and every state is used, and every figure once", () => {
  expect(all(english, /(?<=^::: figure ).*/gm)).toEqual(Object.keys(LESSON_FIGURES));
  for (const [name, { states = {}, still }] of Object.entries(LESSON_FIGURES)) {
    const block = english.split(`::: figure ${name}\n`)[1].split(":::")[0];
    expect(new Set(all(block, /(?<=\(state:)\w+/g).concat(still ?? []))).toEqual(new Set(Object.keys(states)));
  }
});

test("each number in the prose is what the formulas give for its figure", async () => {
  const measures = {
    c: ({ options }) => options.C,
    epsilon: ({ options }) => options.epsilon,
    gamma: ({ options }) => options.gamma,
    rows: ({ rows }) => rows.length,
    testRows: ({ test }) => test.length,
    flips: ({ settings }) => settings.edits.size,
    mistakes: ({ mistakes }) => mistakes,
    error: ({ mistakes, rows }) => (100 * mistakes) / rows.length,
    test: ({ testError }) => 100 * testError,
    loo: async (svm) => 100 * (await leaveOneOutError(svm)),
    nonSv: ({ ofKind }) => ofKind("non-sv").length,
    free: ({ ofKind }) => ofKind("free").length,
    bounded: ({ ofKind }) => ofKind("bounded").length,
    support: ({ support }) => support.length,
    bound: ({ support, rows }) => (100 * support.length) / rows.length,
    objective: ({ objective }) => objective,
    width: ({ norm }) => 2 / norm,
    slackSum: ({ slackSum }) => slackSum,
    bias: (svm) => sum(bestBiases(svm)) / 2,
    lowestBias: (svm) => bestBiases(svm)[0],
    highestBias: (svm) => bestBiases(svm)[1],
    highestAlpha: ({ rows }) => Math.max(...rows.map(({ alpha }) => alpha)),
    alpha: ({ highlighted }) => highlighted.alpha,
    slack: ({ highlighted }) => highlighted.slack,
    length: ({ highlighted, norm }) => highlighted.slack / norm,
  };
  const placeholders = new Set(all(english, /\{\{[\w.]+\}\}/g));
  expect(placeholders.size).toBeGreaterThan(40);
  for (const placeholder of placeholders) {
    const path = placeholder.slice(2, -2).split(".");
    const expected = await measures[path.pop()](await shown(path[0], path[1]));
    const written = (await fillIn(placeholder, figures)).replace("−", "-").replace(/[%,]/g, "");
    expect(Number(written), placeholder).toBe(Number(expected.toPrecision(3)));
  }
});

test.each(LANGUAGES)("the page in %s has no markup left over, and no id twice", (language) => {
  const page = builtPage(language);
  const prose = page.replace(/<annotation[^]*?<\/annotation>|<[^>]+>/g, "");
  expect(all(prose, /\{\{|\$|\*|:::|\]\(|\[[ x]\]|\\|undefined|NaN/g)).toEqual([]);
  const ids = all(page, /(?<= id=")[^"]+/g);
  expect(new Set(ids).size).toBe(ids.length);
  expect(all(page, /(?<=href="#|url\(#)[^")]+/g).filter((id) => !ids.includes(id))).toEqual([]);
});

test.each([
  ["{{nowhere.c}}", 'no figure "nowhere"'],
  ["{{trade.middle.c}}", 'no side or state "middle"'],
  ["{{trade.colour}}", 'no measure "colour"'],
  ["{{corners.test}}", "a number that it does not have"],
  ["$\\alhpa$", "alhpa"],
  ["::: aside\n\nHm.\n\n:::", 'no block "::: aside"'],
  ["::: figure slack\n\nOnly a caption.\n\n:::", 'The figure "slack" needs'],
  ["::: question\n\nWhich?\n\n- [ ] This.\n\n  No.\n\n:::", "Question 1 needs one right answer"],
  ["[Go](playground:elsewhere)", 'no exercise "elsewhere"'],
])("a slip in a text stops the build: %j", async (slip, message) => {
  await expect(lessonHtml(`# Title\n\nSummary.\n\n${slip}\n`, "en", figures)).rejects.toThrow(message);
});
