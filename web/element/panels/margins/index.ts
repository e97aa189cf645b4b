import { histogramOf, marginsChart } from "../../../plot/charts/margins.js";
import { count } from "../../../figure/text/numbers.js";
import { pairPanel } from "../common/pair-panel.js";
import { classNamesOf } from "../common/pair.js";
import { WORDS } from "./words.js";

/** The histogram of y·f, by class. */
export const marginsPanel = pairPanel({
  title: { en: "Margins y·f", "zh-Hant": "y·f 的分布", "zh-Hans": "y·f 的分布" },
  tasks: ["classification"],
  chart(pair, figure) {
    const words = WORDS[figure.language];
    const classes = classNamesOf(figure, pair.fit);
    // With one bin to a unit, these three are the mistakes, the rows inside the margin and the rest.
    const { counts } = histogramOf(pair, [-1, 2], 3);
    const sentences = counts.map(
      ([wrong, inside, rest], side) =>
        words.tally(classes[side], count(wrong + inside + rest), count(wrong)) +
        (pair.solution ? words.inside(count(inside)) : ""),
    );
    return {
      caption: pair.solution ? words.caption : words.pocketCaption,
      description: `${words.description} ${sentences.join("; ")}`,
      draw: (width, height) => marginsChart(pair, { axis: words.axis, classes }, width, height),
    };
  },
});
