/** The entries of the legend, for the page and for a picture alike. */
import type { Category } from "../../../api/index.js";
import { line } from "../../../plot/draw.js";
import { arrowStroke } from "../../../plot/marks/arrow.js";
import { boundaryStroke, pinnedStroke } from "../../../plot/marks/boundary.js";
import { boundedGlyph } from "../../../plot/marks/bounded.js";
import { freeGlyph } from "../../../plot/marks/free.js";
import { marginStroke } from "../../../plot/marks/margins.js";
import { mistakeGlyph } from "../../../plot/marks/mistake.js";
import { listedClasses, pointGlyph } from "../../../plot/marks/points.js";
import { ringGlyph } from "../../../plot/marks/rings.js";
import { slackStroke } from "../../../plot/marks/slack.js";
import { dotPath } from "../../../plot/paths.js";
import type { Glyph, Stroke } from "../../../plot/shapes.js";
import { classSizes, isPlane } from "../../../figure/data/dataset.js";
import { namesOf } from "../../../figure/settings/settings.js";
import type { Figure } from "../../../figure/state/figure.js";
import type { Fit } from "../../../figure/state/fit.js";
import { count, rounded } from "../../../figure/text/numbers.js";
import { kernelTitle, WORDS as COMMON } from "../../../figure/text/words/index.js";
import { WORDS } from "../words/index.js";
import type { Scene } from "./compose.js";

/** One mark, and what it means. */
export interface LegendEntry {
  /** What kind of mark it is, such as "free" or "class". */
  readonly kind: string;
  readonly strokes: readonly Stroke[];
  readonly name: string;
  /** How many there are of it. */
  readonly count?: string;
  readonly rule?: string;
}

/** A legend. The keys of `categories` each take two lines. */
export interface Legend {
  readonly categories: readonly LegendEntry[];
  readonly others: readonly LegendEntry[];
}

const LINE = "M-11,0H11";
/** A dot stands for a point of any class. */
const ANY_POINT = line(dotPath(0, 0), "text", 5.5);
/** The legend lists no more than these. */
const MAX_CLASSES = 40;

/** The mark of a category, round a dot. */
export function categoryMark(category: Category): Stroke[] {
  return around({ "non-sv": undefined, free: freeGlyph(0.9), bounded: boundedGlyph(0.9) }[category]);
}

/** The legend of a scene. Its keys follow the settings rather than the fit, so that it does not jump during a drag. */
export function legendOf(figure: Figure, scene: Scene, isFull: boolean): Legend {
  const { language, settings } = figure;
  const { fit, dataset, rowResults, pinnedFit, leftOut } = scene;
  const { task } = dataset;
  const words = { ...WORDS[language].legend, ...WORDS[language].tasks[task].legend };
  const isSvm = settings.mode === "svm";
  const isFinal = fit?.isFinal ?? true;
  const tally = (size: number | undefined, isExact = isFinal): string =>
    size === undefined ? "–" : `${isExact ? "" : "≈ "}${count(size)}`;
  const { counts, report } = fit?.solutions.at(scene.pair) ?? {};
  const rules = { ...words.rules, ...(task === "classification" && settings.c === Infinity && words.hardRules) };
  const categories = (["non-sv", "free", "bounded"] as const).map((kind) => ({
    kind,
    strokes: categoryMark(kind),
    name: COMMON[language].categories[kind],
    count: tally(counts?.[kind === "non-sv" ? "nonSv" : kind], isFinal && report?.exact),
    ...(isFull && { rule: fit?.options.classWeight ? rules[kind].replace("C", "Cₙ") : rules[kind] }),
  }));

  const sizes = task === "classification" ? classSizes(dataset) : [];
  const classes = listedClasses(sizes.length)
    .slice(0, MAX_CLASSES)
    .map((classIndex) => ({
      kind: "class",
      strokes: pointGlyph(classIndex, sizes.length).strokes,
      name: figure.className(classIndex, dataset),
      count: count(sizes[classIndex]),
    }));

  const hasLines = isFull && (isPlane(dataset) || scene.decisionAxis !== undefined);
  const key = (kind: string, name: string, ...strokes: Stroke[]): LegendEntry => ({ kind, name, strokes });
  const wrongLeftOut = leftOut.filter(({ isWrong }) => isWrong).length;
  // At an SVM's optimum, only a point that it was not trained on can be misclassified without being a bounded SV.
  const areBounded = isSvm && isFinal && (rowResults.mistakes > 0 || wrongLeftOut === 0);
  const mistake = areBounded
    ? [...mistakeGlyph(true, 0.9).strokes, ...categoryMark("bounded")]
    : around(mistakeGlyph(false));
  const others = [
    ...classes,
    sizes.length > MAX_CLASSES && key("more", "…"),
    ...(isSvm && !isFull ? categories.slice(1) : []),
    !dataset.targets && {
      ...key("mistake", words.mistake, ...mistake),
      count: tally(fit && rowResults.mistakes + wrongLeftOut),
    },
    leftOut.some(({ isRinged }) => isRinged) && key("left-out", words.leftOut, ...around(ringGlyph("left-out", 0.7))),
    hasLines && key("boundary", words.boundary, boundaryStroke(LINE, isFinal)),
    hasLines && isSvm && task !== "one-class" && key("margin", words.margin, marginStroke(LINE)),
    isFull &&
      scene.showsSlack &&
      key("slack", words.slack, slackStroke([[-7, 7, 7, -7]], dataset.targets ? "negative" : "text"), ANY_POINT),
    isFull && scene.showsW && key("w", words.w, arrowStroke([-8, 0, 8, 0], 6)),
    pinnedFit && key("pinned", words.pinnedFit + differences(figure, pinnedFit), pinnedStroke(LINE, pinnedFit.isFinal)),
    scene.conflicts.length > 0 && key("conflict", words.conflict, ...around(ringGlyph("conflict", 0.5))),
    fit?.changedRows && key("changed", words.changed, ...around(ringGlyph("changed", 0.4))),
  ];
  return { categories: isSvm && isFull ? categories : [], others: others.filter((each) => !!each) };
}

function around(glyph: Glyph | undefined): Stroke[] {
  return [...(glyph?.strokes ?? []), ANY_POINT];
}

/** How the pinned fit was set, where the live one is set otherwise. */
function differences({ fit, language, settings }: Figure, pinnedFit: Fit): string {
  const { pocket, degree, scales, classWeight } = COMMON[language].controls;
  const [was, is] = [pinnedFit.options, fit?.options ?? pinnedFit.options];
  if (pinnedFit.solutions.length === 0) return settings.mode === "pocket" ? "" : `: ${pocket}`;
  const symbols = { C: "C", epsilon: "ε", nu: "ν", gamma: "γ", degree, coef0: "coef0" };
  const numbers = namesOf(symbols).map((name) => {
    const value = was[name];
    const text = typeof value === "number" ? rounded(value) : value;
    return text && value !== is[name] && `${symbols[name]} = ${text}`;
  });
  const kernel = was.kernel !== is.kernel && kernelTitle(was.kernel, language);
  const weights = JSON.stringify(was.classWeight) !== JSON.stringify(is.classWeight) && classWeight;
  const listed = [kernel, ...numbers, weights, was.scale !== is.scale && scales[was.scale]].filter(Boolean).join(", ");
  return listed && `: ${listed}`;
}
