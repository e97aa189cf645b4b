import type { KernelKind } from "../../../../core/kernels.js";
import type { Advice, MESSAGES, Pairs, Remedy, Shortfall } from "../../../../core/messages.js";
import type { Translation } from "../../../../core/notice.js";
import { grouped, rounded, show } from "../../../../core/wording.js";

const KERNELS: Readonly<Partial<Record<KernelKind, string>>> = {
  linear: "線性核",
  poly: "多項式核",
  rbf: "高斯核",
  sigmoid: "Sigmoid 核",
  precomputed: "預先計算的核",
};

const REMEDIES: Readonly<Record<Remedy, string>> = {
  raiseMaxIter: "提高迭代上限",
  raiseTimeLimit: "延長時限",
  warmStart: "從這個模型繼續訓練",
  raiseTol: "放寬容許誤差",
  lowerC: "調小 C",
  raiseC: "調大 C",
  finiteC: "改用有限的 C",
  lowerNu: "調小 ν",
  lowerEpsilon: "調小 ε",
  lowerGamma: "調小 γ",
  raiseGamma: "調大 γ",
  lowerDegree: "降低次數",
  changeKernel: "換個核函數",
  standardise: "把特徵標準化",
  shrinkValues: "縮小資料的數值",
  balance: "在某類很少時平衡類別權重",
  raiseClassWeight: "提高其他類別的權重",
};

const kernel = (p: { kernel: KernelKind }): string => KERNELS[p.kernel] ?? "這個核函數";
const list = (items: readonly unknown[]): string =>
  items.slice(0, 8).map(show).join("、") + (items.length > 8 ? ` 等 ${grouped(items.length)} 個` : "");
const advice = ({ remedies }: Advice): string =>
  remedies.length === 0 ? "" : `可以試試：${remedies.map((remedy) => REMEDIES[remedy]).join("；")}。`;
const which = ({ pairs, allPairs, firstPair }: Pairs): string =>
  allPairs === 1 ? "" : `（${grouped(allPairs)} 對類別中的 ${grouped(pairs)} 對，例如 ${list(firstPair)}）`;
const shortfall = (p: Shortfall): string => `${which(p)}，KKT 違反量為 ${rounded(p.violation)}，容許誤差為 ${p.tol}`;
const nearlyEvery = (percent: number): string => `幾乎每個點（${percent}%）都是支撐向量`;

/** Traditional Chinese, model-written. */
export const zhHant: Omit<Translation<typeof MESSAGES>, keyof typeof zhHantWarnings> = {
  tooLarge: (p) => `資料太大：數量達到 ${grouped(p.size)}，上限是 ${grouped(p.limit)}。`,
  malformedPair: (p) => `第 ${p.line} 行有 ${show(p.pair)}，但每一項應寫成「索引:值」，索引是非負整數，值是有限的數。`,
  indexTooLarge: (p) => `第 ${p.line} 行有索引 ${p.index}，上限是 ${p.limit}。`,
  repeatedIndex: (p) => `第 ${p.line} 行的索引 ${p.index} 出現了兩次。`,
  noTrainingRows: () => "沒有資料。訓練需要兩個類別，每類至少一個點。",
  noTrainingColumns: () => "沒有特徵。訓練至少需要一個特徵。",
  oneClass: (p) => `只有 ${show(p.label)} 一個類別。訓練至少需要兩個類別。`,
  tooManyClasses: (p) => `標籤超過 ${grouped(p.limit)} 種，超出了類別數的上限。這一欄是編號嗎？`,
  looksLikeRegression: (p) =>
    `標籤有${p.isMore ? "超過" : ""} ${grouped(p.count)} 種，從 ${show(p.lowest)} 到 ${show(p.highest)}：` +
    "這像是迴歸問題，而這裡做的是分類。請把數值歸為少數幾類；若每個值確實是一個類別，請把它們寫成文字。",
  tooFewWeightedClasses: (p) =>
    `${p.labels.length === 0 ? "沒有任何點" : `只有類別 ${list(p.labels)} `}的權重大於 0。至少要留下兩個類別。`,
  notSeparable: (p) =>
    `C = ∞ 要求硬間隔，但${kernel(p)}分不開類別 ${list(p.labels)}：點 ${list(p.rows)} 互相衝突。請改用有限的 C。`,
  indefiniteKernel: (p) =>
    `C = ∞ 時沒有最佳解：${kernel(p)}在這些點上不是半正定的，對偶目標可以無限增大。` +
    `類別 ${list(p.labels)} 仍可能分得開。請改用有限的 C。`,
  kernelOverflow: (p) => `${kernel(p)}在點 ${p.row} 的值太大，無法計算。${advice(p)}`,
  decisionOverflow: (p) => `點 ${p.row} 的決策值太大，無法計算。它與訓練資料的尺度相同嗎？`,
  tooManyFolds: (p) => `要分 ${grouped(p.folds)} 折，但只有 ${grouped(p.rows)} 個點。`,
  holdOutTooLarge: (p) => `驗證集的大小是 ${p.size}，但只有 ${grouped(p.rows)} 個點。`,
  everyCellSkipped: (p) => `每一格的 #SV / N 都超過上限：最小的是 ${rounded(p.least)}。`,
  modelTooLarge: (p) => `模型檔會超過 ${grouped(p.limit)} 位元組的上限。請減少點數、特徵或類別。`,
  outOfMemory: () => "記憶體不足。請減少點數。",
  tooLittleMemory: () => "記憶體不足。請減少點數。",
  engineUnavailable: (p) => `無法在此執行：需要較新的瀏覽器，且頁面須允許 WebAssembly。（${p.reason}）`,
  engineFailed: (p) => `計算意外中止，下一次訓練會重新開始。（${p.reason}）`,

  labelLeak: (p) =>
    `只憑 ${show(p.column)} 欄就能確定標籤。如果它只是標籤的另一種寫法，或在預測時無法得知，請不要把它當作特徵，` +
    "否則各項分數都會虛高。",
};

