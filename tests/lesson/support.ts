import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { DIST, ROOT } from "../../scripts/support/paths.mjs";
import { FittedFigures } from "../../web/site/lesson/build/fitted.js";
import { attributesOf } from "../../web/site/lesson/figures.js";
import { lessonPage } from "../../web/site/lesson/pages.js";
import { train } from "softmargin";

export const figures = new FittedFigures();
export const sum = (values) => [...values].reduce((total, value) => total + value, 0);
export const markdown = (language) => readFileSync(join(ROOT, "web/site/lesson/text", `${language}.md`), "utf8");
export const builtPage = (language) => readFileSync(join(DIST, "site", lessonPage(language)), "utf8");

const pointsOf = ({ X, classOf }) =>
  Array.from(classOf, (place, id) => ({ id, x: [X.data[2 * id], X.data[2 * id + 1]], y: place ? 1 : -1 }));

function kernelOf({ kernel, gamma }) {
  if (kernel === "rbf") return (a, b) => Math.exp(-gamma * ((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2));
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
  return kernel === "linear" ? dot : (a, b) => (1 + dot(a, b)) ** 2;
}

/** Takes only α and b from the solver, proves them optimal by the duality gap, and works out the rest from the formulas. */
export function certified(points, options, { alpha, bias }) {
  const { C } = options;
  const K = kernelOf(options);
  const f = (x) => sum(points.map((point, n) => alpha[n] * point.y * K(point.x, x))) + bias;
  const rows = points.map((point, n) => {
    const yf = point.y * f(point.x);
    const kind = alpha[n] === 0 ? "non-sv" : alpha[n] === C ? "bounded" : "free";
    return { ...point, alpha: alpha[n], yf, slack: Math.max(0, 1 - yf), kind };
  });
  const squaredNorm = sum(rows.map((row) => row.alpha * (row.yf - row.y * bias)));
  const slackSum = sum(rows.map(({ slack }) => slack));
  const objective = sum(alpha) - squaredNorm / 2;

  expect(rows.every((row) => row.alpha >= 0 && row.alpha <= C)).toBe(true);
  expect(sum(rows.map((row) => row.alpha * row.y))).toBeCloseTo(0, 8);
  if (C === Infinity) expect(slackSum).toBeCloseTo(0, 4);
  expect((squaredNorm / 2 + (C === Infinity ? 0 : C * slackSum)) / objective).toBeCloseTo(1, 4);

  const mistakesOn = (others) => others.filter(({ x, y }) => y * f(x) <= 0).length;
  const ofKind = (kind) => rows.filter((row) => row.kind === kind);
  const support = rows.filter((row) => row.alpha > 0);
  const norm = Math.sqrt(squaredNorm);
  return { points, options, rows, support, f, bias, norm, slackSum, objective, ofKind, mistakesOn };
}

/** The same for a regression on one feature, from β and b. */
function certifiedTube({ X, targets }, options, { beta, bias }) {
  const { C, epsilon } = options;
  const K = kernelOf(options);
  const f = (x) => sum(beta.map((each, n) => each * K([X.data[n], 0], [x, 0]))) + bias;
  const rows = Array.from(targets, (y: number, id) => {
    const [x, alpha] = [X.data[id], Math.abs(beta[id])];
    const kind = alpha === 0 ? "non-sv" : alpha === C ? "bounded" : "free";
    return { id, x, y, alpha, kind, residual: y - f(x), slack: Math.max(0, Math.abs(y - f(x)) - epsilon) };
  });
  const halfNorm = sum(rows.map(({ id, x }) => beta[id] * (f(x) - bias))) / 2;
  const dual = sum(rows.map(({ id, y, alpha }) => beta[id] * y - epsilon * alpha)) - halfNorm;

  expect(rows.every(({ alpha }) => alpha <= C)).toBe(true);
  expect(sum(beta)).toBeCloseTo(0, 8);
  expect((halfNorm + C * sum(rows.map(({ slack }) => slack))) / dual).toBeCloseTo(1, 4);
  return { options, rows, f, support: rows.filter(({ alpha }) => alpha > 0) };
}

/** A certified fit of some points. */
export async function refit(points, options) {
  const [X, y] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return certified(points, options, (await train(X, y, options)).solution);
}

/** The certified fit of some attributes. */
export async function fitOf(attributes) {
  const { fit, settings } = await figures.of(attributes);
  const { dataset, options, solutions } = fit!;
  if (dataset.targets) return { ...certifiedTube(dataset, options, solutions[0]), settings };
  const svm = certified(pointsOf(dataset), options, solutions[0]);
  const test = dataset.test ? pointsOf(dataset.test) : [];
  const mistakes = svm.mistakesOn(svm.points);
  const highlighted = svm.rows[settings.highlight[0]];
  return { ...svm, settings, mistakes, test, testError: svm.mistakesOn(test) / test.length, highlighted };
}

/** The certified fit of a figure, or of one of its sides or states, with any changes that a reader might make. */
export const shown = (name, variant?, changes = {}) => fitOf({ ...attributesOf(name, variant), ...changes });

/** The rows that are misclassified when their fold is held out, by one fit for each fold. */
export async function heldOutMistakes({ points, options }, foldOf) {
  const wrong = [];
  for (const fold of new Set(points.map(foldOf))) {
    const { f } = await refit(
      points.filter((point) => foldOf(point) !== fold),
      options,
    );
    wrong.push(...points.filter((point) => foldOf(point) === fold && point.y * f(point.x) <= 0));
  }
  return wrong;
}

/** The share of the rows that are misclassified when left out alone. */
export async function leaveOneOutError(svm) {
  return (await heldOutMistakes(svm, ({ id }) => id)).length / svm.points.length;
}

/** The b at which w has its least total slack, found among the corners of that convex function. */
export function bestBiases({ rows, bias }) {
  const slackAt = (b) => sum(rows.map(({ y, yf }) => Math.max(0, 1 - yf - y * (b - bias))));
  const corners = rows.map(({ y, yf }) => bias + y * (1 - yf));
  const least = Math.min(...corners.map(slackAt));
  const best = corners.filter((b) => slackAt(b) < least + 1e-9);
  return [Math.min(...best), Math.max(...best)];
}
