/** What must be said of a plot, so that it is not taken for more than it is. */
import { intervalOf } from "../../../plot/scale.js";
import { FLAT } from "../../../plot/surface.js";
import { isPlane } from "../../../figure/data/dataset.js";
import type { Figure } from "../../../figure/state/figure.js";
import { count, rounded } from "../../../figure/text/numbers.js";
import { WORDS } from "../words/index.js";
import type { Scene } from "./compose.js";
import { DECISION } from "./projection.js";
import { flatBelow } from "./sampling.js";

/** Why the plot shows no boundary, if it shows none. */
export function explanation(figure: Figure, { fit, surface, rowResults, dataset, pair }: Scene): string | undefined {
  if (!fit?.isFinal || (isPlane(dataset) && dataset.classes.length > 2)) return undefined;
  const words = WORDS[figure.language].noBoundary;
  if (dataset.targets) return fit.model?.support.length === 0 ? words.wideTube : undefined;
  const [lowest, highest] = intervalOf(rowResults.f);
  const [low, high] = isPlane(dataset) && surface ? surface.range : [lowest, highest];
  if (dataset.task === "one-class") {
    return high - low < flatBelow(fit) || (isPlane(dataset) && high <= 0) ? words.noRegion : undefined;
  }
  const isFlat = high - low < FLAT;
  const changesSign = low <= 0 && high >= 0;
  if (!isFlat && (changesSign || !isPlane(dataset))) return undefined;
  // Islands round single points can slip between the samples, but f is also known at the points themselves.
  if (lowest < -FLAT && highest > FLAT) return words.tooFine;
  if (changesSign) return words.undecided;
  const winner = figure.className(fit.pairs[pair][low > 0 ? "positive" : "negative"], dataset);
  if (dataset.classes.length > 2) return words.flatPair(winner);
  return isFlat && fit.solutions.length > 0 ? words.flat(rounded((low + high) / 2, 2), winner) : words.oneSided(winner);
}

/** What kind of view it is, unless it is simply the plane of two classes. A still picture has no pickers. */
export function viewNote({ language, settings }: Figure, { dataset, decisionAxis }: Scene, hasPickers = false): string {
  const words = WORDS[language].view;
  const { X, classes, featureNames } = dataset;
  const hasPairs = classes.length > 2;
  if (isPlane(dataset)) return hasPairs ? words.regions : "";
  if (dataset.targets) return words.predictedAndActual(count(X.cols));
  const unknown = settings.axes?.find((name) => name !== DECISION && !featureNames.includes(name));
  const along = dataset.task === "one-class" ? words.alongScore : words.alongDecision;
  return [
    unknown !== undefined && words.unknown(unknown),
    X.cols === 1 ? words.oneFeature : (decisionAxis ? along : words.twoFeatures)(count(X.cols)),
    hasPickers && X.cols > 2 && !decisionAxis && words.chooseDecision,
    hasPairs && (decisionAxis ? words.onlyPair : words.marksOfPair),
  ]
    .filter(Boolean)
    .join(" ");
}
