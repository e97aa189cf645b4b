/** The English wording of the errors and warnings that the data, or a page's settings, can cause in training. */
import type { KernelKind } from "./kernels.js";
import type { Label } from "./labels.js";
import { type Notice, noticeOf } from "./notice.js";
import { counted, grouped, listed, rounded, show } from "./wording.js";

const REMEDIES = {
  raiseMaxIter: "raise maxIter",
  raiseTimeLimit: "raise timeLimit",
  warmStart: "go on from this model with warmStart",
  raiseTol: "raise tol",
  lowerC: "lower C",
  raiseC: "use a larger C",
  finiteC: "use a finite C",
  lowerNu: "lower nu",
  lowerEpsilon: "lower epsilon",
  lowerGamma: "lower gamma",
  raiseGamma: "raise gamma",
  lowerDegree: "lower degree",
  changeKernel: "change the kernel",
  standardise: 'try scale: "standard"',
  shrinkValues: "scale X down",
  balance: 'use classWeight: "balanced" if a class is rare',
  raiseClassWeight: "give the other classes more classWeight",
};

/** Something that a message advises to try. */
export type Remedy = keyof typeof REMEDIES;

/** What to try, the most promising first. */
export type Advice = Readonly<{ remedies: readonly Remedy[] }>;

/** The class pairs that a warning is about: how many, of how many, and the classes of the first. */
export type Pairs = Readonly<{ pairs: number; allPairs: number; firstPair: readonly Label[] }>;

/** How far from optimal the worst of some pairs is. */
export type Shortfall = Pairs & Advice & Readonly<{ violation: number; tol: number }>;

/** A table's column by its name, or a column of X by its number. */
type Column = string | number;

type Labels = Readonly<{ labels: readonly Label[] }>;
type Conflict = Labels & Readonly<{ kernel: KernelKind; rows: readonly number[] }>;
type SupportShare = Advice & Readonly<{ percent: number }>;

// The next four stand apart, so that `softmargin/predict` and the script of a worker need not hold the whole table.

/** The message for an input past a limit. */
export const tooLarge = (p: { what: string; size: number; limit: number; advice: string }): string =>
  `There are too many ${p.what}: ${grouped(p.size)}, and the limit is ${grouped(p.limit)}. ${p.advice}`.trimEnd();

/** The message for a row whose decision value is not finite. */
export const decisionOverflow = (p: { row: number }): string =>
  `The decision value of row ${p.row} of X overflows. Is the row on the scale of the training rows?`;

/** The message for an allocation that fails. */
export const outOfMemory = (): string => "softmargin ran out of memory. Lower cacheSize or workers, or use fewer rows.";

/** The message for a trap, or for the death of a worker. */
export const engineFailed = (p: { reason: string }): string =>
  `The engine stopped unexpectedly; the next call starts afresh. (${p.reason})`;

