import type { Category } from "../../../api/index.js";
import { alphaChart } from "../../../plot/charts/alpha.js";
import { count } from "../../../figure/text/numbers.js";
import { MARGIN_NAMES } from "../../../figure/state/fit.js";
import { pairPanel } from "../common/pair-panel.js";
import { categoryName, isSolved, missingCeiling, multipliersOf } from "../common/pair.js";
import { WORDS } from "./words.js";

/** α against y·f: the three categories as the three arms of one curve. */
export const alphaPanel = pairPanel({
  title: { en: "Categories", "zh-Hant": "三種點", "zh-Hans": "三种点" },
  chart(pair, figure) {
    if (!isSolved(pair)) return undefined;
    const { language } = figure;
    const words = WORDS[language];
    const { nonSv, free, bounded } = pair.solution.counts;
    const multipliers = multipliersOf(figure, pair);
    const arm = (category: Category, size: number): string => `${categoryName(category, language)} (${count(size)})`;
    const names = {
      "non-sv": arm("non-sv", nonSv),
      free: arm("free", free),
      bounded: arm("bounded", bounded),
      noCeiling: missingCeiling(pair, language),
    };
    const ceilings = [...new Set(multipliers.ceilings.map(([, name]) => name))];
    const axis = MARGIN_NAMES[pair.fit.dataset.task];
    return {
      caption: words.caption + (ceilings.length > 1 ? words.weighted : ""),
      description: words.description(axis, ceilings.join(" / "), count(nonSv), count(free), count(bounded)),
      draw: (width, height) => alphaChart(pair, multipliers, names, width, height),
    };
  },
});
