import { onTestFinished } from "vitest";
import { readAttributes } from "../../../web/element/settings/attributes.js";
import { Figure } from "../../../web/element/state/figure.js";
import type { Fit } from "../../../web/element/state/fit.js";
import type { Shape } from "../../../web/plot/shapes.js";

/** A figure that has its fit, until the running test ends. */
export async function started(attributes: Record<string, string>): Promise<Figure> {
  const figure = new Figure();
  figure.author(readAttributes(attributes).settings);
  figure.start();
  onTestFinished(() => figure.stop());
  await figure.settled();
  return figure;
}

/** Resolves after the first change to a figure that makes something true. */
export async function until(figure: Figure, isTrue: () => unknown): Promise<void> {
  while (!isTrue()) {
    await new Promise<void>((resume) => {
      const unsubscribe = figure.subscribe(() => (unsubscribe(), resume()));
    });
  }
}

export const sum = (values: ArrayLike<number>): number => Array.from(values).reduce((a, b) => a + b, 0);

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

/** Shapes, with those inside clips and groups. */
export function flattened(shapes: readonly Shape[]): Shape[] {
  return shapes.flatMap((shape) => ("shapes" in shape ? flattened(shape.shapes) : [shape]));
}

export function textsOf(shapes: readonly Shape[]): string[] {
  return flattened(shapes).flatMap((shape) => (shape.kind === "text" ? [shape.text] : []));
}

/** The pixels of the marks that have some ink. */
export function placesOf(shapes: readonly Shape[], ink: string): [x: number, y: number][] {
  return flattened(shapes).flatMap((shape) =>
    shape.kind === "stamps" && shape.glyph.strokes.at(-1)!.ink === ink
      ? Array.from({ length: shape.places.length / 2 }, (_, at): [number, number] => [
          shape.places[2 * at],
          shape.places[2 * at + 1],
        ])
      : [],
  );
}
