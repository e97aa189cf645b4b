/**
 * Settles a disagreement with a peer. The peers round the kernel to single precision, which a large C magnifies until
 * held-out rows change sides.
 */
import { check, fit, sum } from "./measure.mjs";
import { splitRows } from "./workloads.mjs";

const LARGEST_VIOLATION = 1e-6;

/** How many held-out rows a Gaussian classifier's optimum gets wrong. Plain sums in double prove it to be the optimum. */
export async function wrongAtOptimum(rows, { options, heldOut }) {
  const { C, gamma } = options;
  const [kept, held] = splitRows(rows, heldOut);
  const { alpha, bias, classes } = (await fit(kept, { kernel: "rbf", C, gamma, exact: true })).model.solution;
  const [training, test] = [kept, held].map(({ X: { data, cols }, y }) =>
    y.map((label, row) => ({ x: data.slice(row * cols, (row + 1) * cols), sign: label === classes[1] ? 1 : -1 })),
  );
  const kernel = (x, z) => Math.exp(-gamma * sum(x.map((value, column) => (value - z[column]) ** 2)));
  const margin = ({ x, sign }) => sign * (bias + sum(training.map((z, n) => alpha[n] * z.sign * kernel(x, z.x))));
  const violations = training.map((row, n) => {
    const excess = margin(row) - 1;
    return Math.max(alpha[n] > 0 ? excess : 0, alpha[n] < C ? -excess : 0, -alpha[n], alpha[n] - C);
  });
  const imbalance = Math.abs(sum(training.map(({ sign }, n) => sign * alpha[n])));
  check(Math.max(imbalance, ...violations) <= LARGEST_VIOLATION, `At C = ${C}, γ = ${gamma}, our fit is not optimal.`);
  return test.filter((row) => margin(row) <= 0).length;
}
