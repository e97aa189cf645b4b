/** Every word that the page shows, apart from the library's errors and its notes on a file. */
import { count, rounded } from "./numbers.js";

/** The page's text, in English. */
export const STRINGS = {
  title: "softmargin",
  tagline: "A support vector machine that trains in your browser",
  credit: "The marks follow Hsuan-Tien Lin’s Machine Learning Techniques, lecture 4.",

  example: { axes: ["x₁", "x₂"], positive: "+1", negative: "−1", back: "Back to the example" },

  file: {
    open: "Open a table…",
    hint: "or drop one here. It stays on your device.",
    drop: "Drop the table to open it",
    reading: (name: string): string => `Reading ${name}…`,
    failed: (name: string, reason: string): string => `${name}: ${reason} Nothing has changed.`,
    dismiss: "Dismiss",
    oneClass: (label: string): string => `Every row has the same value in “${label}”, and an SVM needs two classes.`,
    oneFeature: "The plot needs two feature columns beside the label, and only one could be used.",
    tooLong: (rows: number, most: number): string =>
      `It has ${count(rows)} rows, and the page draws at most ${count(most)}.`,
  },

  table: {
    title: "Your table",
    label: "Label column",
    positive: "Positive class",
    negative: "Against",
    rest: "the rest",
    axes: ["Horizontal", "Vertical"],
    sparseFeature: (index: string): string => `feature ${index}`,
    rows: (used: number, all: number): string =>
      used === all ? `${count(all)} rows, not scaled.` : `${count(used)} of ${count(all)} rows, not scaled.`,
    twoOf: (features: number): string => `Trained on these two of its ${count(features)} features only.`,
    guessed: "The label column is a guess: please check it.",
    shortened: (most: number): string => `Each list shows its first ${count(most)} entries.`,
    notes: (notes: number): string => `How it was read (${count(notes)})`,
  },

  kernel: {
    title: "Kernel",
    names: { linear: "Linear", poly: "Polynomial", rbf: "Gaussian", sigmoid: "Sigmoid" },
  },

  parameters: {
    C: { name: "C", hint: "the price of a violation" },
    gamma: { name: "γ", hint: "gamma" },
    degree: { name: "Degree", hint: "" },
    coef0: { name: "Constant", hint: "coef0" },
    slider: (name: string): string => `${name} slider`,
    rules: {
      positive: "Type a number above 0, such as 0.5 or 1e3.",
      degree: (most: number): string => `Type a whole number from 1 to ${most}.`,
      finite: "Type a number, such as 1 or -0.5.",
    },
  },

  add: { title: "A click adds", undo: "Undo", undoInFull: "Undo the last added point" },

  plot: {
    name: "Plot of the points and the boundary",
    keys: "Arrow keys move the cursor, and Enter adds a point there. With Shift, it is of the other class.",
    flat: (value: string, winner: string): string =>
      `No boundary: w is near 0 or has no effect here, so f(x) ≈ ${value} all over the plot and every point is given the class “${winner}”. Try a larger C or another kernel.`,
    undecided: "No clear boundary: w is near 0 or has no effect here, so f(x) ≈ 0 all over the plot.",
    tooFine: "The boundary hugs single points too closely to be drawn. Try a smaller γ.",
    oneSided: (winner: string): string =>
      `No boundary in view: f(x) keeps its sign, so the whole plot is given the class “${winner}”.`,
    failed: (reason: string): string => `The boundary could not be drawn. ${reason}`,
  },

  legend: {
    title: "Legend",
    "non-sv": { name: "Non-SV", rule: "α = 0, outside the margin or on it" },
    free: { name: "Free SV", rule: "0 < α < C, on the margin" },
    bounded: { name: "Bounded SV", rule: "α = C, past the margin or on it" },
    boundary: "boundary, f = 0",
    margin: "margin, f = ±1",
  },

  fit: {
    title: "Fit",
    training: "Training…",
    progress: (steps: number, seconds: number): string => `${count(steps)} steps, ${seconds.toFixed(0)} s`,
    converged: (steps: number): string => `Converged in ${count(steps)} ${steps === 1 ? "step" : "steps"}`,
    unconverged: "Not converged: this is not the final answer",
    failed: "No fit",
    overflow: "The kernel’s values are too large to compute with. Try a smaller γ or degree, or data in larger units.",
    resume: "Keep training",
    errors: "Training errors",
    supportVectors: "Support vectors",
    share: (part: number, all: number): string => `${count(part)} of ${count(all)}`,
    normW: "‖w‖",
    noW: "none with this kernel",
    bias: "Bias b",
    biasInterval: (low: string, high: string): string => `any from ${low} to ${high}`,
  },

  advice: {
    limit: "The solver stopped short of the optimum. A smaller C converges sooner.",
    stalled: "Rounding errors keep the solver from the optimum. Try a smaller C or degree.",
    mostlyBounded:
      "Most points are support vectors, many of them bounded, so the fit may be too stiff. Try a larger C, or another γ or kernel.",
    mostlyFree:
      "Most points are support vectors, so the fit may only remember them. Try a smaller γ or a simpler kernel.",
    uneven: (wide: string, narrow: string, ratio: number): string =>
      `“${wide}” spans ${rounded(ratio, 2)} times as much as “${narrow}”, which therefore hardly counts. The page never scales: bring them to like units in the file.`,
  },
} as const;