/** The warnings, and the errors of ν and of LIBSVM files, that a figure never shows. They stand apart so that its bundle leaves them out. */
export const zhHantWarnings = {
  infeasibleNu: (p) => `ν = ${p.nu}，但類別 ${list(p.labels)} 最多允許 ${p.limit}。請調小 ν，或平衡類別權重。`,
  noMargin: (p) => `ν = ${p.nu} 時，類別 ${list(p.labels)} 重疊太多，沒有間隔。請調大 ν，或換個核函數。`,
  libsvmScaling: () => "LIBSVM 的模型檔無法儲存特徵縮放。請存成 JSON，或不縮放重新訓練。",
  libsvmKernel: () => "LIBSVM 沒有這個核函數。請存成 JSON。",
  libsvmLabel: (p) => `LIBSVM 的模型檔只能儲存整數標籤，不能儲存 ${show(p.label)}。請存成 JSON。`,
  libsvmOffset: () => "這個線性模型離原點太遠，LIBSVM 無法準確計算。請存成 JSON，或先減去各欄的偏移量再訓練。",

  weightlessClasses: (p) => `類別 ${list(p.labels)} 沒有權重，所以不在模型中，也不會被預測。`,
  madeDense: (p) =>
    `使用${kernel(p)}時，縮放把稀疏資料變成了稠密的：${grouped(p.stored)} 個值變成 ${grouped(p.dense)} 個。` +
    "請改用線性核或高斯核，或不縮放。",
  unevenColumns: (p) =>
    `特徵的尺度相差很大：${show(p.wide)} 欄的範圍是 ${rounded(p.wideRange)}，${show(p.narrow)} 欄只有 ` +
    `${rounded(p.narrowRange)}，後者幾乎不起作用。請試試標準化。`,
  unscaledTargets: (p) => `y 的離散程度約為 ${p.spread}，而預設的 C 和 ε 只適合接近 1 的離散程度。請按比例調整它們。`,
  reachedMaxIter: (p) => `訓練達到了 ${grouped(p.maxIter)} 步的迭代上限${shortfall(p)}。${advice(p)}`,
  reachedTimeLimit: (p) => `訓練達到了時限${shortfall(p)}。${advice(p)}`,
  roughProbabilities: () => "擬合機率時達到了時限，機率可能不準。請延長時限。",
  stalled: (p) =>
    `訓練停滯了${shortfall(p)}：捨入誤差已與剩餘的改進一樣大。${p.isGross ? "不要相信這個模型。" : ""}${advice(p)}`,
  inexact: (p) =>
    `訓練達到了容許誤差，但${p.isOutOfReach ? `自由支撐向量多達 ${grouped(p.free)} 個，` : "受上限或捨入誤差所限，"}` +
    `沒有求出精確解${which(p)}。間隔附近的點可能被歸錯種類。`,
  oneClassPredicted: (p) =>
    `模型把每個點都判為類別 ${show(p.label)}${p.isFlat ? "，而且 w 幾乎為 0" : ""}。${advice(p)}`,
  noSupport: (p) => `每個 y 與 ${rounded(p.value)} 的差都在 ε 以內，所以模型就是這個常數。${advice(p)}`,
  flatDecision: (p) => `w 幾乎為 0${which(p)}：各點的決策值幾乎相同。${advice(p)}`,
  narrowKernel: (p) =>
    `${nearlyEvery(p.percent)}：${show(p.column)} 欄的範圍是 ${rounded(p.range)}，γ = ${rounded(p.gamma)} 對它太大，` +
    `模型只是把這些點背下來。${advice(p)}`,
  mostlyBounded: (p) => `${nearlyEvery(p.percent)}，且多數是受限的，模型可能欠擬合。${advice(p)}`,
  mostlyFree: (p) => `${nearlyEvery(p.percent)}，模型可能過度擬合，請用未參與訓練的資料檢驗。${advice(p)}`,
  unconverged: (p) => `有些訓練沒有收斂。${advice(p)}`,
  rareClasses: (p) => `有些類別的點太少，不能分到每一折：${list(p.labels)}。`,
  confinedClasses: (p) => `有些類別只出現在一折中，那一折無法預測它們：${list(p.labels)}。`,
} satisfies Partial<Translation<typeof MESSAGES>>;
