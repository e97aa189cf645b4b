import { isDeepStrictEqual } from "node:util";
import { gridSearch, leaveOneOut } from "softmargin";
import { check, COMMON_OPTIONS, fastest, sum, timed } from "../measure.mjs";
import { wrongAtOptimum } from "../recheck.mjs";
import { figure, ratio, startTable } from "../table.mjs";
import { hasData, loadRows } from "../workloads.mjs";

const powersOfTwo = (from, to) => Array.from({ length: (to - from) / 2 + 1 }, (_, at) => 2 ** (from + 2 * at));

const GAUSSIAN = { kernel: "rbf", degree: 3, coef0: 0 };
const GUIDE_GRID = { grid: { C: powersOfTwo(-5, 15), gamma: powersOfTwo(-15, 3) }, folds: 5 };
const HOMEWORK = { C: 0.1, grid: { gamma: [1, 10, 100, 1000, 10_000] }, holdOuts: { count: 100, size: 1000 } };

/** How many rows of svmguide1 are wrong in scikit-learn's 3,089 separate fits at C = 2, γ = 2. */
const GUIDE_WRONG = 97;

/** How many of the splits a peer fits. Its time is scaled up to all of them. */
const SAMPLED_HOLD_OUTS = 4;
const SAMPLED_LEFT_OUT_ROWS = 200;

/** A cell whose error is further than this from a peer's, on the same splits, must have exactly that of the optimum. */
const ERROR_TOLERANCE = 0.002;

/** Each resolves to our time and iterations, a remark on the answer, and the times of the other sides. */
export const PARTS = {
  grid1: (plan) => searchGuide("svmguide1", plan),
  grid3: (plan) => searchGuide("svmguide3", plan),
  "leave-one-out1": async (plan) =>
    leaveOutAllSides(await guideRows("svmguide1"), { C: 2, gamma: 2 }, plan, GUIDE_WRONG),
  "leave-one-out3": async (plan) => leaveOutAllSides(await guideRows("svmguide3"), { C: 128, gamma: 0.125 }, plan),
  homework: async (plan) => searchAllSides(await digitRows(), HOMEWORK, SAMPLED_HOLD_OUTS, plan),
  "grid-workers": async (plan) => compareWorkers(await guideRows("svmguide1"), GUIDE_GRID, plan),
};

/** Model selection against the fastest of the peers, and with two workers against one. */
export async function selection(plan) {
  if (!hasData()) return;
  const headings = ["work", "iterations", "softmargin", ...plan.peers.map(({ name }) => name), "ratio", "answer"];
  const printRow = startTable("Model selection, in seconds", headings);
  for (const name of plan.parts) {
    const { seconds, iterations, remark, theirs = [], baseline = Math.min(...theirs) } = await PARTS[name](plan);
    const cells = plan.peers.map((_, place) => (place in theirs ? figure(theirs[place]) : ""));
    printRow([
      name,
      iterations,
      figure(seconds),
      ...cells,
      baseline < Infinity ? ratio(baseline / seconds) : "",
      remark,
    ]);
  }
}

/** With `scale` each fold learns its own scaling, and so shares no kernel. A peer's work is the same with and without. */
async function searchGuide(name, plan) {
  const rows = await guideRows(name);
  const result = await searchAllSides(rows, GUIDE_GRID, GUIDE_GRID.folds, plan);
  const { seconds } = await fastest(plan.runs, () => measure(gridSearch, rows, { ...GUIDE_GRID, scale: "minmax" }));
  const against = result.theirs.length > 0 ? `, ${ratio(Math.min(...result.theirs) / seconds)}` : "";
  return { ...result, remark: `${result.remark}; with scale ${figure(seconds)}${against}` };
}

