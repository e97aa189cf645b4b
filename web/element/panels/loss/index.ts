import { lossChart, lossTotals } from "../../../plot/charts/loss.js";
import { powerOfUnit } from "../../../figure/analysis/across-c/fits.js";
import { MARGIN_NAMES } from "../../../figure/state/fit.js";
import { count, rounded } from "../../../figure/text/numbers.js";
import { pairPanel } from "../common/pair-panel.js";
import { WORDS } from "./words.js";

/** The hinge beside the 0/1 count, or the tube's loss beside the squared one. */
export const lossPanel = pairPanel({
  title: { en: "Loss", "zh-Hant": "損失", "zh-Hans": "损失" },
  tasks: ["classification", "regression"],
  chart(pair, { language }) {
    const words = WORDS[language];
    const { dataset } = pair.fit;
    const isTube = dataset.task === "regression";
    const { slack, other } = lossTotals(pair);
    const unit = 10 ** powerOfUnit(dataset);
    const names = {
      axis: words.axis,
      own: `${isTube ? words.tube : words.hinge}Σξ = ${rounded(slack)}`,
      other: isTube
        ? `Σ(y − f)²${unit === 1 ? "" : ` / ${rounded(unit)}`} = ${rounded(other / unit)}`
        : words.count(count(other)),
    };
    return {
      caption: isTube ? words.tubeCaption : pair.solution ? words.caption : words.pocketCaption,
      description: `${words.description(MARGIN_NAMES[dataset.task])} ${names.other}${pair.solution ? `; ${names.own}` : ""}`,
      draw: (width, height) => lossChart(pair, names, unit, width, height),
    };
  },
});
