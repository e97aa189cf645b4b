import { sum } from "../../../core/lists.js";
import { multipliersChart } from "../../../plot/charts/multipliers.js";
import { intervalOf } from "../../../plot/scale.js";
import { count, rounded } from "../../../figure/text/numbers.js";
import { pairPanel } from "../common/pair-panel.js";
import { classNamesOf, isSolved, missingCeiling, multipliersOf } from "../common/pair.js";
import { WORDS } from "./words.js";

/** The α of each point, drawn against the ceiling C. */
export const multipliersPanel = pairPanel({
  title: { en: "Multipliers α", "zh-Hant": "乘數 α", "zh-Hans": "乘子 α" },
  tasks: ["classification"],
  chart(pair, figure) {
    if (!isSolved(pair)) return undefined;
    const words = WORDS[figure.language];
    const multipliers = multipliersOf(figure, pair);
    const { alpha, ceilings } = multipliers;
    const { C = 1 } = pair.fit.options;
    const isWeighted = ceilings.some(([value]) => value !== C);
    const names = {
      // Σ yα = 0, so each class has half of the whole.
      axis: words.axis(rounded(sum(alpha) / 2)),
      classes: classNamesOf(figure, pair.fit),
      ceiling: words.ceiling(
        isWeighted ? words.weighted : "C",
        [...new Set(ceilings.map(([value]) => rounded(value)))].join(", "),
      ),
      noCeiling: missingCeiling(pair, figure.language),
    };
    const description = words.description(rounded(intervalOf(alpha)[1]), count(pair.solution.counts.bounded));
    return {
      caption: C === Infinity ? words.hardCaption : words.caption(isWeighted ? words.weighted : "C"),
      description: `${description} C = ${rounded(C)}; ${names.axis}`,
      draw: (width, height) => multipliersChart(pair, multipliers, names, width, height),
    };
  },
});
