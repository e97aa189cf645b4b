/** What there is to say of one point: its numbers, and why it has its category. */
import type { Category } from "../../../api/index.js";
import { rowName } from "../../parts/row-name.js";
import type { Figure } from "../../../figure/state/figure.js";
import {
  rowValues,
  hasFeatureSpace,
  isOnMargin,
  MARGIN_NAMES,
  sortedIndexOf,
  type Fit,
  type RowValues,
} from "../../../figure/state/fit.js";
import { rounded } from "../../../figure/text/numbers.js";
import { WORDS } from "../words/index.js";
import type { Scene } from "./compose.js";

/** The contents of a point's card. */
export interface PointDetails {
  readonly title: string;
  /** Its values on the two axes. */
  readonly coordinates: string;
  readonly category: Category | undefined;
  readonly numbers: readonly (readonly [symbol: string, value: string])[];
  readonly reason: string;
}

type Reason = keyof (typeof WORDS)["en"]["reasons"];

/** The details of a row of a scene. */
export function pointDetails(figure: Figure, scene: Scene, row: number): PointDetails {
  const { dataset, fit, pair, xy, rowResults } = scene;
  const { task } = dataset;
  const words = WORDS[figure.language];
  const reasons = { ...words.reasons, ...words.tasks[task].reasons };
  const id = dataset.ids[row];
  const name = rowName(dataset, id, figure.language);
  const details = (
    reason: Reason | undefined,
    numbers: [string, number][] = [],
    category?: Category,
  ): PointDetails => ({
    title: task === "classification" ? words.card.title(name, figure.className(dataset.classOf[row], dataset)) : name,
    coordinates: `(${rounded(xy[2 * row])}, ${rounded(xy[2 * row + 1])})`,
    category,
    numbers: numbers.map(([symbol, value]) => [symbol, rounded(value, 3)]),
    reason: reason ? reasons[reason] : "",
  });

  const fitted = sortedIndexOf(fit?.dataset.ids ?? [], id);
  if (!fit || fitted < 0) return details(scene.conflicts.includes(row) ? "conflict" : undefined);
  const isWrong = rowResults.isWrong[row] === 1;
  const solution = fit.solutions.at(pair);
  if (!solution) {
    const margin = fit.dataset.classOf[fitted] === 1 ? rowResults.f[row] : -rowResults.f[row];
    return details(isWrong ? "pocketWrong" : "pocketRight", [["y·f", margin]]);
  }
  const values = rowValues(solution, fitted);
  if (!values) return details("otherPair");
  const reason = fit.isFinal && !solution.report.exact ? "approximate" : reasonOf(fit, values, isWrong);
  // What is left of the solver's tolerance would contradict the sentence.
  const showsMargin = ["free", "freeAndHard", "idleOnMargin", "boundedOnMargin"].includes(reason);
  const { epsilon, classWeight, C } = fit.options;
  const edge = epsilon === undefined ? Number(task === "classification") : Math.sign(values.margin) * epsilon;
  const numbers: [string, number][] = [
    ["α", values.alpha],
    [C ? (classWeight ? "Cₙ" : "C") : "ν", fit.options.nu ?? fit.ceilings[fit.dataset.classOf[fitted]]],
    [MARGIN_NAMES[task], showsMargin ? edge : values.margin],
    ["ξ", showsMargin ? 0 : values.slack],
  ];
  return details(reason, numbers, values.category);
}

function reasonOf({ isFinal, options }: Fit, { category, margin }: RowValues, isWrong: boolean): Reason {
  if (!isFinal) return "unconverged";
  if (category === "free") return options.C === Infinity ? "freeAndHard" : "free";
  const isOutlier = isWrong && options.task === "one-class";
  if (!isOutlier && isOnMargin(options, category, margin))
    return category === "bounded" ? "boundedOnMargin" : "idleOnMargin";
  if (category === "non-sv") return hasFeatureSpace(options) && options.task !== "one-class" ? "idle" : "idleWithoutW";
  return isWrong ? "misclassified" : "inside";
}
