import { residualsChart } from "../../../plot/charts/residuals.js";
import { intervalOf } from "../../../plot/scale.js";
import { count, rounded } from "../../../figure/text/numbers.js";
import { pairPanel } from "../common/pair-panel.js";
import { WORDS } from "./words.js";

/** The residual of each row of a regression against its predicted value. */
export const residualsPanel = pairPanel({
  title: { en: "Residuals", "zh-Hant": "殘差", "zh-Hans": "残差" },
  tasks: ["regression"],
  chart(pair, { language }) {
    const words = WORDS[language];
    const { margin, epsilon = 0, fit } = pair;
    const predicted = margin.map((residual, row) => (fit.dataset.targets?.[row] ?? 0) - residual);
    const [least, most] = intervalOf(margin).map((end) => rounded(end, 3));
    const outside = margin.filter((residual) => Math.abs(residual) > epsilon).length;
    return {
      caption: words.caption,
      description: words.description(least, most, count(outside)),
      draw: (width, height) => residualsChart(pair, predicted, width, height),
    };
  },
});
