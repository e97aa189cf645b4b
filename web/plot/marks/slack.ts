import { label, line } from "../draw.js";
import { short } from "../paths.js";
import { clamped } from "../scale.js";
import type { Box, Ink, Shape, Stroke } from "../shapes.js";

/** From a point to its own margin, in pixels. */
export type Segment = readonly [x: number, y: number, footX: number, footY: number];

/** Segments in the style of slack. */
export function slackStroke(segments: readonly Segment[], ink: Ink, width = 1.4, opacity = 0.6): Stroke {
  const path = segments.map((segment) => `M${segment.map(short).join()}`).join("");
  return line(path, ink, width, { opacity });
}

/** One segment made to stand out, with a tick at the margin and a label beside it. */
export function labelledSlack(box: Box, [x, y, footX, footY]: Segment, ink: Ink, text: string): Shape[] {
  const length = Math.hypot(footX - x, footY - y) || 1;
  const [alongX, alongY] = [(footX - x) / length, (footY - y) / length];
  // The label goes on the upper side, and beyond the foot of a segment that ends inside the point's ring.
  const [asideX, asideY] = alongX > 0 ? [alongY, -alongX] : [-alongY, alongX];
  const distance = length > 50 ? Math.min(length / 2 + 10, 90) : Math.max(length, 20) + 10;
  const [labelX, labelY] = [x + distance * alongX + 7 * asideX, y + distance * alongY + 12 * asideY];
  const lean = length > 50 ? asideX : alongX;
  const room = 7.5 * text.length;
  const centre = labelX + (room / 2) * clamped(3 * lean, -1, 1);
  const gap = Math.min(5, length);
  const lines: Segment[] = [
    [x + gap * alongX, y + gap * alongY, footX, footY],
    [footX - 4 * asideX, footY - 4 * asideY, footX + 4 * asideX, footY + 4 * asideY],
  ];
  const [atX, atY] = [
    clamped(centre, box.left + room / 2, box.right - room / 2),
    clamped(labelY, box.top + 10, box.bottom - 10),
  ];
  return [
    slackStroke(lines, "paper", 5, 0.7),
    slackStroke(lines, ink, 2.5, 1),
    { ...label(text, atX, atY, "center", ink), size: 13, bold: true },
  ];
}
