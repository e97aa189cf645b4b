import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Recorder } from "../../../web/figure/analysis/steps/history.js";
import { iterates, type Iterate } from "../../../web/figure/analysis/steps/iterates.js";
import { pace, Player } from "../../../web/figure/analysis/steps/player.js";
import { Run } from "../../../web/figure/analysis/steps/run.js";
import type { Figure } from "../../../web/figure/state/figure.js";
import { until } from "../../../web/site/until.js";
import { started } from "../support.js";
import { recomputed } from "./support.js";

async function allIterates({ fit, pair }: Figure): Promise<Iterate[]> {
  const all = [];
  for await (const iterate of iterates(fit!, pair, new AbortController().signal)) all.push(iterate);
  return all;
}

async function playerAt(step: number, attributes: Record<string, string> = { c: "3" }) {
  const figure = await started(attributes);
  const player = new Player(figure, () => false);
  onTestFinished(() => player.leave());
  player.seek(step);
  await until(figure, () => player.now?.step === step || player.now?.isLast);
  return { figure, player };
}

describe("the iterates", () => {
  test("have the objectives, the f and the moves that their α gives, and only the last is final", async () => {
    const figure = await started({ c: "3" });
    const all = await allIterates(figure);
    expect(all[0].solution.alpha).toEqual(new Float64Array(40));
    all.forEach(({ step, fit, solution, primal, dual, moves, isLast }, at) => {
      const truth = recomputed(fit);
      expect([isLast, fit.isFinal]).toEqual([at === all.length - 1, at === all.length - 1]);
      expect(step).toBe(isLast ? figure.solution!.report.iterations : at);
      expect(primal).toBeCloseTo(truth.primal, 7);
      expect(dual).toBeCloseTo(truth.dual, 7);
      expect(fit.decide(fit.dataset.X)[7] * truth.y[7]).toBeCloseTo(truth.margin[7], 9);
      if (at === 0 || isLast) return;
      const before = all[at - 1].solution.alpha;
      const changed = [...before.keys()].filter((row) => before[row] !== solution.alpha[row]);
      expect(fit.changedRows).toEqual(changed);
      const expected = changed.map((id) => ({ id, from: before[id], to: solution.alpha[id] }));
      expect(moves).toEqual(changed.length > 2 ? [] : expected);
    });
  });

  test("of many classes are those of the pair on show, with γ and the scaling of all the rows", async () => {
    const figure = await started({ dataset: "iris", scale: "standard", pair: "versicolor,virginica" });
    const { dataset, decide, solutions } = figure.fit!;
    const all = await allIterates(figure);
    const finished = decide(dataset.X);
    const [first, last] = [all[0], all.at(-1)!].map(({ fit }) => fit.decide(dataset.X));
    finished.forEach((f, at) => {
      expect(first[at]).toBeCloseTo(at % 3 === 2 ? all[0].solution.bias : f, 9);
      expect(last[at]).toBeCloseTo(f, 5);
    });
    figure.showStep(all[3].fit);
    expect([figure.pair, figure.phase]).toEqual([2, "unconverged"]);
    expect(figure.solution).toBe(all[3].solution);
    expect(figure.solution!.rows).toEqual(solutions[2].rows);
  });
});

