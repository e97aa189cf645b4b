import { marginsChart } from "../../../plot/charts/margins.js";
import { isMistake } from "../../../plot/charts/pair-rows.js";
import { count } from "../../text/numbers.js";
import { pairPanel } from "../common/pair-panel.js";
import { classNamesOf } from "../common/pair.js";
import { WORDS } from "./words.js";

/** The histogram of y·f, by class. */
export const marginsPanel = pairPanel(
  { en: "Margins y·f", "zh-Hant": "y·f 的分布", "zh-Hans": "y·f 的分布" },
  (pair, figure) => {
    const words = WORDS[figure.language];
    const classes = classNamesOf(figure, pair);
    const tallies = classes.map((name) => ({ name, all: 0, wrong: 0, inside: 0 }));
    pair.margin.forEach((margin, item) => {
      const tally = tallies[Number(pair.sign[item] > 0)];
      tally.all++;
      if (isMistake(pair, item)) tally.wrong++;
      else if (margin < 1) tally.inside++;
    });
    const told = tallies.map(
      ({ name, all, wrong, inside }) =>
        words.tally(name, count(all), count(wrong)) + (pair.solution ? words.inside(count(inside)) : ""),
    );
    return {
      caption: pair.solution ? words.caption : words.pocketCaption,
      description: `${words.description} ${told.join("; ")}`,
      draw: (width, height) => marginsChart(pair, { axis: words.axis, classes }, width, height),
    };
  },
);
