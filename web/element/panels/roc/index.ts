import { rocChart } from "../../../plot/charts/roc.js";
import { rocOf } from "../../../figure/analysis/roc.js";
import { assessmentOf } from "../../../figure/state/predictions.js";
import { pairPanel } from "../common/pair-panel.js";
import { classNamesOf } from "../common/pair.js";
import { WORDS as COMMON } from "../common/words.js";
import { WORDS } from "./words.js";

/** The ROC curves of the training rows and of the test rows, with their areas. */
export const rocPanel = pairPanel({
  title: { en: "ROC curves", "zh-Hant": "ROC 曲線", "zh-Hans": "ROC 曲线" },
  tasks: ["classification"],
  assessments: (jobs, fit) => [
    assessmentOf(jobs, fit).value,
    fit.dataset.test?.X.rows ? assessmentOf(jobs, fit, fit.dataset.test).value : undefined,
  ],
  chart({ fit }, figure, ...assessments) {
    const words = WORDS[figure.language];
    const curves = (["training", "test"] as const).flatMap((kind, at) => {
      const assessment = assessments[at];
      const roc = assessment && rocOf(assessment, kind, figure.pair);
      if (!roc) return [];
      return { ...roc, isTest: kind === "test", name: `${COMMON[figure.language][kind]}: AUC = ${roc.auc.toFixed(3)}` };
    });
    return {
      caption: words.caption(classNamesOf(figure, fit)[1]) + (fit.dataset.test?.X.rows ? "" : words.noTest),
      description: `ROC. ${curves.map(({ name }) => name).join("; ")}`,
      draw: (width, height) => rocChart(curves, words, width, height),
    };
  },
});
