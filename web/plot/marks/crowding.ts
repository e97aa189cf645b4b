import type { Frame } from "../frame.js";

/** The square pixels that a mark of full size likes to have to itself. */
const ROOM = 2500;
const SMALLEST = 0.36;

/** The size, as a fraction of the full one, at which so many marks stay legible in a frame. */
export function markScale({ box }: Frame, count: number): number {
  const room = ((box.right - box.left) * (box.bottom - box.top)) / count;
  return Math.max(SMALLEST, Math.min(1, (room / ROOM) ** 0.28));
}
