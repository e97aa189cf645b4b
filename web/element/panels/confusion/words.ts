import type { Translations } from "../../../figure/text/language.js";

const en = {
  wrong: (kind: string, wrong: string, all: string, share: string) => `${kind}: ${wrong} of ${all} wrong (${share})`,
  axes: "true ↓\npredicted →",
  other: "other classes",
  tooMany: (most: number) => `The matrix is shown for at most ${most} classes.`,
};

/** The words of the confusion matrix. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    wrong: (kind, wrong, all, share) => `${kind}：${all} 筆中錯 ${wrong} 筆（${share}）`,
    axes: "實際 ↓\n預測 →",
    other: "其他類別",
    tooMany: (most) => `最多顯示 ${most} 個類別的混淆矩陣。`,
  },
  "zh-Hans": {
    wrong: (kind, wrong, all, share) => `${kind}：${all} 行中错 ${wrong} 行（${share}）`,
    axes: "实际 ↓\n预测 →",
    other: "其他类别",
    tooMany: (most) => `最多显示 ${most} 个类别的混淆矩阵。`,
  },
};
