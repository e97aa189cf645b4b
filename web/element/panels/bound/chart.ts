/** Leave-one-out error under its bound, across C. The items of the chart are indices into `C_VALUES`. */
import { range } from "../../../core/lists.js";
import { pathThrough, type Chart } from "../../../plot/charts/chart.js";
import { label, LABEL_SIZE, line } from "../../../plot/draw.js";
import { textWidth } from "../../../plot/text-layout.js";
import { nearestIndex } from "../../../plot/nearest.js";
import { dotPath, horizontalPath, verticalPath } from "../../../plot/paths.js";
import type { Language } from "../../../figure/text/language.js";
import type { BoundPoint } from "../../../figure/analysis/across-c/bound.js";
import { C_VALUES } from "../../../figure/analysis/across-c/fits.js";
import { cFrame } from "../common/c-axis.js";
import { WORDS } from "./words.js";

const [MIN_C, MAX_C] = [C_VALUES[0], C_VALUES[C_VALUES.length - 1]];

/** The index of the entry of `C_VALUES` that is nearest to a C. */
export function nearestCIndex(c: number): number {
  return nearestIndex(C_VALUES.length, (at) => Math.abs(Math.log(C_VALUES[at] / Math.min(c, MAX_C)))) ?? 0;
}

/** The two curves as far as they are known, and a line at the present C. */
export function boundChart(
  points: readonly BoundPoint[],
  c: number,
  language: Language,
  width: number,
  height: number,
): Chart {
  const words = WORDS[language];
  const highest = points.length > 0 ? Math.max(0.1, ...points.flatMap(({ error, bound }) => [error, bound])) : 1;
  const step = highest > 0.5 ? 25 : highest > 0.2 ? 10 : 5;
  const ticks = range(1 + 100 / step).map((at) => [(at * step) / 100, `${at * step}%`] as const);
  // The room above and below the curves is for their labels.
  const frame = cFrame(width, height, C_VALUES, {
    name: words.share,
    interval: [-0.17 * highest, 1.3 * highest],
    ticks,
  });
  const { box, x, y } = frame;
  const cs = C_VALUES.slice(0, points.length);
  const [errors, bounds] = [points.map(({ error }) => error), points.map(({ bound }) => bound)];
  const settled = (values: number[]): number[] => values.map((value, at) => (points[at].isFinal ? value : NaN));
  const dots = (values: number[]): string =>
    values.map((value, at) => (value >= 0 ? dotPath(x(cs[at]), y(value)) : "")).join("");

  // Both names end where the curves do, or as soon after as they fit. Each stays clear of the values along its length.
  const [boundWidth, errorWidth] = ["#SV / N", words.error].map((name) => textWidth(name, LABEL_SIZE));
  const end = Math.max(x(cs.at(-1) ?? MIN_C), box.left + errorWidth);
  const heights = (values: number[], length: number): number[] =>
    values.filter((_, at) => at === cs.length - 1 || x(cs[at + 1]) > end - length).map(y);
  const above = Math.min(...heights(bounds, boundWidth)) - 11;
  const below = Math.max(...heights(errors, errorWidth), above + 3) + 12;
  const names = [label("#SV / N", end, above, "right", "bounded"), label(words.error, end, below, "right", "boundary")];

  const { shapes, valueAt } = frame.chart(c, [
    line(horizontalPath(box, y(0)), "rule", 1),
    line(pathThrough(frame, cs, settled(bounds)), "bounded", 2, { dash: [6, 5] }),
    line(dots(settled(bounds)), "bounded", 5),
    line(pathThrough(frame, cs, settled(errors)), "boundary"),
    line(dots(settled(errors)), "boundary", 5),
    ...points.flatMap(({ isFinal, error }, at) => (isFinal ? [] : [label("≈", x(cs[at]), y(error), "center")])),
    ...(points.length > 0 ? names : []),
  ]);
  const pick = (across: number): number => nearestCIndex(valueAt(across));
  return {
    shapes,
    pick,
    valueAt: (across) => C_VALUES[pick(across)],
    emphasise: (at) => [line(verticalPath(box, x(C_VALUES[at])), "text", 1, { dash: [2, 3] })],
  };
}
