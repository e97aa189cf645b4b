import type { Sign } from "../../plot/marks/points.js";
import { STRINGS } from "../strings.js";
import type { Dataset } from "./dataset.js";

const [COLS, ROWS] = [8, 5];
const CELL = 0.6;
const NOISE = 0.9;
const SEED = 7;

/** Forty points, each somewhere in its own cell of a grid, labelled by their side of a wave with some noise. */
export function example(): Dataset {
  const random = uniform(SEED);
  const xy = [];
  const signs: Sign[] = [];
  for (let cell = 0; cell < COLS * ROWS; cell++) {
    const x = CELL * ((cell % COLS) - COLS / 2 + 0.1 + 0.8 * random());
    const y = CELL * (Math.floor(cell / COLS) - ROWS / 2 + 0.1 + 0.8 * random());
    xy.push(x, y);
    signs.push(y + NOISE * (2 * random() - 1) > 0.6 * Math.sin(1.5 * x) ? 1 : -1);
  }
  const { axes, positive, negative } = STRINGS.example;
  return {
    points: { xy: Float64Array.from(xy), signs },
    axisNames: axes,
    positiveName: positive,
    negativeName: negative,
  };
}

/** Park and Miller's generator, in (0, 1). */
function uniform(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => (state = (state * 48271) % modulus) / modulus;
}
