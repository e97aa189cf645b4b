/** The texts of cells, which the live grid and its still picture share. */
import { rounded } from "../../../figure/text/numbers.js";
import type { Choice } from "../../../figure/analysis/grid/spec.js";
import { SIGNS, type Score } from "../../../figure/analysis/grid/scores.js";

/** What stands before, or in place of, the number of a cell that is not final. */
export const STATE_SIGNS = { pending: "…", failed: "∅", unconverged: "≈" } as const;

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
