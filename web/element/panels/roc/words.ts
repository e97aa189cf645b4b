import type { Translations } from "../../../figure/text/language.js";

const en = {
  caption: (positive: string) => `Each threshold on f for “${positive}” gives one point of a curve. The dot is f = 0. `,
  noTest: "The training curve flatters the model: set test rows aside for an honest one.",
  falsePositives: "false positive rate",
  truePositives: "true positive rate",
};

/** The words of the `roc` panel. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    caption: (positive) => `判為「${positive}」的每個 f 門檻，對應曲線上的一點。圓點是 f = 0。`,
    noTest: "訓練曲線會高估模型：留出測試資料才看得準。",
    falsePositives: "偽陽性率",
    truePositives: "真陽性率",
  },
  "zh-Hans": {
    caption: (positive) => `判为“${positive}”的每个 f 阈值，对应曲线上的一点。圆点是 f = 0。`,
    noTest: "训练曲线会高估模型：留出测试数据才看得准。",
    falsePositives: "假阳性率",
    truePositives: "真阳性率",
  },
};
