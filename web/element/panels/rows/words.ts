import type { Translations } from "../../../figure/text/language.js";

const SYMBOLS = { alpha: "α", slack: "ξ" };

const en = {
  columns: { ...SYMBOLS, row: "Row", class: "Class", category: "Category", suspect: "Suspect" },
  line: "Line",
  predicted: "Predicted",
  previous: "Previous page",
  next: "Next page",
  range: (first: string, last: string, all: string) => `${first}–${last} of ${all}`,
  rank: "Rank",
  notes: {
    classification: "Suspect 1 has the lowest y·f in cross-validation: check its label first.",
    regression: "Suspect 1 has the largest residual in cross-validation: check its y first.",
    "one-class": "Rank 1 has the lowest f, and is the most unusual. The outliers, with f < 0, are shaded.",
  },
  askForRanks: "Sort by Suspect to rank the rows by cross-validation.",
};

/** The words of the table of rows. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    columns: { ...SYMBOLS, row: "列", class: "類別", category: "種類", suspect: "可疑度" },
    line: "行號",
    predicted: "預測",
    previous: "上一頁",
    next: "下一頁",
    range: (first, last, all) => `${first}–${last}，共 ${all} 列`,
    rank: "名次",
    notes: {
      classification: "可疑度第 1 名在交叉驗證中的 y·f 最低：先檢查它的標籤。",
      regression: "可疑度第 1 名在交叉驗證中的殘差最大：先檢查它的 y。",
      "one-class": "第 1 名的 f 最低，最不尋常。f < 0 的離群點加上了底色。",
    },
    askForRanks: "按「可疑度」排序，即以交叉驗證排名。",
  },
  "zh-Hans": {
    columns: { ...SYMBOLS, row: "行", class: "类别", category: "种类", suspect: "可疑度" },
    line: "行号",
    predicted: "预测",
    previous: "上一页",
    next: "下一页",
    range: (first, last, all) => `${first}–${last}，共 ${all} 行`,
    rank: "名次",
    notes: {
      classification: "可疑度第 1 名在交叉验证中的 y·f 最低：先检查它的标签。",
      regression: "可疑度第 1 名在交叉验证中的残差最大：先检查它的 y。",
      "one-class": "第 1 名的 f 最低，最不寻常。f < 0 的离群点加上了底色。",
    },
    askForRanks: "按“可疑度”排序，即以交叉验证排名。",
  },
};
