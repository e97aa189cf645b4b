import type { KernelKind } from "../../../../core/kernels.js";
import type { Advice, MESSAGES, Pairs, Remedy, Shortfall } from "../../../../core/messages.js";
import type { Translation } from "../../../../core/notice.js";
import { grouped, rounded, show } from "../../../../core/wording.js";

const KERNELS: Readonly<Partial<Record<KernelKind, string>>> = {
  linear: "线性核",
  poly: "多项式核",
  rbf: "高斯核",
  sigmoid: "Sigmoid 核",
  precomputed: "预先计算的核",
};

const REMEDIES: Readonly<Record<Remedy, string>> = {
  raiseMaxIter: "提高迭代上限",
  raiseTimeLimit: "延长时限",
  warmStart: "从这个模型继续训练",
  raiseTol: "放宽容差",
  lowerC: "减小 C",
  raiseC: "增大 C",
  finiteC: "改用有限的 C",
  lowerNu: "减小 ν",
  lowerEpsilon: "减小 ε",
  lowerGamma: "减小 γ",
  raiseGamma: "增大 γ",
  lowerDegree: "降低次数",
  changeKernel: "换个核函数",
  standardise: "把特征标准化",
  shrinkValues: "缩小数据的数值",
  balance: "在某类很少时平衡类别权重",
  raiseClassWeight: "提高其他类别的权重",
};

const kernel = (p: { kernel: KernelKind }): string => KERNELS[p.kernel] ?? "这个核函数";
const list = (items: readonly unknown[]): string =>
  items.slice(0, 8).map(show).join("、") + (items.length > 8 ? ` 等 ${grouped(items.length)} 个` : "");
const advice = ({ remedies }: Advice): string =>
  remedies.length === 0 ? "" : `可以试试：${remedies.map((remedy) => REMEDIES[remedy]).join("；")}。`;
const which = ({ pairs, allPairs, firstPair }: Pairs): string =>
  allPairs === 1 ? "" : `（${grouped(allPairs)} 对类别中的 ${grouped(pairs)} 对，例如 ${list(firstPair)}）`;
const shortfall = (p: Shortfall): string => `${which(p)}，KKT 违反量为 ${rounded(p.violation)}，容差为 ${p.tol}`;
const nearlyEvery = (percent: number): string => `几乎每个点（${percent}%）都是支持向量`;

/** Simplified Chinese, model-written. */
export const zhHans: Omit<Translation<typeof MESSAGES>, keyof typeof zhHansWarnings> = {
  tooLarge: (p) => `数据太大：数量达到 ${grouped(p.size)}，上限是 ${grouped(p.limit)}。`,
  malformedPair: (p) => `第 ${p.line} 行有 ${show(p.pair)}，但每一项应写成“索引:值”，索引是非负整数，值是有限的数。`,
  indexTooLarge: (p) => `第 ${p.line} 行有索引 ${p.index}，上限是 ${p.limit}。`,
  repeatedIndex: (p) => `第 ${p.line} 行的索引 ${p.index} 出现了两次。`,
  noTrainingRows: () => "没有数据。训练需要两个类别，每类至少一个点。",
  noTrainingColumns: () => "没有特征。训练至少需要一个特征。",
  oneClass: (p) => `只有 ${show(p.label)} 一个类别。训练至少需要两个类别。`,
  tooManyClasses: (p) => `标签超过 ${grouped(p.limit)} 种，超出了类别数的上限。这一列是编号吗？`,
  looksLikeRegression: (p) =>
    `标签有${p.isMore ? "超过" : ""} ${grouped(p.count)} 种，从 ${show(p.lowest)} 到 ${show(p.highest)}：` +
    "这像是回归问题，而这里做的是分类。请把数值归为少数几类；若每个值确实是一个类别，请把它们写成文本。",
  tooFewWeightedClasses: (p) =>
    `${p.labels.length === 0 ? "没有任何点" : `只有类别 ${list(p.labels)} `}的权重大于 0。至少要留下两个类别。`,
  notSeparable: (p) =>
    `C = ∞ 要求硬间隔，但${kernel(p)}分不开类别 ${list(p.labels)}：点 ${list(p.rows)} 互相冲突。请改用有限的 C。`,
  indefiniteKernel: (p) =>
    `C = ∞ 时没有最优解：${kernel(p)}在这些点上不是半正定的，对偶目标可以无限增大。` +
    `类别 ${list(p.labels)} 仍可能分得开。请改用有限的 C。`,
  kernelOverflow: (p) => `${kernel(p)}在点 ${p.row} 的值太大，无法计算。${advice(p)}`,
  decisionOverflow: (p) => `点 ${p.row} 的决策值太大，无法计算。它与训练数据的尺度相同吗？`,
  tooManyFolds: (p) => `要分 ${grouped(p.folds)} 折，但只有 ${grouped(p.rows)} 个点。`,
  holdOutTooLarge: (p) => `验证集的大小是 ${p.size}，但只有 ${grouped(p.rows)} 个点。`,
  everyCellSkipped: (p) => `每一格的 #SV / N 都超过上限：最小的是 ${rounded(p.least)}。`,
  modelTooLarge: (p) => `模型文件会超过 ${grouped(p.limit)} 字节的上限。请减少点数、特征或类别。`,
  outOfMemory: () => "内存不足。请减少点数。",
  tooLittleMemory: () => "内存不足。请减少点数。",
  engineUnavailable: (p) => `无法在此运行：需要较新的浏览器，且页面须允许 WebAssembly。（${p.reason}）`,
  engineFailed: (p) => `计算意外中止，下一次训练会重新开始。（${p.reason}）`,

  labelLeak: (p) =>
    `只凭 ${show(p.column)} 列就能确定标签。如果它只是标签的另一种写法，或在预测时无法得知，请不要把它当作特征，` +
    "否则各项得分都会虚高。",
};

