/** The plot's words in English, which give the other languages their shape. */
export const en = {
  name: "Plot of the points and the boundary",
  nameOfCurve: "Plot of the points and the tube",
  steps: (steps: string, seconds: string): string => `${steps} steps, ${seconds} s`,
  pairs: (done: string, all: string): string => `${done} of ${all} pairs`,

  keys: {
    visit: "Arrows, Page Up/Down: go to a point. Enter: choose.",
    move: "Shift+arrows: move.",
    relabel: "L: relabel.",
    remove: "Del: delete.",
    add: "A: add.",
  },

  legend: {
    title: "Legend",
    rules: {
      "non-sv": "α = 0, outside the margin or on it",
      free: "0 < α < C, on the margin",
      bounded: "α = C, past the margin or on it",
    },
    hardRules: {
      free: "α > 0, on the margin",
      bounded: "none, as α has no ceiling",
    },
    mistake: "misclassified",
    boundary: "boundary, f = 0",
    margin: "margin, f = ±1",
    slack: "slack",
    w: "direction of w",
    pinnedFit: "pinned",
    leftOut: "left out",
    conflict: "cannot be separated",
    changed: "α changed in this step",
  },

  view: {
    across: "Horizontal",
    up: "Vertical",
    pair: "Margin of",
    against: "Against",
    decision: "decision value f(x)",
    predicted: "prediction f(x)",
    row: "row",
    regions: "A region is where a class wins the vote. The margin and the marks are of one pair.",
    twoFeatures: (all: string): string =>
      `Two of ${all} features. The fit uses them all, so its boundary cannot be drawn here.`,
    chooseDecision: "Choose f(x) as an axis to see it.",
    alongDecision: (all: string): string =>
      `f(x) comes from all ${all} features. Along it, the boundary and the margins are straight lines.`,
    alongScore: (all: string): string =>
      `f(x) comes from all ${all} features. The lower it is, the more unusual the row.`,
    predictedAndActual: (all: string): string =>
      `f(x) comes from all ${all} features. An exact prediction lies on the diagonal.`,
    oneFeature: "There is only one feature, so the vertical axis is not a second one.",
    onlyPair: "Only the points of one pair are shown.",
    marksOfPair: "The marks are those of one pair.",
    unknown: (name: string): string => `There is no feature “${name}”.`,
  },

  noBoundary: {
    flat: (value: string, winner: string): string =>
      `No boundary: w is near 0 or has no effect here, so f(x) ≈ ${value} all over the plot and every point is given the class “${winner}”. Try a larger C or another kernel.`,
    flatPair: (winner: string): string =>
      `No boundary for this pair: w is near 0, so its vote always goes to “${winner}”.`,
    undecided: "No clear boundary: w is near 0 or has no effect here, so f(x) ≈ 0 all over the plot.",
    tooFine: "The boundary hugs single points too closely to be drawn. Try a smaller γ.",
    oneSided: (winner: string): string =>
      `No boundary in view: f(x) keeps its sign, so the whole plot is given the class “${winner}”.`,
    wideTube: "The tube holds every point, so f(x) is a constant. Try a smaller ε.",
    noRegion: "There is no region to draw. Try the Gaussian kernel with another γ.",
    failed: (reason: string): string => `The boundary could not be drawn. ${reason}`,
  },

  card: {
    title: (row: string, name: string): string => `${row}, class ${name}`,
    relabel: "Relabel",
    remove: "Delete",
    removed: (row: string): string => `${row} is deleted.`,
    drag: "Drag to move it.",
    clickToRemove: "Click to delete it.",
    click: "Click to relabel or delete it.",
  },

  /** The words that a task has in place of those of `legend` and `reasons`. */
  tasks: {
    classification: { legend: {}, reasons: {} },
    regression: {
      legend: {
        rules: {
          "non-sv": "α = 0, inside the tube or on its edge",
          free: "0 < α < C, on the tube’s edge",
          bounded: "α = C, outside the tube or on its edge",
        },
        boundary: "f(x)",
        margin: "tube, f ± ε",
      },
      reasons: {
        idle: "It is inside the tube, so α = 0. Removing it would not move w.",
        idleWithoutW: "It is inside the tube, so α = 0, and it adds nothing to f.",
        idleOnMargin: "It lies on the tube’s edge, yet α = 0.",
        free: "α is between 0 and C, so it lies exactly on the tube’s edge, with no slack. It tells what b is.",
        boundedOnMargin: "α has reached C, yet it lies on the tube’s edge.",
        inside: "It is outside the tube, so α has reached C. Only ξ, the part beyond ε, has a price.",
      },
    },
    "one-class": {
      legend: {
        rules: {
          "non-sv": "α = 0, inside or on the boundary",
          free: "0 < α < 1, on the boundary",
          bounded: "α = 1, outside or on the boundary",
        },
        mistake: "outlier",
      },
      reasons: {
        idleWithoutW: "It is inside the region, so α = 0, and it adds nothing to f.",
        idleOnMargin: "It lies on the boundary, yet α = 0.",
        free: "α is between 0 and 1, so it lies exactly on the boundary. It is no outlier.",
        boundedOnMargin: "α has reached 1, yet it lies on the boundary.",
        misclassified: "It is outside the region: an outlier, with α at its ceiling 1.",
      },
    },
  },

  reasons: {
    idle: "It is beyond its margin, so α = 0. Removing it would not move w.",
    idleWithoutW: "It is beyond its margin, so α = 0, and it adds nothing to f.",
    idleOnMargin: "It lies on its margin, yet α = 0: the other points hold the margin there without it.",
    free: "α is between 0 and C, so it lies exactly on its margin, with no slack. It tells what b is.",
    freeAndHard: "It lies on its margin and holds it there. A hard margin allows no slack, and α has no ceiling.",
    boundedOnMargin: "α has reached C, yet it lies on its margin: α = C allows slack, but does not force it.",
    inside: "It is inside the margin, so α has reached C. With ξ below 1, it is still classified correctly.",
    misclassified:
      "It is on the wrong side of the boundary: misclassified, with ξ of 1 or more and α at its ceiling C.",
    unconverged: "The solver has not converged, so these numbers and the category may still change.",
    approximate: "The solver stopped at its tolerance, so these numbers and the category are approximate.",
    otherPair: "Its class is not in the pair on show, so it has no α there.",
    conflict: "No boundary of this kernel puts all the ringed points on their own sides.",
    pocketRight: "It is on its own side of the line. How far does not count.",
    pocketWrong: "It is on the wrong side of the line. That counts as one mistake, however near or far.",
  },
};
