import type { Translations } from "../../../figure/text/language.js";

const en = {
  caption: "At the optimum every point lies on this one curve, and the arm that it is on is its category.",
  weighted: " Each class has its own ceiling.",
  description: (axis: string, top: string, non: string, free: string, bounded: string) =>
    `α against ${axis}. Non-SVs, with α = 0: ${non}. Free SVs, with α between 0 and ${top}: ${free}. Bounded SVs, with α = ${top}: ${bounded}.`,
};

/** The words of the `alpha` panel. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    caption: "在最佳解，每個點都落在這條曲線上；落在哪一段，就是哪一種點。",
    weighted: "每一類各有自己的上限。",
    description: (axis, top, non, free, bounded) =>
      `α 對 ${axis} 的圖。非支撐向量（α = 0）：${non}。自由支撐向量（α 介於 0 與 ${top}）：${free}。受限支撐向量（α = ${top}）：${bounded}。`,
  },
  "zh-Hans": {
    caption: "在最优解，每个点都落在这条曲线上；落在哪一段，就是哪一种点。",
    weighted: "每一类各有自己的上限。",
    description: (axis, top, non, free, bounded) =>
      `α 对 ${axis} 的图。非支持向量（α = 0）：${non}。自由支持向量（α 介于 0 与 ${top}）：${free}。有界支持向量（α = ${top}）：${bounded}。`,
  },
};