/** The message of each code. */
export const MESSAGES = {
  tooLarge,
  malformedPair: (p: { line: number; pair: string }) =>
    `Line ${p.line} has ${show(p.pair)}, but a pair is index:value, with a whole index from 0 and a finite value.`,
  indexTooLarge: (p: { line: number; index: number; limit: number }) =>
    `Line ${p.line} has the index ${p.index}, and the limit is ${p.limit}.`,
  repeatedIndex: (p: { line: number; index: number }) => `Line ${p.line} has the index ${p.index} twice.`,
  noTrainingRows: () => "X has no rows. Training needs at least one of each of two classes.",
  noTrainingColumns: () => "X has no columns. Training needs at least one feature.",
  oneClass: (p: { label: Label }) => `y has only one class, ${show(p.label)}. Training needs at least two classes.`,
  tooManyClasses: (p: { limit: number }) =>
    `y has over ${grouped(p.limit)} distinct labels, which is the limit on classes. Is it a column of ids?`,
  looksLikeRegression: (p: { count: number; isMore: boolean; lowest: Label; highest: Label }) =>
    `y has ${p.isMore ? "over " : ""}${grouped(p.count)} distinct labels, from ${show(p.lowest)} to ` +
    `${show(p.highest)}: this looks like regression, so give task: "regression". To classify, group the values ` +
    "into a few classes or, if each really is a class, give them as strings.",
  tooFewWeightedClasses: (p: Labels & { option: string }) =>
    `${p.labels.length === 0 ? "No row has" : `Only one class, ${show(p.labels[0])}, has`} a weight above 0. ` +
    `${p.option} must leave at least two classes.`,
  notSeparable: (p: Conflict & { rank?: number }) =>
    `C: Infinity asks for a hard margin, but the classes ${labelList(p)} are not separable with the ${p.kernel} ` +
    `kernel${p.rank ? ` at rank ${p.rank}` : ""}: rows ${listed(p.rows)} conflict. Use a finite C.`,
  indefiniteKernel: (p: Conflict) =>
    `C: Infinity has no optimum for the classes ${labelList(p)}: the ${p.kernel} kernel is indefinite on rows ` +
    `${listed(p.rows)}, so the dual grows without bound. A boundary may still separate them. Use a finite C.`,
  kernelOverflow: (p: Advice & { kernel: KernelKind; row: number }) =>
    `The ${p.kernel} kernel overflows at row ${p.row} of X. ${advice(p)}`,
  decisionOverflow,
  infeasibleNu: (p: Labels & { nu: number; limit: number }) =>
    `nu is ${p.nu}, but the classes ${labelList(p)} allow at most ${p.limit}, which is twice the smaller one's share ` +
    'of their weight. Lower nu, or use classWeight: "balanced".',
  noMargin: (p: Labels & { nu: number }) =>
    `At nu = ${p.nu} the classes ${labelList(p)} overlap so much that no margin is left between them, and w is 0 ` +
    "as far as rounding can tell. Raise nu, scale any very wide column, change the kernel, or use C.",
  tooManyFolds: (p: { folds: number; rows: number }) =>
    `folds is ${grouped(p.folds)}, but X has only ${grouped(p.rows)} rows with weight.`,
  holdOutTooLarge: (p: { size: number; rows: number }) =>
    `holdOuts.size is ${p.size}, but X has only ${grouped(p.rows)} rows with weight.`,
  everyCellSkipped: (p: { least: number }) => `maxSupportFraction leaves no cell: the least is ${rounded(p.least)}.`,
  modelTooLarge: (p: { limit: number }) =>
    `The model's file would pass the limit of ${grouped(p.limit)} bytes. Use fewer rows, columns or classes.`,
  libsvmScaling: () => libsvmLacks("scaling", 'scale X yourself and train with scale: "none"'),
  libsvmKernel: () => libsvmLacks("this kernel", "use a linear, poly, rbf, sigmoid or precomputed one"),
  libsvmLabel: (p: { label: Label }) => libsvmLacks(`the label ${show(p.label)}`, "train on 32-bit integer labels"),
  libsvmOffset: () =>
    libsvmLacks("a linear model this far from the origin", "subtract each column's offset before training"),
  outOfMemory,
  tooLittleMemory: (p: { rank: number }) =>
    `This fit needs more memory than WebAssembly allows. Use ${p.rank ? `at most rank: ${p.rank}, or ` : ""}fewer rows.`,
  engineUnavailable: (p: { reason: string }) =>
    `softmargin cannot run here: ${p.reason} To predict with a saved model, use "softmargin/predict", which needs no WebAssembly.`,
  engineFailed,

  weightlessClasses: (p: Labels) =>
    `The model leaves out every class that has no weight, so it never predicts ${labelList(p, "or")}. ` +
    "Give weight to some of the rows to keep a class.",
  /** Scaling filled in a million zeros or more. */
  madeDense: (p: { kernel: KernelKind; dense: number; stored: number }) =>
    `With the ${p.kernel} kernel, scale made the sparse X dense: ${grouped(p.dense)} values in place of ` +
    `${grouped(p.stored)}. Use the linear or rbf kernel, which keep it sparse, or leave out scale.`,
  /** With no scaling, the range of one column is over 100 times that of a quarter of those that vary. */
  unevenColumns: (p: { wide: Column; wideRange: number; narrow: Column; narrowRange: number }) =>
    `The features are on very different scales: column ${show(p.wide)} spans ${rounded(p.wideRange)} and column ` +
    `${show(p.narrow)} only ${rounded(p.narrowRange)}, so the narrow ones hardly count. Try scale: "standard".`,
  /**
   * One of several features determines the label of 20 rows or more: each of its few values has one class or, in a
   * table of three features or more, thresholds on it part all the classes.
   */
  labelLeak: (p: { column: Column }) =>
    `Column ${show(p.column)} alone determines the label. If it restates the label, or will not be known when you ` +
    "predict, leave it out of the features: every score is too good with it.",
  /** The spread of y is above 4 or below ¼, and a default for C or ε that does not suit it is in use. */
  unscaledTargets: (p: { spread: number }) =>
    `y has a spread of about ${rounded(p.spread)}, but the defaults C = 1 and epsilon = 0.1 suit one near 1. ` +
    `Try C: ${p.spread} and epsilon: ${rounded(p.spread / 10)}.`,

  reachedMaxIter: (p: Shortfall & { maxIter: number }) =>
    `Training reached the limit of maxIter, ${counted(p.maxIter, "iteration")}${shortfall(p)}. ${advice(p)}`,
  reachedTimeLimit: (p: Shortfall) => `Training reached its timeLimit${shortfall(p)}. ${advice(p)}`,
  roughProbabilities: () =>
    "Training reached its timeLimit while it fitted probabilities, so they may be rough. Raise timeLimit.",
  stalled: (p: Shortfall & { isGross: boolean }) =>
    `Training stalled${shortfall(p)}: rounding errors are as large as what is left to gain. ` +
    `${p.isGross ? "Do not trust this model. " : ""}${advice(p)}`,
  inexact: (p: Pairs & { free: number; isOutOfReach: boolean }) =>
    `Training met tol but stopped short of the exact optimum${which(p)}, ` +
    (p.isOutOfReach
      ? `which is out of reach with ${grouped(p.free)} free support vectors`
      : "at a limit or from rounding") +
    ". Rows near the margin may be in the wrong category. Lower tol, or accept that with exact: false.",
  /**
   * One class wins on every row of all its pairs. `crossValidate`, and `leaveOneOut` on two classes, say this of the
   * held-out rows.
   */
  oneClassPredicted: (p: Advice & { label: Label; isFlat: boolean }) =>
    `The model gives every row the one class ${show(p.label)}${p.isFlat ? ", and w is nearly 0" : ""}. ${advice(p)}`,
  noSupport: (p: Advice & { value: number }) =>
    `Every y is within epsilon of ${rounded(p.value)}, so the model is that constant. ${advice(p)}`.trimEnd(),
  /**
   * A pair's decision values span less than 0.02 over its rows, or a regression's less than 0.02 of the spread of y; or
   * a one-class SVM has f = 0 everywhere.
   */
  flatDecision: (p: Pairs & Advice) =>
    `w is nearly 0${which(p)}: the decision value is almost constant over the rows. ${advice(p)}`,
  /**
   * Under a very narrow Gaussian, 75% of the rows are support vectors. This and the next two need pairs of 30 rows or
   * more on average.
   */
  narrowKernel: (p: SupportShare & { gamma: number; column: Column; range: number }) =>
    `${nearlyEvery(p)}: gamma = ${rounded(p.gamma)} is so large for column ${show(p.column)}, which spans ` +
    `${rounded(p.range)}, that the model only remembers its rows. ${advice(p)}`,
  /** 90% of the rows are support vectors, most of them bounded. */
  mostlyBounded: (p: SupportShare) =>
    `${nearlyEvery(p)}, most of them bounded, so the model may underfit. ${advice(p)}`,
  /** 90% of the rows are support vectors, most of them free. Data in which most rows repeat is spared. */
  mostlyFree: (p: SupportShare) => `${nearlyEvery(p)}, so the model may overfit: test on held-out rows. ${advice(p)}`,

  unconverged: (p: Advice) => `Some fits did not converge. ${advice(p)}`,
  rareClasses: (p: Labels) => `Some classes have too few rows to be in every fold: ${labelList(p)}.`,
  confinedClasses: (p: Labels) => `Some classes are in only one fold, which cannot predict them: ${labelList(p)}.`,
};

