import { sum } from "../../../web/core/lists.js";
import { PANELS } from "../../../web/element/panels/index.js";
import type { Figure } from "../../../web/figure/state/figure.js";
import type { Fit } from "../../../web/figure/state/fit.js";
import type { Picture, Shape } from "../../../web/plot/shapes.js";
import { flattened } from "../support.js";

/** A two-class fit in the plane, worked out again from its α and b alone. `score` is Σ αyK, without b. */
export function recomputed({ dataset, options, solutions: [{ alpha, bias }] }: Fit) {
  const { data } = dataset.X;
  const y = Array.from(dataset.classOf, (place) => 2 * place - 1);
  const kernel = (i: number, j: number): number => {
    const [a, b, c, d] = [data[2 * i], data[2 * i + 1], data[2 * j], data[2 * j + 1]];
    if (options.kernel === "linear") return a * c + b * d;
    return Math.exp(-(options.gamma as number) * ((a - c) ** 2 + (b - d) ** 2));
  };
  const score = y.map((_, i) => sum(y.map((sign, j) => alpha[j] * sign * kernel(i, j))));
  const margin = y.map((sign, i) => sign * (score[i] + bias));
  const slack = sum(margin.map((value) => Math.max(0, 1 - value)));
  const halfNorm = sum(y.map((sign, i) => alpha[i] * sign * score[i])) / 2;
  return { y, score, margin, slack, primal: halfNorm + options.C * slack, dual: sum(alpha) - halfNorm };
}

/** The still picture of a panel, once its work is done. */
export async function pictureOf(figure: Figure, name: string, width = 400): Promise<Picture | undefined> {
  const part = PANELS.get(name)!.create(figure);
  part.picture!(width);
  await figure.settled();
  return part.picture!(width);
}

/** The pixels of the marks that have some ink. */
export function placesOf(shapes: readonly Shape[], ink: string): [x: number, y: number][] {
  return flattened(shapes).flatMap((shape) =>
    shape.kind === "stamps" && shape.glyph.strokes.at(-1)!.ink === ink
      ? Array.from({ length: shape.positions.length / 2 }, (_, at): [number, number] => [
          shape.positions[2 * at],
          shape.positions[2 * at + 1],
        ])
      : [],
  );
}
