import type { Category } from "../../api/index.js";
import { label, LABEL_SIZE, line } from "../draw.js";
import { textWidth } from "../text-layout.js";
import { alphaAxis, type Multipliers } from "./alpha-axis.js";
import { chartFrame, framed, pathThrough, type Chart } from "./chart.js";
import { edgeOf, marginAxis, marginLines } from "./margin-axis.js";
import { markSize, pixelsAlong, withMarks, type PairRows } from "./pair-rows.js";

/** The name of each arm, and what to say in place of the upper one when it is off the chart. */
export type ArmNames = Readonly<Record<Category | "noCeiling", string>>;

/**
 * α against y·f. The conditions of optimality allow only three arms: α = C up to y·f = 1, any α there, and 0 after. A tube
 * has the same arms at each of its two edges.
 */
export function alphaChart(rows: PairRows, given: Multipliers, names: ArmNames, width: number, height: number): Chart {
  const [across, up] = [marginAxis(rows), alphaAxis(given)];
  const frame = chartFrame(width, height, across, up);
  const { box, x, y } = frame;
  const [left, right] = across.interval;
  const isTube = rows.epsilon !== undefined;
  const edge = edgeOf(rows);
  const curves = given.ceilings.map(([ceiling]) => {
    const top = Math.min(ceiling, 2 * up.interval[1]);
    return isTube
      ? pathThrough(frame, [left, -edge, -edge, edge, edge, right], [top, top, 0, 0, top, top])
      : pathThrough(frame, [left, edge, edge, right], [top, top, 0, 0]);
  });
  const hasRoomRight = box.right - x(edge) > textWidth(names.free, LABEL_SIZE) + 16;
  const labels = [
    up.top
      ? label(names.bounded, box.left + 8, y(up.top) - 20, "left", "bounded")
      : label(names.noCeiling, box.left + 8, box.top + 13),
    label(
      names.free,
      x(edge) + (hasRoomRight ? 14 : -14),
      (box.top + box.bottom) / 2,
      hasRoomRight ? "left" : "right",
      "free",
    ),
    isTube ? label(names["non-sv"], x(edge) + 12, y(0)) : label(names["non-sv"], box.right - 8, y(0) - 18, "right"),
  ];
  const marks = { x: pixelsAlong(x, rows.margin, across.shown), y: pixelsAlong(y, given.alpha, up.interval) };
  const shapes = framed(
    frame,
    [...marginLines(frame, rows), line(curves.join(""), "rule", 7, { opacity: 0.55 })],
    labels,
  );
  return withMarks(shapes, rows, marks, markSize(rows.sign.length));
}
