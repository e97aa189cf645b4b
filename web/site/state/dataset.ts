import type { AxisNames } from "../../plot/marks/axes.js";
import type { Points, Sign } from "../../plot/marks/points.js";

/** Points of two classes, with the names that the page shows for them. */
export interface Dataset {
  readonly points: Points;
  readonly axisNames: AxisNames;
  readonly positiveName: string;
  readonly negativeName: string;
}

/** The name of one of the two classes. */
export function className(dataset: Dataset, sign: Sign): string {
  return sign > 0 ? dataset.positiveName : dataset.negativeName;
}

/** The other class. */
export function opposite(sign: Sign): Sign {
  return sign > 0 ? -1 : 1;
}

/** The points, and one more after them. */
export function withPoint({ xy, signs }: Points, x: number, y: number, sign: Sign): Points {
  const longer = new Float64Array(xy.length + 2);
  longer.set(xy);
  longer.set([x, y], xy.length);
  return { xy: longer, signs: [...signs, sign] };
}

/** All the points but the last. */
export function withoutLast({ xy, signs }: Points): Points {
  return { xy: xy.subarray(0, -2), signs: signs.slice(0, -1) };
}
