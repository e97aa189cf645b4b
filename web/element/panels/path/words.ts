import type { Translations } from "../../../figure/text/language.js";

const en = {
  summary: "Exact fits across C",
  description: (rows: string) => `The category of each of ${rows} rows across C.`,
  width: "Margin width",
  edges: { margin: "the margin", tube: "the tube’s edge" },
  reaches: (row: string, edge: string, category: string) => `${row} reaches ${edge} (${category}). `,
  leaves: (row: string, edge: string, category: string) => `${row} leaves ${edge} (${category}). `,
  crosses: (row: string, edge: string, category: string) => `${row} crosses ${edge} (${category}). `,
  more: (rows: string) => `Other rows that change: ${rows}.`,
  noMore: "There is no further change on the chart.",
  hint: "Each band is a row. Drag the line to set C. Keys: ← → to the next change, ↑ ↓ to the next band.",
  unconverged: "Fits that did not converge are left out.",
};

/** The words of the `path` panel. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    summary: "不同 C 之下的精確解",
    description: (rows) => `不同 C 之下，${rows} 個點各屬於哪一種。`,
    width: "間隔寬度",
    edges: { margin: "間隔邊緣", tube: "管帶邊緣" },
    reaches: (row, edge, category) => `${row}到達${edge}（${category}）。`,
    leaves: (row, edge, category) => `${row}離開${edge}（${category}）。`,
    crosses: (row, edge, category) => `${row}越過${edge}（${category}）。`,
    more: (rows) => `另有 ${rows} 個點改變。`,
    noMore: "圖上沒有更多變化了。",
    hint: "每條橫帶是一個點。拖曳直線可設定 C。按 ← → 到下一個變化，按 ↑ ↓ 到下一條橫帶。",
    unconverged: "未收斂的解沒有畫出。",
  },
  "zh-Hans": {
    summary: "不同 C 之下的精确解",
    description: (rows) => `不同 C 之下，${rows} 个点各属于哪一种。`,
    width: "间隔宽度",
    edges: { margin: "间隔边缘", tube: "管带边缘" },
    reaches: (row, edge, category) => `${row}到达${edge}（${category}）。`,
    leaves: (row, edge, category) => `${row}离开${edge}（${category}）。`,
    crosses: (row, edge, category) => `${row}越过${edge}（${category}）。`,
    more: (rows) => `另有 ${rows} 个点改变。`,
    noMore: "图上没有更多变化了。",
    hint: "每条横带是一个点。拖动竖线可设置 C。按 ← → 到下一个变化，按 ↑ ↓ 到下一条横带。",
    unconverged: "未收敛的解没有画出。",
  },
};
