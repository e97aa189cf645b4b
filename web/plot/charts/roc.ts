import { line } from "../draw.js";
import { dotPath } from "../paths.js";
import { padded } from "../scale.js";
import type { Shape } from "../shapes.js";
import { chartFrame, framed, keyEntry, pathThrough, type AxisSpec, type Chart } from "./chart.js";

/** The rates of false and of true positives at each threshold, and at f = 0. */
export interface RocCurve {
  readonly fpr: readonly number[];
  readonly tpr: readonly number[];
  readonly atZero: readonly [fpr: number, tpr: number];
}

/** A curve is drawn through at most about this many of its points. */
const MAX_POINTS = 1000;

/** ROC curves over the diagonal of a guess. That of the training rows is dashed. */
export function rocChart(
  curves: readonly (RocCurve & { readonly name: string; readonly isTest: boolean })[],
  names: { readonly falsePositives: string; readonly truePositives: string },
  width: number,
  height: number,
): Chart {
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((rate) => [rate, String(rate)] as const);
  const axis = (name: string): AxisSpec => ({ name, ticks, interval: padded([0, 1], 0.04) });
  const frame = chartFrame(width, height, axis(names.falsePositives), axis(names.truePositives));
  const shapes = curves.flatMap(({ fpr, tpr, atZero, name, isTest }, at): Shape[] => {
    const ink = isTest ? "positive" : "text";
    const stroke = (path: string): Shape => line(path, ink, 2, { dash: isTest ? [] : [4, 4] });
    const stride = Math.ceil(fpr.length / MAX_POINTS);
    const [xs, ys] = [fpr, tpr].map((rates) => [...rates.filter((_, index) => index % stride === 0), 1]);
    return [
      stroke(pathThrough(frame, xs, ys)),
      line(dotPath(frame.x(atZero[0]), frame.y(atZero[1])), ink, 9),
      ...keyEntry(name, frame.box.right, frame.box.bottom - 18 * (curves.length - at), stroke),
    ];
  });
  return { shapes: framed(frame, [line(pathThrough(frame, [0, 1], [0, 1]), "rule", 1), ...shapes]) };
}
