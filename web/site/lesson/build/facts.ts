/** The numbers in the text. `{{trade.high.width}}` is the measure `width` of the figure `trade` in its state `high`. */
import { leaveOneOut, type TrainOptions } from "../../../api/index.js";
import { sum } from "../../../core/lists.js";
import { labelsOf } from "../../../figure/data/dataset.js";
import type { Figure } from "../../../figure/state/figure.js";
import { rowValues, sortedIndexOf, type Fit, type FitSolution, type RowValues } from "../../../figure/state/fit.js";
import { assess } from "../../../figure/state/predictions.js";
import { count, percent, rounded } from "../../../figure/text/numbers.js";
import { attributesOf } from "../figures.js";
import type { FittedFigures } from "./fitted.js";

const PLACEHOLDER = /\{\{(\w+)\.(?:(\w+)\.)?(\w+)\}\}/g;
const DIGITS = 3;

type Measure = (figure: Figure) => string | Promise<string>;

const MEASURES: Readonly<Record<string, Measure>> = {
  c: ({ options }) => rounded(present(options?.C)),
  epsilon: ({ options }) => rounded(present(options?.epsilon)),
  gamma: ({ settings }) => rounded(Number(settings.gamma)),
  rows: (figure) => count(fitOf(figure).dataset.X.rows),
  testRows: (figure) => count(present(fitOf(figure).dataset.test).X.rows),
  flips: ({ settings }) => count(settings.edits.size),

  mistakes: async (figure) => count(await mistakesOf(figure, "training")),
  error: async (figure) => percent((await mistakesOf(figure, "training")) / fitOf(figure).dataset.X.rows),
  test: async (figure) => percent((await mistakesOf(figure, "test")) / present(fitOf(figure).dataset.test).X.rows),
  loo: async (figure) => {
    const { dataset, options } = fitOf(figure);
    return percent((await leaveOneOut(dataset.X, labelsOf(dataset), options as TrainOptions)).error);
  },

  nonSv: ofSolution(({ counts }) => counts.nonSv),
  free: ofSolution(({ counts }) => counts.free),
  bounded: ofSolution(({ counts }) => counts.bounded),
  support: ofSolution(({ counts }) => counts.free + counts.bounded),
  bound: ({ solution }) => percent(1 - present(solution).counts.nonSv / present(solution).rows.length),
  objective: ofSolution(({ report }) => report.dual),
  width: ofSolution(({ normW }) => 2 / normW),
  slackSum: ofSolution(({ slack }) => sum(slack)),
  bias: ofSolution(({ bias }) => bias),
  lowestBias: ofSolution(({ biasInterval }) => biasInterval[0]),
  highestBias: ofSolution(({ biasInterval }) => biasInterval[1]),
  highestAlpha: ofSolution(({ alpha }) => Math.max(...alpha)),

  alpha: ofHighlighted(({ alpha }) => alpha),
  slack: ofHighlighted(({ slack }) => slack),
  length: ofHighlighted(({ slack }, { normW }) => slack / normW),
};

/** A text with each of its numbers filled in. */
export async function fillIn(text: string, figures: FittedFigures): Promise<string> {
  const values = new Map<string, string>();
  for (const [placeholder, name, variant, measure] of text.matchAll(PLACEHOLDER)) {
    if (!Object.hasOwn(MEASURES, measure)) throw new Error(`There is no measure "${measure}", in ${placeholder}.`);
    values.set(placeholder, await MEASURES[measure](await figures.of(attributesOf(name, variant))));
  }
  // At the start of a line, a number that ends a sentence would begin a list.
  return text
    .replace(/(?<=\S)\r?\n *(?=\{\{)/g, " ")
    .replace(PLACEHOLDER, (placeholder) => present(values.get(placeholder)));
}

function ofSolution(read: (solution: FitSolution) => number): Measure {
  return ({ solution }) => rounded(read(present(solution)), DIGITS);
}

function ofHighlighted(read: (row: RowValues, solution: FitSolution) => number): Measure {
  return (figure) => {
    const row = sortedIndexOf(fitOf(figure).dataset.ids, figure.settings.highlight[0]);
    return ofSolution((solution) => read(present(rowValues(solution, row)), solution))(figure);
  };
}

async function mistakesOf(figure: Figure, rows: "training" | "test"): Promise<number> {
  const fit = fitOf(figure);
  const sample = rows === "test" ? present(fit.dataset.test) : fit.dataset;
  return (await assess(fit, sample, new AbortController().signal)).mistakes;
}

function fitOf({ fit }: Figure): Fit {
  return present(fit);
}

function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("The text asks a figure for a number that it does not have.");
  return value;
}
