import type { en } from "./en.js";

/** The plot's words in Traditional Chinese. They are model-written. */
export const zhHant: typeof en = {
  name: "資料點與邊界的圖",
  nameOfCurve: "資料點與管帶的圖",
  steps: (steps, seconds) => `${steps} 步，${seconds} 秒`,
  pairs: (done, all) => `${done} / ${all} 對類別`,

  keys: {
    visit: "方向鍵或 Page Up、Page Down 切換資料點，Enter 選取。",
    move: "Shift 加方向鍵移動它。",
    relabel: "L 更改類別。",
    remove: "Delete 刪除。",
    add: "A 新增一點。",
  },

  legend: {
    title: "圖例",
    rules: { "non-sv": "α = 0，在間隔外或間隔上", free: "0 < α < C，在間隔上", bounded: "α = C，越過間隔或在間隔上" },
    hardRules: { free: "α > 0，在間隔上", bounded: "沒有，因為 α 沒有上限" },
    mistake: "分類錯誤",
    boundary: "邊界，f = 0",
    margin: "間隔 (margin)，f = ±1",
    slack: "鬆弛量",
    w: "w 的方向",
    pinnedFit: "已釘住",
    leftOut: "已拿掉",
    conflict: "無法分開",
    changed: "這一步改變了 α",
  },

  view: {
    across: "橫軸",
    up: "縱軸",
    pair: "顯示間隔",
    against: "相對於",
    decision: "決策值 f(x)",
    predicted: "預測值 f(x)",
    row: "列",
    regions: "每個區域是一個類別贏得投票之處。間隔與標記只屬於其中一對類別。",
    twoFeatures: (all) => `${all} 個特徵中的兩個。模型使用全部特徵，邊界無法畫在這裡。`,
    chooseDecision: "選 f(x) 為座標軸即可看到。",
    alongDecision: (all) => `f(x) 由全部 ${all} 個特徵算出。沿著它看，邊界與間隔都是直線。`,
    alongScore: (all) => `f(x) 由全部 ${all} 個特徵算出。它越低，該列越不尋常。`,
    predictedAndActual: (all) => `f(x) 由全部 ${all} 個特徵算出。預測準確的點落在對角線上。`,
    oneFeature: "只有一個特徵，所以另一軸不是特徵。",
    onlyPair: "只顯示其中一對類別的點。",
    marksOfPair: "標記只屬於其中一對類別。",
    unknown: (name) => `沒有「${name}」這個特徵。`,
  },

  noBoundary: {
    flat: (value, winner) =>
      `沒有邊界：w 接近 0 或在此不起作用，整張圖上 f(x) ≈ ${value}，每個點都被判為「${winner}」。試試較大的 C 或別的核函數。`,
    flatPair: (winner) => `這一對類別沒有邊界：w 接近 0，這一票總是投給「${winner}」。`,
    undecided: "沒有明確的邊界：w 接近 0 或在此不起作用，整張圖上 f(x) ≈ 0。",
    tooFine: "邊界緊貼著個別的點，小到畫不出來。試試較小的 γ。",
    oneSided: (winner) => `圖中沒有邊界：f(x) 不變號，整張圖都被判為「${winner}」。`,
    wideTube: "所有的點都在管帶內，所以 f(x) 是常數。試試較小的 ε。",
    noRegion: "沒有區域可畫。試試高斯核函數與別的 γ。",
    failed: (reason) => `無法畫出邊界。${reason}`,
  },

  card: {
    title: (row, name) => `${row}，類別 ${name}`,
    relabel: "更改類別",
    remove: "刪除",
    removed: (row) => `已刪除${row}。`,
    drag: "拖曳可移動。",
    clickToRemove: "點選後可刪除。",
    click: "點選後可更改類別或刪除。",
  },

  tasks: {
    classification: { legend: {}, reasons: {} },
    regression: {
      legend: {
        rules: {
          "non-sv": "α = 0，在管帶內或邊緣上",
          free: "0 < α < C，在管帶邊緣上",
          bounded: "α = C，在管帶外或邊緣上",
        },
        boundary: "f(x)",
        margin: "管帶 (tube)，f ± ε",
      },
      reasons: {
        idle: "它在管帶內，所以 α = 0。移除它不會改變 w。",
        idleWithoutW: "它在管帶內，所以 α = 0，對 f 沒有貢獻。",
        idleOnMargin: "它在管帶邊緣上，α 卻是 0。",
        free: "α 介於 0 與 C 之間，所以它恰好在管帶邊緣上，沒有鬆弛量。由它可算出 b。",
        boundedOnMargin: "α 已達到 C，它卻在管帶邊緣上。",
        inside: "它在管帶外，所以 α 已達到 C。只有超出 ε 的部分 ξ 要付出代價。",
      },
    },
    "one-class": {
      legend: {
        rules: { "non-sv": "α = 0，在區域內或邊界上", free: "0 < α < 1，在邊界上", bounded: "α = 1，在區域外或邊界上" },
        mistake: "離群點",
      },
      reasons: {
        idleWithoutW: "它在區域內，所以 α = 0，對 f 沒有貢獻。",
        idleOnMargin: "它在邊界上，α 卻是 0。",
        free: "α 介於 0 與 1 之間，所以它恰好在邊界上，不算離群點。",
        boundedOnMargin: "α 已達到 1，它卻在邊界上。",
        misclassified: "它在區域外：是離群點，α 已達到上限 1。",
      },
    },
  },

  reasons: {
    idle: "它在間隔之外，所以 α = 0。移除它不會改變 w。",
    idleWithoutW: "它在間隔之外，所以 α = 0，對 f 沒有貢獻。",
    idleOnMargin: "它在間隔上，α 卻是 0：不靠它，其他點就把間隔撐在那裡。",
    free: "α 介於 0 與 C 之間，所以它恰好在間隔上，沒有鬆弛量。由它可算出 b。",
    freeAndHard: "它在間隔上並撐住間隔。硬間隔不容許違反，α 也沒有上限。",
    boundedOnMargin: "α 已達到 C，它卻在間隔上：α = C 容許違反，但不一定違反。",
    inside: "它在間隔之內，所以 α 已達到 C。ξ 小於 1，分類仍然正確。",
    misclassified: "它在邊界錯誤的一側：分類錯誤，ξ 至少是 1，α 已達到上限 C。",
    unconverged: "求解尚未收斂，這些數值與它的種類還可能改變。",
    approximate: "求解器在達到容許誤差時就停了，所以這些數值和種類只是近似的。",
    otherPair: "它不屬於目前顯示的這對類別，所以在其中沒有 α。",
    conflict: "這個核函數的任何邊界，都無法把圈起來的點全部分對。",
    pocketRight: "它在直線正確的一側，遠近不影響。",
    pocketWrong: "它在直線錯誤的一側。不論遠近，都算一個錯誤。",
  },
};