describe("a long run", () => {
  test("is recorded in bounded memory, evenly, from its first step to its latest", () => {
    const recorder = new Recorder();
    for (let step = 0; step <= 100_001; step++) recorder.add({ step, primal: 2 * step, dual: step });
    recorder.add({ step: 5, primal: 0, dual: 0 });
    const { history } = recorder;
    expect(history.length).toBeGreaterThan(500);
    expect(history.length).toBeLessThan(1100);
    expect(history.at(-1)).toEqual({ step: 100_001, primal: 200_002, dual: 100_001 });
    expect(history.slice(0, -1).every(({ step }, at) => step === at * history[1].step)).toBe(true);
  });

  test("makes a step that it no longer holds again, to the bit", async () => {
    const { fit } = await started({ dataset: "overlapping", size: "4000", kernel: "linear" });
    const run = new Run(fit!, 0);
    onTestFinished(() => run.close());
    const early = await run.reach(4, () => true);
    const late = await run.reach(150, () => true);
    expect(await run.reach(150, () => true)).toBe(late);
    const again = await run.reach(4, () => true);
    expect(again).not.toBe(early);
    expect([late.step, again.step, again.solution.alpha]).toEqual([150, 4, early.solution.alpha]);
  });

  test.each([false, true])("plays in under a minute, with less motion: %s", (isCalm) => {
    let time = 0;
    for (let step = 0; step < 1e5; step += pace(step, isCalm).stride) {
      time += pace(step, isCalm).wait;
      expect(pace(step, isCalm).wait).toBeGreaterThanOrEqual(isCalm ? 1000 : 50);
    }
    expect(time).toBeLessThan(60_000);
  });
});

describe("the player", () => {
  test("adds up quick presses, goes back, and stops at both ends", async () => {
    const { figure, player } = await playerAt(0);
    for (const by of [1, 1, 1, 1, 1, -1] as const) player.step(by);
    await until(figure, () => player.now?.step === 4 && !player.isMoving);
    expect(figure.fit).toBe(player.now!.fit);
    for (let press = 0; press < 9; press++) player.step(-1);
    await until(figure, () => player.now?.step === 0);
    player.seek(Infinity);
    await until(figure, () => player.now?.isLast);
    expect([figure.phase, figure.fit!.model]).toEqual(["converged", figure.fitter.fit!.model]);
    const last = player.now!;
    player.step(-1);
    await until(figure, () => player.now?.step === last.previousStep);
    expect(figure.phase).toBe("unconverged");
    player.step(1);
    await until(figure, () => player.now === last && !player.isMoving);
  });

  test("plays to the end and stops there, and stands still while paused", async () => {
    const { figure, player } = await playerAt(0);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const playUntil = async (isThere: () => unknown) => {
      player.play();
      while (!isThere()) await vi.advanceTimersByTimeAsync(50);
    };
    await playUntil(() => player.now!.step >= 3);
    player.pause();
    const paused = player.now;
    await vi.advanceTimersByTimeAsync(5000);
    expect([player.now, player.isMoving]).toEqual([paused, false]);
    await playUntil(() => player.now!.isLast);
    expect([player.isMoving, figure.phase, vi.getTimerCount()]).toEqual([false, "converged", 0]);
  });

  test.each<[string, (figure: Figure) => void]>([
    ["C changes", (figure) => figure.set({ c: 2 })],
    ["a row goes", (figure) => figure.data.edit([[0, "removed"]])],
    ["other data is asked for", (figure) => figure.set({ dataset: "moons" })],
    ["another pair is chosen", (figure) => figure.set({ pair: ["setosa", "virginica"] })],
  ])("gives the figure its own fit back when %s", async (_, change) => {
    const { figure, player } = await playerAt(2, { dataset: "iris" });
    player.play();
    change(figure);
    await figure.settled();
    expect([player.now, player.run, player.isMoving, player.failure]).toEqual([undefined, undefined, false, undefined]);
    expect(figure.fit).toBe(figure.fitter.fit);
    expect(figure.phase).toBe("converged");
  });

  test("skips to the figure's own fit when the end is slow to come", async () => {
    const { figure, player } = await playerAt(1, { c: "100" });
    let clock = performance.now();
    const slow = vi.spyOn(performance, "now").mockImplementation(() => (clock += 50));
    onTestFinished(() => slow.mockRestore());
    player.seek(Infinity);
    await until(figure, () => !player.isMoving);
    expect([player.now, player.skippedTo === figure.fit, figure.phase]).toEqual([undefined, true, "converged"]);
  });

  test("stays where it is when only the view changes", async () => {
    const { figure, player } = await playerAt(2);
    figure.data.pointAt(3);
    figure.set({ legend: "none" });
    expect(figure.fit).toBe(player.now!.fit);
  });
});
