/** The figures of the lesson, which all its languages share. They are nothing but attributes of `<svm-figure>`. */
import type { Attributes } from "../../figure/settings/attributes.js";

/** One numbered figure of the text. */
export interface LessonFigure {
  readonly attributes: Attributes;
  /** Plots that stand side by side and share their points, each with what it changes. */
  readonly sides?: Readonly<Record<string, Attributes>>;
  /** What the links in its caption change. */
  readonly states?: Readonly<Record<string, Attributes>>;
  /** The state that gets a picture of its own where nothing moves: on paper, and without JavaScript. */
  readonly still?: string;
}

const PLAIN = { controls: "none", legend: "short" };
/** Row 0 of the set `outlier` is its wrong label. */
const ONE_WRONG_LABEL = { ...PLAIN, dataset: "outlier", seed: "382", kernel: "rbf", gamma: "1", highlight: "0" };
const CLOUDS = { ...PLAIN, dataset: "overlapping", kernel: "linear", c: "1" };
const FEW_CLOUDS = { ...CLOUDS, size: "24", noise: "0.4", seed: "190" };
const MOONS = { ...PLAIN, dataset: "moons", kernel: "rbf", c: "1", gamma: "1" };
const BLURRED_MOONS = { ...MOONS, size: "50", noise: "0.5", seed: "45" };
const TUBE = { ...PLAIN, task: "regression", c: "1" };

/**
 * The first two points need w = (1, 0), and so α = ½ each. The third is on the margin too, but any α of its own would
 * tilt w.
 */
const CORNERS = [
  "x₁,x₂,y",
  "-1,0,-1",
  "1,0,1",
  "1,1.25,1",
  "2,-1,1",
  "2.5,0.5,1",
  "-2,1,-1",
  "-2.5,-0.25,-1",
  "-1.75,-1,-1",
];

/** The figures by the names that the texts use. tests/lesson checks what the texts say of each. */
export const LESSON_FIGURES: Readonly<Record<string, LessonFigure>> = {
  noise: { attributes: ONE_WRONG_LABEL, sides: { hard: { c: "Infinity" }, soft: { c: "1" } } },
  pocket: {
    attributes: { ...CLOUDS, dataset: "outlier", size: "24", noise: "0.5", seed: "58", highlight: "0" },
    sides: { pocket: { mode: "pocket" }, svm: { mode: "svm" } },
  },
  loss: { attributes: { ...FEW_CLOUDS, panels: "loss", highlight: "10" } },
  slack: { attributes: { ...FEW_CLOUDS, point: "7", highlight: "7" } },
  trade: {
    attributes: {
      ...CLOUDS,
      size: "20",
      noise: "0.45",
      seed: "1375",
      c: "0.1",
      highlight: "4",
      panels: "path",
    },
    states: { low: { c: "0.1" }, high: { c: "10" } },
    still: "high",
  },
  ceiling: {
    attributes: { ...ONE_WRONG_LABEL, c: "100", controls: "c", panels: "multipliers" },
    states: { high: { c: "100" }, low: { c: "1" } },
    still: "low",
  },
  steps: { attributes: { ...CLOUDS, size: "16", seed: "55", panels: "steps" } },
  bias: {
    attributes: { ...CLOUDS, size: "12", seed: "128", controls: "c", panels: "bias" },
    states: { high: { c: "1" }, low: { c: "0.05" } },
    still: "low",
  },
  overfit: {
    attributes: {
      ...PLAIN,
      dataset: "noisy",
      seed: "5",
      kernel: "rbf",
      gamma: "1",
      legend: "none",
      highlight: "5",
      readouts: "error test-error",
    },
    sides: { low: { c: "1" }, middle: { c: "10" }, high: { c: "100" } },
  },
  kinds: { attributes: { ...CLOUDS, size: "24", seed: "3891", controls: "prune", panels: "alpha" } },
  corners: {
    attributes: {
      ...PLAIN,
      data: CORNERS.join("\n"),
      label: "y",
      kernel: "linear",
      c: "0.5",
      highlight: "2",
      controls: "c",
      panels: "alpha",
    },
    states: { exact: { c: "0.5" }, high: { c: "1" } },
  },
  flipped: {
    attributes: { ...MOONS, size: "60", seed: "120", edits: "7:0 22:1 41:0" },
    states: { shown: { highlight: "7 22 41" } },
    still: "shown",
  },
  grid: {
    attributes: { ...BLURRED_MOONS, "grid-c": "0.01 1 100", "grid-gamma": "0.1 1 10", panels: "grid" },
    states: { cv: { c: "1", gamma: "1", "grid-measure": "cv" }, sv: { c: "100", gamma: "1", "grid-measure": "sv" } },
    still: "sv",
  },
  removal: {
    attributes: { ...MOONS, size: "24", seed: "28", c: "10", gamma: "0.5", controls: "leave-out" },
    states: { idle: { point: "0" }, support: { point: "10" }, without: { edits: "10:x", pin: "edits=" } },
    still: "without",
  },
  bound: {
    attributes: { ...BLURRED_MOONS, controls: "c", panels: "bound" },
    states: { best: { c: "1" }, high: { c: "100" } },
  },
  squares: {
    attributes: {
      ...TUBE,
      dataset: "line",
      size: "12",
      kernel: "linear",
      epsilon: "0.2",
      edits: "3:1,-1.6,0.5",
      highlight: "3",
      panels: "loss",
    },
  },
  tube: {
    attributes: {
      ...TUBE,
      dataset: "sine",
      size: "30",
      gamma: "0.5",
      epsilon: "0.1",
      controls: "epsilon",
      panels: "alpha",
    },
    states: { narrow: { epsilon: "0.1" }, wide: { epsilon: "0.3" } },
  },
};

/** What the text's other links open in the playground. */
export const EXERCISES: Readonly<Record<string, Attributes>> = {
  start: {},
  homework: { dataset: "homework", kernel: "poly", degree: "2", gamma: "1", coef0: "1", c: "Infinity", panels: "rows" },
};

/** The attributes of a figure, or of one of its sides or states. */
export function attributesOf(name: string, variant?: string): Attributes {
  if (!Object.hasOwn(LESSON_FIGURES, name)) throw new Error(`The lesson has no figure "${name}".`);
  const { attributes, sides, states } = LESSON_FIGURES[name];
  const changes = variant === undefined ? {} : (sides?.[variant] ?? states?.[variant]);
  if (!changes) throw new Error(`The figure "${name}" has no side or state "${variant ?? ""}".`);
  return { ...attributes, ...changes };
}
