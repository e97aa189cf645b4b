import type { Translations } from "../../../figure/text/language.js";

const en = {
  caption: (top: string) =>
    `Each α lies between 0 and the ceiling ${top}, and the two classes always have the same total.`,
  weighted: "C × weight",
  hardCaption: "With a hard margin nothing caps α, but the two classes still have the same total.",
  axis: (total: string) => `Σα = ${total} in each class`,
  ceiling: (top: string, c: string) => `ceiling ${top} = ${c}`,
  description: (largest: string, capped: string) =>
    `The α of each point. Largest: ${largest}. At the ceiling: ${capped}.`,
};

/** The words of the `multipliers` panel. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    caption: (top) => `每個 α 都介於 0 與上限 ${top} 之間，而且兩類的總和永遠相等。`,
    weighted: "C × 權重",
    hardCaption: "硬間隔的 α 沒有上限，但兩類的總和仍然相等。",
    axis: (total) => `每一類的 Σα = ${total}`,
    ceiling: (top, c) => `上限 ${top} = ${c}`,
    description: (largest, capped) => `各點的 α。最大值：${largest}。達到上限：${capped}。`,
  },
  "zh-Hans": {
    caption: (top) => `每个 α 都介于 0 与上限 ${top} 之间，而且两类的总和永远相等。`,
    weighted: "C × 权重",
    hardCaption: "硬间隔的 α 没有上限，但两类的总和仍然相等。",
    axis: (total) => `每一类的 Σα = ${total}`,
    ceiling: (top, c) => `上限 ${top} = ${c}`,
    description: (largest, capped) => `各点的 α。最大值：${largest}。达到上限：${capped}。`,
  },
};
