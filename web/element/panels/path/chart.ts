/** A band for each row across C, over a strip for each total. The items of the chart are indices into the bands. */
import type { Category } from "../../../api/index.js";
import { pathThrough, type Chart } from "../../../plot/charts/chart.js";
import { bars, label, LABEL_SIZE, line } from "../../../plot/draw.js";
import { boxPath, horizontalPath } from "../../../plot/paths.js";
import { intervalOf, linearScale } from "../../../plot/scale.js";
import type { Box, Ink, Shape } from "../../../plot/shapes.js";
import { textWidth } from "../../../plot/text-layout.js";
import type { Band } from "../../../figure/analysis/across-c/path.js";
import type { Language } from "../../../figure/text/language.js";
import { rounded } from "../../../figure/text/numbers.js";
import { cFrame } from "../common/c-axis.js";
import { categoryName } from "../common/pair.js";

/** A curve under the bands. */
export interface Strip {
  readonly name: string;
  /** At each C that has been fitted. */
  readonly values: readonly number[];
  /** At the present C, if that has a fit. */
  readonly now: number | undefined;
  /** Whether it has a logarithmic scale. Otherwise that starts at 0. */
  readonly isLog: boolean;
}

/** What the chart shows. */
export interface PathData {
  /** The values of C that the axis must hold, and those at which the strips have values. */
  readonly cs: readonly number[];
  readonly fitted: readonly number[];
  readonly bands: readonly Band[];
  readonly strips: readonly Strip[];
}

/** The heights, in pixels, of the chart and of a strip; and where the bands start. */
export const HEIGHT = 390;
const [STRIP, TOP] = [46, 21];
/** Of more bands than this, evenly spaced ones are drawn. */
const MAX_BANDS = 400;
const LOOKS: readonly (readonly [Category, Ink, opacity: number])[] = [
  ["bounded", "bounded", 0.6],
  ["free", "free", 0.85],
  ["non-sv", "rule", 0.35],
];

/** The path, under a line at the present C. */
export function pathChart(
  { cs, fitted, bands, strips }: PathData,
  c: number,
  language: Language,
  width: number,
): Chart {
  // The vertical axis is in pixels, and each strip has a part of it.
  const floor = HEIGHT - 40;
  const stripsTop = floor - STRIP * strips.length;
  const laidOut = strips.map((strip, at) => {
    const top = stripsTop + STRIP * at;
    const [least, most] = intervalOf(strip.values.filter(Number.isFinite));
    const ends = [strip.isLog ? least : 0, most];
    const warp = strip.isLog ? Math.log : Number;
    const scale = linearScale([warp(ends[0]), warp(most)], [top + STRIP - 5, top + 18]);
    return { ...strip, top, ends, level: (value: number) => scale(warp(value)) };
  });
  const ticks = laidOut.flatMap(({ ends, level }) =>
    ends.filter(Number.isFinite).map((end) => [-level(end), rounded(end, end < 100 ? 2 : 3)] as const),
  );
  const frame = cFrame(width, HEIGHT, cs, { name: "", interval: [-floor, -1], ticks });
  const { box, x } = frame;

  const keyLevel = stripsTop - 12;
  const thickness = (keyLevel - 12 - TOP) / bands.length;
  const stride = Math.ceil(bands.length / MAX_BANDS);
  const gap = thickness > 3 ? 0.8 : 0;
  const boxesOf = (item: number, wanted: Category, top: number, bottom: number): Box[] =>
    bands[item].stretches
      .filter(({ category }) => category === wanted)
      .map(({ from, to }) => ({ left: x(from), right: x(to), top, bottom }));
  const topOf = (item: number): number => TOP + thickness * Math.min(item, bands.length);

  let keyLeft = box.left + 8;
  const keys: Shape[] = [];
  const inside = LOOKS.map(([category, ink, opacity]): Shape => {
    const name = categoryName(category, language);
    const swatch = { left: keyLeft, right: keyLeft + 9, top: keyLevel - 5, bottom: keyLevel + 4 };
    keys.push(label(name, keyLeft + 12, keyLevel));
    keyLeft += textWidth(name, LABEL_SIZE) + 17;
    const boxes = bands.flatMap((_, item) =>
      item % stride ? [] : boxesOf(item, category, topOf(item), topOf(item + stride) - gap),
    );
    return bars([...boxes, swatch], ink, opacity);
  });
  for (const { name, values, now, top, level } of laidOut) {
    const curve = pathThrough({ ...frame, y: level }, fitted, values);
    inside.push(line(horizontalPath(box, top), "rule", 1), line(curve, "boundary", 1.5));
    keys.push(label(now === undefined ? name : `${name} = ${rounded(now, 3)}`, box.left + 8, top + 10));
  }

  return {
    ...frame.chart(c, inside, keys),
    pick(_, down) {
      const item = Math.floor((down - TOP) / thickness);
      return item in bands ? item : undefined;
    },
    // A thin band is shown thicker, in a frame.
    emphasise(item) {
      const [top, bottom] = [-1, 1].map((side) => topOf(item + 0.5) + (side * Math.max(thickness, 6)) / 2);
      const outline = { left: x(cs[0]) - 2, right: x(cs[cs.length - 1]) + 2, top: top - 1.5, bottom: bottom + 1.5 };
      return [
        bars([outline], "paper"),
        ...LOOKS.map(([category, ink, opacity]) => bars(boxesOf(item, category, top, bottom), ink, opacity)),
        line(boxPath(outline), "highlight", 1.5),
      ];
    },
  };
}