/** The notice of one of these messages. */
export function notice<Code extends keyof typeof MESSAGES>(
  code: Code,
  ...[parameters]: Parameters<(typeof MESSAGES)[Code]>
): Notice {
  return noticeOf(MESSAGES, code, parameters);
}

/** The warnings of a result, in both of their forms. */
export interface Warnings {
  /** What looked wrong, each with what to try. */
  readonly warnings: readonly string[];
  /** The same as codes and parameters. */
  readonly notices: readonly Notice[];
}

/** The fields in which a result reports its warnings. */
export function asWarnings(notices: readonly Notice[]): Warnings {
  return { warnings: notices.map(({ message }) => message), notices };
}

function advice({ remedies }: Advice): string {
  const sentence = listed(
    remedies.map((remedy) => REMEDIES[remedy]),
    "or",
  );
  return sentence && `${sentence[0].toUpperCase()}${sentence.slice(1)}.`;
}

/** Names the pairs that a warning is about, unless the model has only one. */
function which({ pairs, allPairs, firstPair }: Pairs): string {
  if (allPairs === 1) return "";
  const first = firstPair.map(show).join(" against ");
  return pairs === 1
    ? ` for ${first}`
    : ` for ${grouped(pairs)} of ${grouped(allPairs)} class pairs (such as ${first})`;
}

function shortfall(p: Shortfall): string {
  return `${which(p)}, with a KKT violation of ${rounded(p.violation)} against a tol of ${p.tol}`;
}

function nearlyEvery({ percent }: SupportShare): string {
  return `Nearly every row (${percent}%) is a support vector`;
}

function labelList({ labels }: Labels, conjunction?: string): string {
  return listed(labels.map(show), conjunction);
}

function libsvmLacks(what: string, remedy: string): string {
  return `A LIBSVM file cannot hold ${what}. Save with toJSON, or ${remedy}.`;
}
