/** Tables whose answers are known from mathematics. */
import { Random } from "../../api/support/random.js";

/**
 * With a linear kernel and C ≥ ½, f(x) = x₁ and (±1, 0) are free, with α = ½. For C from ¼ to ½ they are bounded, and
 * w = (2C, 0).
 */
export const MIRROR = "x,y,class\n-1,0,no\n-3,2,no\n-3,-2,no\n1,0,yes\n3,2,yes\n3,-2,yes\n";

/** One positive point amid four negative ones. By symmetry a linear kernel has w = 0, and b = −1. */
export const SURROUNDED = "x,y,class\n0,0,yes\n1,0,no\n-1,0,no\n0,1,no\n0,-1,no\n";

/** Labels that have nothing to do with the points, which keeps a solver with a large C busy for a very long time. */
export function noise(rows: number): string {
  const random = new Random(1);
  const row = (): string => `${random.uniform(-2, 2)},${random.uniform(-2, 2)},${random.pick(["no", "yes"])}\n`;
  return `x,y,class\n${Array.from({ length: rows }, row).join("")}`;
}

/** 6 ants, 4 bees and 2 cats, of which 5 are wild. Only the weight tells ants from bees. */
export const ANIMALS = [
  "length,height,weight,wild,class",
  ...Array.from({ length: 12 }, (_, row) =>
    [
      ((row * 7) % 12) + 0.5,
      ((row * 5) % 12) / 2,
      row < 6 ? row / 10 : 10 + row / 10,
      row % 5 < 2 && row < 11 ? "yes" : "no",
      row < 6 ? "ant" : row < 10 ? "bee" : "cat",
    ].join(),
  ),
].join("\n");

/** Uneven columns, of which `sold` is a class and `price` a number to predict. */
export const HOUSES = [
  "area,rooms,sold,price",
  ...Array.from({ length: 24 }, (_, row) => {
    const [area, rooms] = [50 + ((row * 37) % 101), 1 + (row % 4)];
    return [
      area,
      rooms,
      (area + 9 * (row % 5)) % 200 > 115 ? "yes" : "no",
      3000 * area + 7001 * (row % 7) + 0.5,
    ].join();
  }),
].join("\n");
