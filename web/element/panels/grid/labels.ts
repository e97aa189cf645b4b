/** The texts of cells, which the live grid and its still picture share. */
import type { GridResult } from "../../../figure/analysis/grid/compute.js";
import type { Language } from "../../../figure/text/language.js";
import { rounded } from "../../../figure/text/numbers.js";
import type { Choice } from "../../../figure/analysis/grid/spec.js";
import { SIGNS, type Score } from "../../../figure/analysis/grid/scores.js";
import { WORDS, type MeasureNames } from "./words.js";

/** What stands before, or in place of, the number of a cell that is not final. */
export const STATE_SIGNS = { pending: "…", failed: "∅", unconverged: "≈" } as const;

/** What the measures and their winners are called. The error of a regression is its RMSE. */
export function measureNames({ spec }: GridResult, language: Language): MeasureNames {
  const { names, error } = WORDS[language];
  return names(spec.dataset.targets ? " RMSE" : error);
}

/** "C = 10, γ = 0.1". */
export function choiceText({ c, gamma }: Choice): string {
  return `C = ${rounded(c)}${gamma === undefined ? "" : `, γ = ${rounded(gamma)}`}`;
}

/** "12.5%", or "≈12.5%" if it did not converge. */
export function valueText({ text, state }: Score): string {
  return (state === "final" ? "" : STATE_SIGNS[state]) + (state === "failed" ? "" : text);
}

/** The signs of the measures that a cell wins. */
export function signsText({ won }: Score): string {
  return won.map((measure) => SIGNS[measure]).join("");
}
