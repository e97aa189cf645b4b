import type { Translations } from "../../../figure/text/language.js";
import type { Measure } from "../../../figure/analysis/grid/scores.js";

/** What each measure is called, and the cell that wins by it. */
export type MeasureNames = Record<"measures" | "least", Record<Measure, string>>;

const en = {
  measure: "Measure",
  error: " error",
  names: (error: string): MeasureNames => ({
    measures: { cv: `CV${error}`, sv: "#SV / N", train: `Training${error}`, test: `Test${error}` },
    least: { cv: `Least CV${error}`, sv: "Least #SV / N", train: `Least training${error}`, test: `Least test${error}` },
  }),
  notes: {
    cv: "Cross-validation scores each cell on rows that it was not trained on.",
    sv: "#SV / N only bounds the leave-one-out error: a safety check, not a way to choose.",
    train: "Training error favours the most contorted fit, so it cannot choose.",
    test: "For comparison only: test rows that choose a model no longer test it.",
  },
  noTest: "There are no test rows, so this is the CV error.",
  conclusion: (least: string, isWhole: boolean, choice: string, value: string) =>
    `${least}${isWhole ? "" : " so far"}: ${value}, at ${choice}`,
  howTo: "Choose a cell to load it. The stronger its colour, the lower its number.",
  states: { pending: "not computed", failed: "no fit", unconverged: "not converged" },
  byFolds: (folds: number) => `${folds}-fold cross-validation`,
  byHoldOuts: (count: number, size: string) => `${count} random hold-outs of ${size}`,
  rows: (rows: string) => `${rows} rows`,
  wins: "Wins",
  winsOf: (name: string) => `Hold-outs won by each ${name}`,
  ties: "A tie goes to the smaller C, then to the smaller γ.",
  table: "Table of the cells",
  options: "Grid options",
  valuesOf: (name: string) => `Values of ${name}`,
  validation: "Validation",
  kinds: { folds: "Folds", holdOuts: "Random hold-outs" },
  folds: "Number of folds",
  holdOuts: "Number of hold-outs",
  holdOutSize: "Rows in each (or a fraction)",
};

/** The words of the grid. */
export const WORDS: Translations<typeof en> = {
  en,
  "zh-Hant": {
    measure: "指標",
    error: "錯誤率",
    names: (error) => ({
      measures: { cv: `交叉驗證${error}`, sv: "#SV / N", train: `訓練${error}`, test: `測試${error}` },
      least: { cv: `交叉驗證${error}最低`, sv: "#SV / N 最低", train: `訓練${error}最低`, test: `測試${error}最低` },
    }),
    notes: {
      cv: "交叉驗證（cross-validation）用未參與訓練的資料為每一格評分。",
      sv: "#SV / N 只是留一法錯誤率的上界：適合當安全檢查，不適合用來挑選。",
      train: "訓練資料上的成績偏好最曲折的模型，不能用來挑選。",
      test: "僅供比較：測試資料一旦用來挑選模型，就不能再用來測試它。",
    },
    noTest: "沒有測試資料，因此顯示交叉驗證的結果。",
    conclusion: (least, isWhole, choice, value) => `${least}${isWhole ? "" : "（目前為止）"}：${value}，位於 ${choice}`,
    howTo: "點選一格即可載入。顏色越濃，數值越低。",
    states: { pending: "尚未計算", failed: "無解", unconverged: "未收斂" },
    byFolds: (folds) => `${folds} 折交叉驗證`,
    byHoldOuts: (count, size) => `隨機保留驗證 ${count} 次，每次 ${size}`,
    rows: (rows) => `${rows} 筆`,
    wins: "勝出次數",
    winsOf: (name) => `各 ${name} 的勝出次數`,
    ties: "平手時由較小的 C 勝出，其次是較小的 γ。",
    table: "各格數值表",
    options: "網格選項",
    valuesOf: (name) => `${name} 的值`,
    validation: "驗證方式",
    kinds: { folds: "k 折交叉驗證", holdOuts: "隨機保留（hold-out）" },
    folds: "折數",
    holdOuts: "保留次數",
    holdOutSize: "每次保留筆數（或比例）",
  },
  "zh-Hans": {
    measure: "指标",
    error: "错误率",
    names: (error) => ({
      measures: { cv: `交叉验证${error}`, sv: "#SV / N", train: `训练${error}`, test: `测试${error}` },
      least: { cv: `交叉验证${error}最低`, sv: "#SV / N 最低", train: `训练${error}最低`, test: `测试${error}最低` },
    }),
    notes: {
      cv: "交叉验证（cross-validation）用未参与训练的数据为每一格评分。",
      sv: "#SV / N 只是留一法错误率的上界：适合作安全检查，不适合用来挑选。",
      train: "训练数据上的成绩偏好最曲折的模型，不能用来挑选。",
      test: "仅供比较：测试数据一旦用来挑选模型，就不能再用来测试它。",
    },
    noTest: "没有测试数据，因此显示交叉验证的结果。",
    conclusion: (least, isWhole, choice, value) => `${least}${isWhole ? "" : "（目前为止）"}：${value}，位于 ${choice}`,
    howTo: "点击一格即可加载。颜色越浓，数值越低。",
    states: { pending: "尚未计算", failed: "无解", unconverged: "未收敛" },
    byFolds: (folds) => `${folds} 折交叉验证`,
    byHoldOuts: (count, size) => `随机留出验证 ${count} 次，每次 ${size}`,
    rows: (rows) => `${rows} 行`,
    wins: "胜出次数",
    winsOf: (name) => `各 ${name} 的胜出次数`,
    ties: "平局时由较小的 C 胜出，其次是较小的 γ。",
    table: "各格数值表",
    options: "网格选项",
    valuesOf: (name) => `${name} 的值`,
    validation: "验证方式",
    kinds: { folds: "k 折交叉验证", holdOuts: "随机留出（hold-out）" },
    folds: "折数",
    holdOuts: "留出次数",
    holdOutSize: "每次留出行数（或比例）",
  },
};
