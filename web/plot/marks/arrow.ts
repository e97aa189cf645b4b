import { label, line } from "../draw.js";
import { short } from "../paths.js";
import type { Shape, Stroke } from "../shapes.js";
import type { Segment } from "./slack.js";

/** An arrow from the start of a segment to its end. */
export function arrowStroke([x, y, tipX, tipY]: Segment, head = 10): Stroke {
  const angle = Math.atan2(y - tipY, x - tipX);
  const barb = (turn: number): number[] => [tipX + head * Math.cos(angle + turn), tipY + head * Math.sin(angle + turn)];
  const [shaft, barbs] = [
    [x, y, tipX, tipY],
    [...barb(0.45), tipX, tipY, ...barb(-0.45)],
  ];
  return line(`M${shaft.map(short).join()}M${barbs.map(short).join()}`, "highlight", 2.5);
}

/** The same with a name beyond its tip. */
export function labelledArrow(segment: Segment, name: string): Shape[] {
  const [x, y, tipX, tipY] = segment;
  const text = label(name, tipX + (tipX - x) / 5, tipY + (tipY - y) / 5, "center", "highlight");
  return [arrowStroke(segment), { ...text, size: 15, bold: true }];
}
