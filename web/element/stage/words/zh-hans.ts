import type { en } from "./en.js";

/** The plot's words in Simplified Chinese. They are model-written. */
export const zhHans: typeof en = {
  name: "数据点与边界的图",
  nameOfCurve: "数据点与管带的图",
  steps: (steps, seconds) => `${steps} 步，${seconds} 秒`,
  pairs: (done, all) => `${done} / ${all} 对类别`,

  keys: {
    visit: "方向键或 Page Up、Page Down 切换数据点，Enter 选中。",
    move: "Shift 加方向键移动它。",
    relabel: "L 更改类别。",
    remove: "Delete 删除。",
    add: "A 添加一点。",
  },

  legend: {
    title: "图例",
    rules: { "non-sv": "α = 0，在间隔外或间隔上", free: "0 < α < C，在间隔上", bounded: "α = C，越过间隔或在间隔上" },
    hardRules: { free: "α > 0，在间隔上", bounded: "没有，因为 α 没有上限" },
    mistake: "分类错误",
    boundary: "边界，f = 0",
    margin: "间隔 (margin)，f = ±1",
    slack: "松弛量",
    w: "w 的方向",
    pinnedFit: "已固定",
    leftOut: "已拿掉",
    conflict: "无法分开",
    changed: "这一步改变了 α",
  },

  view: {
    across: "横轴",
    up: "纵轴",
    pair: "显示间隔",
    against: "相对于",
    decision: "决策值 f(x)",
    predicted: "预测值 f(x)",
    row: "行",
    regions: "每个区域是一个类别赢得投票之处。间隔与标记只属于其中一对类别。",
    twoFeatures: (all) => `${all} 个特征中的两个。模型使用全部特征，边界无法画在这里。`,
    chooseDecision: "选 f(x) 为坐标轴即可看到。",
    alongDecision: (all) => `f(x) 由全部 ${all} 个特征算出。沿着它看，边界与间隔都是直线。`,
    alongScore: (all) => `f(x) 由全部 ${all} 个特征算出。它越低，该行越不寻常。`,
    predictedAndActual: (all) => `f(x) 由全部 ${all} 个特征算出。预测准确的点落在对角线上。`,
    oneFeature: "只有一个特征，所以另一轴不是特征。",
    onlyPair: "只显示其中一对类别的点。",
    marksOfPair: "标记只属于其中一对类别。",
    unknown: (name) => `没有“${name}”这个特征。`,
  },

  noBoundary: {
    flat: (value, winner) =>
      `没有边界：w 接近 0 或在此不起作用，整张图上 f(x) ≈ ${value}，每个点都被判为“${winner}”。试试较大的 C 或别的核函数。`,
    flatPair: (winner) => `这一对类别没有边界：w 接近 0，这一票总是投给“${winner}”。`,
    undecided: "没有明确的边界：w 接近 0 或在此不起作用，整张图上 f(x) ≈ 0。",
    tooFine: "边界紧贴着个别的点，小到画不出来。试试较小的 γ。",
    oneSided: (winner) => `图中没有边界：f(x) 不变号，整张图都被判为“${winner}”。`,
    wideTube: "所有的点都在管带内，所以 f(x) 是常数。试试较小的 ε。",
    noRegion: "没有区域可画。试试高斯核函数与别的 γ。",
    failed: (reason) => `无法画出边界。${reason}`,
  },

  card: {
    title: (row, name) => `${row}，类别 ${name}`,
    relabel: "更改类别",
    remove: "删除",
    removed: (row) => `已删除${row}。`,
    drag: "拖动可移动。",
    clickToRemove: "点击后可删除。",
    click: "点击后可更改类别或删除。",
  },

  tasks: {
    classification: { legend: {}, reasons: {} },
    regression: {
      legend: {
        rules: {
          "non-sv": "α = 0，在管带内或边缘上",
          free: "0 < α < C，在管带边缘上",
          bounded: "α = C，在管带外或边缘上",
        },
        boundary: "f(x)",
        margin: "管带 (tube)，f ± ε",
      },
      reasons: {
        idle: "它在管带内，所以 α = 0。移除它不会改变 w。",
        idleWithoutW: "它在管带内，所以 α = 0，对 f 没有贡献。",
        idleOnMargin: "它在管带边缘上，α 却是 0。",
        free: "α 介于 0 与 C 之间，所以它恰好在管带边缘上，没有松弛量。由它可算出 b。",
        boundedOnMargin: "α 已达到 C，它却在管带边缘上。",
        inside: "它在管带外，所以 α 已达到 C。只有超出 ε 的部分 ξ 要付出代价。",
      },
    },
    "one-class": {
      legend: {
        rules: { "non-sv": "α = 0，在区域内或边界上", free: "0 < α < 1，在边界上", bounded: "α = 1，在区域外或边界上" },
        mistake: "离群点",
      },
      reasons: {
        idleWithoutW: "它在区域内，所以 α = 0，对 f 没有贡献。",
        idleOnMargin: "它在边界上，α 却是 0。",
        free: "α 介于 0 与 1 之间，所以它恰好在边界上，不算离群点。",
        boundedOnMargin: "α 已达到 1，它却在边界上。",
        misclassified: "它在区域外：是离群点，α 已达到上限 1。",
      },
    },
  },

  reasons: {
    idle: "它在间隔之外，所以 α = 0。移除它不会改变 w。",
    idleWithoutW: "它在间隔之外，所以 α = 0，对 f 没有贡献。",
    idleOnMargin: "它在间隔上，α 却是 0：不靠它，其他点就把间隔撑在那里。",
    free: "α 介于 0 与 C 之间，所以它恰好在间隔上，没有松弛量。由它可算出 b。",
    freeAndHard: "它在间隔上并撑住间隔。硬间隔不允许违反，α 也没有上限。",
    boundedOnMargin: "α 已达到 C，它却在间隔上：α = C 允许违反，但不一定违反。",
    inside: "它在间隔之内，所以 α 已达到 C。ξ 小于 1，分类仍然正确。",
    misclassified: "它在边界错误的一侧：分类错误，ξ 至少是 1，α 已达到上限 C。",
    unconverged: "求解尚未收敛，这些数值与它的种类还可能改变。",
    approximate: "求解器在达到容差时就停了，所以这些数值和种类只是近似的。",
    otherPair: "它不属于当前显示的这对类别，所以在其中没有 α。",
    conflict: "这个核函数的任何边界，都无法把圈起来的点全部分对。",
    pocketRight: "它在直线正确的一侧，远近不影响。",
    pocketWrong: "它在直线错误的一侧。不论远近，都算一个错误。",
  },
};
