import type { Translations } from "../../../figure/text/language.js";

const en = {
  caption: "The residuals of the training rows, around the tube. A bend or a fan is something that the fit has missed.",
  description: (least: string, most: string, outside: string) =>
    `y − f against f, from ${least} to ${most}. Outside the tube: ${outside}.`,
};

/** The words of the `residuals` panel. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    caption: "訓練資料的殘差，以及管帶。若呈彎曲或扇形，表示模型漏掉了某些規律。",
    description: (least, most, outside) => `y − f 對 f 的圖，從 ${least} 到 ${most}。管帶外：${outside}。`,
  },
  "zh-Hans": {
    caption: "训练数据的残差，以及管带。若呈弯曲或扇形，表示模型漏掉了某些规律。",
    description: (least, most, outside) => `y − f 对 f 的图，从 ${least} 到 ${most}。管带外：${outside}。`,
  },
};
