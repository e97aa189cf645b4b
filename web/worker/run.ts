/** Runs the tasks of one call over its lanes, with progress, a time limit and cancellation. */
import type { RunOptions } from "../core/options.js";
import { loadEngine } from "../engine/binary.js";
import type { Failure, Preparation, TaskKind, TaskKinds } from "../engine/bindings.js";
import { Dealer } from "./dealer.js";
import { chooseStations, localStation } from "./pool.js";
import type { Advance, Workload } from "./protocol.js";
import type { Station } from "./station.js";

const PROGRESS_INTERVAL_MS = 50;

/** Tasks of one kind on one training set. */
export interface Plan<Kind extends TaskKind> {
  readonly workload: Workload;
  readonly kind: Kind;
  readonly inputs: readonly TaskKinds[Kind]["input"][];
  /** Called as each task ends, in no fixed order. */
  readonly onResult: (index: number, result: TaskKinds[Kind]["result"]) => void;
  /** When the call was made, by `performance.now()`. */
  readonly startedAt: number;
}

/** How a run ended. Of several tasks that fail, the first in the list is reported, however many lanes there are. */
export type Ending =
  { readonly preparation: Preparation | undefined } | { readonly failure: Failure; readonly index: number };

interface Lane {
  readonly place: number;
  readonly station: Station;
  readonly id: number;
  /** The tasks that it has been dealt and has not finished. */
  readonly held: Set<number>;
}

/** Runs a plan to its end. It rejects with `signal.reason`, with what a callback threw, or with an `SvmError`. */
export async function runTasks<Kind extends TaskKind>(plan: Plan<Kind>, options: RunOptions): Promise<Ending> {
  const { signal } = options;
  // Where the engine cannot run, this says why; a worker would only fail to start.
  await loadEngine();
  if (signal?.aborted) throw signal.reason;

  const run = new Run(plan, options);
  const cancel = (): void => run.abandon(signal?.reason);
  signal?.addEventListener("abort", cancel);
  try {
    return await run.ending;
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}

class Run<Kind extends TaskKind> {
  readonly ending: Promise<Ending>;
  #resolve!: (ending: Ending) => void;
  #reject!: (reason: unknown) => void;
  #isOver = false;

  readonly #lanes = new Set<Lane>();
  #laneCount = 1;
  #dealer!: Dealer;
  #preparation: Preparation | undefined;
  #firstFailure: { readonly failure: Failure; readonly index: number } | undefined;

  #done = 0;
  readonly #iterationsOf: number[] = [];
  #reportedAt = -Infinity;

  constructor(
    private readonly plan: Plan<Kind>,
    private readonly options: RunOptions,
  ) {
    this.ending = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    chooseStations(plan.workload, plan.inputs.length, options.workers ?? "auto", (stations) => {
      this.#laneCount = stations.length;
      this.#dealer = new Dealer(plan.inputs.length, stations.length);
      stations.forEach((station, place) => this.#addLane(station, place));
    }).catch((reason: unknown) => this.abandon(reason));
  }

  /** Rejects at once. The hosts drop their work when they next finish a slice. */
  abandon(reason: unknown): void {
    this.#isOver = true;
    for (const lane of this.#lanes) this.#removeLane(lane);
    this.#reject(reason);
  }

  #addLane(station: Station, place: number, held = new Set(this.#dealer.deal(place, 0))): void {
    const id = station.reserve({
      onReply: (reply) => {
        if (reply.type === "opened") this.#preparation = reply.preparation;
        else this.#guarded(() => this.#absorb(lane, reply));
      },
      onCrash: (error) => this.abandon(error),
    });
    const lane = { place, station, id, held };
    this.#lanes.add(lane);
    if (this.#isOver) this.#removeLane(lane);

    void station.started.then((hasStarted) => {
      if (!this.#lanes.has(lane)) return;
      if (hasStarted) {
        this.#open(lane);
      } else {
        this.#removeLane(lane);
        this.#addLane(localStation(), place, held);
      }
    });
  }

  #open(lane: Lane): void {
    const { kind, workload, startedAt } = this.plan;
    const timeLeft = (this.options.timeLimit ?? Infinity) - (performance.now() - startedAt);
    lane.station.send({ type: "open", lane: lane.id, kind, workload, cacheShare: 1 / this.#laneCount, timeLeft });
    this.#send(lane, [...lane.held]);
    this.#topUp(lane);
  }

  #topUp(lane: Lane): void {
    const dealt = this.#dealer.deal(lane.place, lane.held.size);
    for (const index of dealt) lane.held.add(index);
    if (dealt.length > 0) this.#send(lane, dealt);
  }

  #send(lane: Lane, indices: readonly number[]): void {
    const { inputs } = this.plan;
    const tasks = indices.map((index) => ({ index, input: inputs[index] }));
    lane.station.send({ type: "queue", lane: lane.id, tasks });
  }

  #absorb(lane: Lane, { outcomes, iterations, kktViolation }: Advance): void {
    for (const outcome of outcomes) {
      lane.held.delete(outcome.index);
      if ("failure" in outcome && outcome.index < (this.#firstFailure?.index ?? Infinity)) {
        this.#firstFailure = outcome;
        this.#dealer.dropFrom(outcome.index);
      }
    }
    if (this.#firstFailure) this.#forgetTasksFrom(this.#firstFailure.index, lane);
    // The lane is fed first, so that it works while its results are put together here.
    this.#topUp(lane);
    if (lane.held.size === 0) this.#removeLane(lane);

    for (const outcome of outcomes) {
      if (!("result" in outcome)) continue;
      this.plan.onResult(outcome.index, outcome.result);
      this.#done++;
    }
    this.#iterationsOf[lane.place] = Math.max(this.#iterationsOf[lane.place] ?? 0, iterations);
    this.#reportProgress(kktViolation);
    if (this.#lanes.size === 0) this.#resolve(this.#firstFailure ?? { preparation: this.#preparation });
  }

  /** After a failure only earlier tasks matter, as one of them may fail too. `active` will ask for those not dealt. */
  #forgetTasksFrom(index: number, active: Lane): void {
    for (const lane of this.#lanes) {
      for (const held of lane.held) if (held >= index) lane.held.delete(held);
      if (lane !== active && lane.held.size === 0) this.#removeLane(lane);
    }
  }

  #reportProgress(kktViolation: number): void {
    const now = performance.now();
    const total = this.plan.inputs.length;
    if (this.#isOver || (this.#done < total && now - this.#reportedAt < PROGRESS_INTERVAL_MS)) return;
    this.#reportedAt = now;
    const iterations = this.#iterationsOf.reduce((sum, count) => sum + count, 0);
    this.options.onProgress?.({
      done: this.#done,
      total,
      iterations,
      kktViolation,
      elapsed: now - this.plan.startedAt,
    });
  }

  #removeLane(lane: Lane): void {
    this.#lanes.delete(lane);
    lane.station.release(lane.id);
  }

  #guarded(action: () => void): void {
    try {
      action();
    } catch (reason) {
      this.abandon(reason);
    }
  }
}
