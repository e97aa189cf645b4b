import type { Translations } from "../../../figure/text/language.js";

const en = {
  training: "Training",
  test: "Test",
  noFit: "There is no fit to show.",
  pocket: "This needs an SVM: the pocket algorithm has no α.",
  unconverged: "not converged",
  pair: (negative: string, positive: string) => `${positive} against ${negative}. `,
  ofPair: (symbols: string, negative: string, positive: string) =>
    `${symbols} are those of ${positive} against ${negative}.`,
  noCeiling: "hard margin: no ceiling",
  farCeiling: (c: string) => `↑ C = ${c} is far above`,
};

/** What several panels say of the pair on show. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    training: "訓練",
    test: "測試",
    noFit: "沒有可顯示的模型。",
    pocket: "這裡需要 SVM：口袋演算法沒有 α。",
    unconverged: "尚未收斂",
    pair: (negative, positive) => `${positive} 對 ${negative}。`,
    ofPair: (symbols, negative, positive) => `${symbols} 屬於 ${positive} 對 ${negative}。`,
    noCeiling: "硬間隔：沒有上限",
    farCeiling: (c) => `↑ C = ${c} 遠在上方`,
  },
  "zh-Hans": {
    training: "训练",
    test: "测试",
    noFit: "没有可显示的模型。",
    pocket: "这里需要 SVM：口袋算法没有 α。",
    unconverged: "尚未收敛",
    pair: (negative, positive) => `${positive} 对 ${negative}。`,
    ofPair: (symbols, negative, positive) => `${symbols} 属于 ${positive} 对 ${negative}。`,
    noCeiling: "硬间隔：没有上限",
    farCeiling: (c) => `↑ C = ${c} 远在上方`,
  },
};
