import type { Translations } from "../../../figure/text/language.js";

const en = {
  caption: "The count charges 1 for any mistake; the hinge ξ charges by how far a point falls short of the margin.",
  pocketCaption: "The pocket algorithm only counts: a near miss costs as much as a gross one.",
  tubeCaption:
    "The square charges for every residual, and most for a far one; ξ charges only for what sticks out of the tube.",
  axis: "loss",
  count: (mistakes: string) => `0/1 count: ${mistakes}`,
  hinge: "hinge: ",
  tube: "tube: ",
  description: (axis: string) => `The loss of each point against ${axis}.`,
};

/** The words of the `loss` panel. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    caption: "0/1 計數對每個錯誤都記 1；合頁損失（hinge）ξ 則看這個點離間隔還差多少。",
    pocketCaption: "口袋演算法只數錯誤：差一點和差很多，代價都一樣。",
    tubeCaption: "平方損失對每個殘差都收費，越遠越貴；ξ 只對超出管帶的部分收費。",
    axis: "損失",
    count: (mistakes) => `0/1 計數：${mistakes}`,
    hinge: "合頁：",
    tube: "管帶：",
    description: (axis) => `各點的損失對 ${axis} 的圖。`,
  },
  "zh-Hans": {
    caption: "0/1 计数对每个错误都记 1；合页损失（hinge）ξ 则看这个点离间隔还差多少。",
    pocketCaption: "口袋算法只数错误：差一点和差很多，代价都一样。",
    tubeCaption: "平方损失对每个残差都收费，越远越贵；ξ 只对超出管带的部分收费。",
    axis: "损失",
    count: (mistakes) => `0/1 计数：${mistakes}`,
    hinge: "合页：",
    tube: "管带：",
    description: (axis) => `各点的损失对 ${axis} 的图。`,
  },
};
