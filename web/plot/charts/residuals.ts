import { bars, line } from "../draw.js";
import { marginStroke } from "../marks/margins.js";
import { horizontalPath } from "../paths.js";
import { intervalOf, padded } from "../scale.js";
import { chartFrame, framed, type Chart } from "./chart.js";
import { marginAxis } from "./margin-axis.js";
import { markSize, pixelsAlong, withMarks, type PairRows } from "./pair-rows.js";

/** The residuals of a regression against its predicted values, which straightens the tube into a band. */
export function residualsChart(rows: PairRows, predicted: Float64Array, width: number, height: number): Chart {
  const { margin, epsilon = 0 } = rows;
  const up = marginAxis(rows);
  const [least, most] = intervalOf(predicted);
  // A flat fit has one predicted value, but for rounding.
  const room = most - least > 1e-6 * up.shown[1] ? 0 : up.shown[1];
  const across = { name: "f(x)", interval: padded([least - room, most + room], 0.06) };
  const frame = chartFrame(width, height, across, up);
  const { box, x, y } = frame;
  const tube = [
    bars([{ ...box, top: y(epsilon), bottom: y(-epsilon) }], "rule", 0.2),
    line(horizontalPath(box, y(0)), "boundary", 1, { opacity: 0.7 }),
    marginStroke(horizontalPath(box, y(epsilon)) + horizontalPath(box, y(-epsilon))),
  ];
  const marks = { x: pixelsAlong(x, predicted, across.interval), y: pixelsAlong(y, margin, up.shown) };
  return withMarks(framed(frame, tube), rows, marks, markSize(margin.length));
}