/** The warnings, and the errors of ν and of LIBSVM files, that a figure never shows. They stand apart so that its bundle leaves them out. */
export const zhHansWarnings = {
  infeasibleNu: (p) => `ν = ${p.nu}，但类别 ${list(p.labels)} 最多允许 ${p.limit}。请减小 ν，或平衡类别权重。`,
  noMargin: (p) => `ν = ${p.nu} 时，类别 ${list(p.labels)} 重叠太多，没有间隔。请增大 ν，或换个核函数。`,
  libsvmScaling: () => "LIBSVM 的模型文件无法保存特征缩放。请保存为 JSON，或不缩放重新训练。",
  libsvmKernel: () => "LIBSVM 没有这个核函数。请保存为 JSON。",
  libsvmLabel: (p) => `LIBSVM 的模型文件只能保存整数标签，不能保存 ${show(p.label)}。请保存为 JSON。`,
  libsvmOffset: () => "这个线性模型离原点太远，LIBSVM 无法准确计算。请保存为 JSON，或先减去各列的偏移量再训练。",

  weightlessClasses: (p) => `类别 ${list(p.labels)} 没有权重，所以不在模型中，也不会被预测。`,
  madeDense: (p) =>
    `使用${kernel(p)}时，缩放把稀疏数据变成了稠密的：${grouped(p.stored)} 个值变为 ${grouped(p.dense)} 个。` +
    "请改用线性核或高斯核，或不缩放。",
  unevenColumns: (p) =>
    `特征的尺度相差很大：${show(p.wide)} 列的范围是 ${rounded(p.wideRange)}，${show(p.narrow)} 列只有 ` +
    `${rounded(p.narrowRange)}，后者几乎不起作用。请试试标准化。`,
  unscaledTargets: (p) => `y 的离散程度约为 ${p.spread}，而默认的 C 和 ε 只适合接近 1 的离散程度。请按比例调整它们。`,
  reachedMaxIter: (p) => `训练达到了 ${grouped(p.maxIter)} 步的迭代上限${shortfall(p)}。${advice(p)}`,
  reachedTimeLimit: (p) => `训练达到了时限${shortfall(p)}。${advice(p)}`,
  roughProbabilities: () => "拟合概率时达到了时限，概率可能不准。请延长时限。",
  stalled: (p) =>
    `训练停滞了${shortfall(p)}：舍入误差已与剩余的改进一样大。${p.isGross ? "不要相信这个模型。" : ""}${advice(p)}`,
  inexact: (p) =>
    `训练达到了容差，但${p.isOutOfReach ? `自由支持向量多达 ${grouped(p.free)} 个，` : "受上限或舍入误差所限，"}` +
    `没有求出精确解${which(p)}。间隔附近的点可能被归错种类。`,
  oneClassPredicted: (p) =>
    `模型把每个点都判为类别 ${show(p.label)}${p.isFlat ? "，而且 w 几乎为 0" : ""}。${advice(p)}`,
  noSupport: (p) => `每个 y 与 ${rounded(p.value)} 的差都在 ε 以内，所以模型就是这个常数。${advice(p)}`,
  flatDecision: (p) => `w 几乎为 0${which(p)}：各点的决策值几乎相同。${advice(p)}`,
  narrowKernel: (p) =>
    `${nearlyEvery(p.percent)}：${show(p.column)} 列的范围是 ${rounded(p.range)}，γ = ${rounded(p.gamma)} 对它太大，` +
    `模型只是把这些点背了下来。${advice(p)}`,
  mostlyBounded: (p) => `${nearlyEvery(p.percent)}，且多数是有界的，模型可能欠拟合。${advice(p)}`,
  mostlyFree: (p) => `${nearlyEvery(p.percent)}，模型可能过拟合，请用未参与训练的数据检验。${advice(p)}`,
  unconverged: (p) => `有些训练没有收敛。${advice(p)}`,
  rareClasses: (p) => `有些类别的点太少，不能分到每一折：${list(p.labels)}。`,
  confinedClasses: (p) => `有些类别只出现在一折中，那一折无法预测它们：${list(p.labels)}。`,
} satisfies Partial<Translation<typeof MESSAGES>>;
