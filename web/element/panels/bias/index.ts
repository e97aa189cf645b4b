import { biasChart, biasConstraints } from "../../../plot/charts/bias.js";
import { countOf } from "../../../plot/charts/pair-rows.js";
import { count, rounded } from "../../../figure/text/numbers.js";
import { pairPanel } from "../common/pair-panel.js";
import { isSolved } from "../common/pair.js";
import { WORDS } from "./words.js";

/** Where b came from: the free SVs, or else the interval that the other points leave. */
export const biasPanel = pairPanel({
  title: { en: "Bias b", "zh-Hant": "偏差 b", "zh-Hans": "偏置 b" },
  tasks: ["classification"],
  chart(pair, { language }) {
    if (!isSolved(pair)) return undefined;
    const words = WORDS[language];
    const { counts, report, bias, biasInterval } = pair.solution;
    const constraints = biasConstraints(pair.sign, pair.solution);
    const { value, relation } = constraints;
    const lower = countOf(relation, 1);
    const upper = countOf(relation, -1);
    const names = {
      ...words,
      bias: `b = ${text(bias)}`,
      constraint: (item: number) => `b ${"≤=≥"[relation[item] + 1]} ${text(value[item])}`,
    };
    const settled = counts.free
      ? words.fixed(text(bias))
      : words.interval(text(biasInterval[0]), text(biasInterval[1]));
    return {
      caption: report.status === "optimal" ? settled : words.unsettled,
      description: `${words.description(count(counts.free), count(lower), count(upper))} ${names.bias}`,
      draw: (width, height) => biasChart(pair, constraints, names, width, height),
    };
  },
});

/** b is on the scale of the margin, so what symmetry makes 0 is not shown as its rounding error. */
function text(bias: number): string {
  return rounded(Math.abs(bias) < 1e-9 ? 0 : bias);
}