async function searchAllSides(rows, options, sampleSize, { peers, runs }) {
  const ours = await fastest(runs, () => measure(gridSearch, rows, options));
  const { cells, best, heldOut } = ours.value;
  check(
    cells.every(({ status }) => status === "optimal"),
    "Some cells of the grid did not converge.",
  );
  const sample = evenSample(heldOut.length, sampleSize);
  const sampledRows = sum(sample.map((split) => heldOut[split].length));
  const jobs = cells.flatMap((cell) =>
    sample.map((split) => ({ options: { ...GAUSSIAN, ...options, ...cell.options }, heldOut: heldOut[split] })),
  );
  const theirs = [];
  let widestGap = 0;
  for (const peer of peers) {
    const results = await peer.validate(rows, jobs);
    for (const [place, cell] of cells.entries()) {
      const ofCell = (all) => all.slice(place * sample.length, (place + 1) * sample.length);
      const ourWrong = Math.round(sum(sample.map((split) => cell.foldErrors[split] * heldOut[split].length)));
      const gap = Math.abs(ourWrong - sum(ofCell(results).map(({ wrong }) => wrong))) / sampledRows;
      widestGap = Math.max(widestGap, gap);
      if (gap <= ERROR_TOLERANCE) continue;
      const right = sum(await Promise.all(ofCell(jobs).map((job) => wrongAtOptimum(rows, job))));
      check(ourWrong === right, `At ${JSON.stringify(cell.options)}, we have ${ourWrong} rows wrong, not ${right}.`);
    }
    theirs.push((sum(results.map(({ seconds }) => seconds)) * heldOut.length) / sample.length);
  }
  const agreement = peers.length > 0 ? `; cells within ${percent(widestGap)}` : "";
  return { ...ours, theirs, remark: `${percent(best.error)} at ${JSON.stringify(best.options)}${agreement}` };
}

async function leaveOutAllSides(rows, options, { peers, runs }, known) {
  const ours = await fastest(runs, () => measure(leaveOneOut, rows, options));
  const { wrong, refits, warnings } = ours.value;
  if (known) check(wrong.length === known, `Leave-one-out has ${wrong.length} rows wrong, and should have ${known}.`);
  check(warnings.length === 0, warnings.join(" "));
  const sample = evenSample(rows.y.length, SAMPLED_LEFT_OUT_ROWS);
  const jobs = sample.map((row) => ({ options: { ...GAUSSIAN, ...options }, heldOut: [row] }));
  const theirs = [];
  for (const peer of peers) {
    const results = await peer.validate(rows, jobs);
    const disputed = sample.filter((row, at) => wrong.includes(row) !== (results[at].wrong === 1));
    check(disputed.length === 0, `${peer.name} differs on the left-out rows ${disputed.join(", ")}.`);
    theirs.push((sum(results.map(({ seconds }) => seconds)) * rows.y.length) / sample.length);
  }
  return { ...ours, theirs, remark: `${wrong.length} wrong, ${refits} refits` };
}

async function compareWorkers(rows, options, { runs }) {
  const one = await fastest(runs, () => measure(gridSearch, rows, { ...options, workers: 1 }));
  const two = await fastest(runs, () => measure(gridSearch, rows, { ...options, workers: 2 }));
  const isSame = isDeepStrictEqual(one.value.cells, two.value.cells);
  check(isSame, "The cells of the grid depend on the number of workers.");
  return {
    ...two,
    baseline: one.seconds,
    remark: `${isSame ? "same" : "other"} cells; 1 worker ${figure(one.seconds)}`,
  };
}

/** One whole call, by default on the calling thread. */
async function measure(select, { X, y }, options) {
  let iterations;
  const onProgress = (progress) => (iterations = progress.iterations);
  return {
    ...(await timed(() => select(X, y, { ...COMMON_OPTIONS, workers: 0, onProgress, ...options }))),
    iterations,
  };
}

/** The middles of `size` equal stretches of 0 … count − 1. */
function evenSample(count, size) {
  return Array.from({ length: size }, (_, at) => Math.floor(((at + 0.5) * count) / size));
}

function percent(fraction) {
  return `${(100 * fraction).toFixed(2)}%`;
}

function digitRows() {
  return loadRows({ train: "course/features.train", positive: 0 }, "train");
}

/** A set of LIBSVM's guide as dense rows, with each feature that varies mapped onto [−1, 1]. */
async function guideRows(name) {
  const { X, y } = await loadRows({ train: `libsvm/${name}` }, "train");
  const all = Array.from({ length: X.cols }, () => y.map(() => 0));
  y.forEach((_, row) => {
    for (let at = X.indptr[row]; at < X.indptr[row + 1]; at++) all[X.indices[at]][row] = X.data[at];
  });
  const columns = all.filter((values) => values.some((value) => value !== values[0]));
  const cols = columns.length;
  const data = new Float64Array(y.length * cols);
  columns.forEach((values, column) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    values.forEach((value, row) => (data[row * cols + column] = (2 * (value - low)) / (high - low) - 1));
  });
  return { X: { data, rows: y.length, cols }, y };
}
