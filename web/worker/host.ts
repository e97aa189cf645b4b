/** Runs the lanes of one thread in turn, a slice at a time. The same code serves workers and the calling thread. */
import { SvmError } from "../core/errors.js";
import { renewed } from "../core/objects.js";
import type { Session } from "../engine/bindings.js";
import { type Engine, engineError } from "../engine/engine.js";
import { afterMacrotask } from "./macrotask.js";
import type { Advance, Outcome, Reply, Request, Task } from "./protocol.js";

/** Half a frame: short enough for a page to stay smooth, and long enough to make the turns between them cheap. */
const SLICE_MS = 8;

/** About a millisecond of work, after which the clock is read. */
const WORK_PER_STEP = 1e6;

/** A session and its tasks. */
class HostedLane {
  readonly #queue: Task[] = [];
  #isMidTask = false;
  #pastIterations = 0;

  constructor(
    readonly engine: Engine,
    readonly session: Session,
    private deadline: number,
    private sliceMs: number,
  ) {}

  get hasWork(): boolean {
    return this.#queue.length > 0;
  }

  enqueue(tasks: readonly Task[]): void {
    this.#queue.push(...tasks);
  }

  /** Works for one slice, or until the queue is empty. Slices double until they have their full length. */
  advance(): Advance {
    const until = performance.now() + this.sliceMs;
    this.sliceMs = Math.min(2 * this.sliceMs, SLICE_MS);
    const outcomes: Outcome[] = [];
    do {
      const outcome = this.#step();
      if (outcome) outcomes.push(outcome);
    } while (this.hasWork && performance.now() < until);
    const { iterations, kktViolation } = this.session.progress();
    return { outcomes, iterations: this.#pastIterations + (this.#isMidTask ? iterations : 0), kktViolation };
  }

  #step(): Outcome | undefined {
    const { session } = this;
    const { index, input } = this.#queue[0];
    if (!this.#isMidTask) session.start(input);
    if (performance.now() >= this.deadline) {
      session.stop();
      this.deadline = Infinity;
    }
    const ending = session.advance(WORK_PER_STEP);
    this.#isMidTask = !ending;
    if (!ending) return undefined;

    this.#queue.shift();
    if ("result" in ending && "iterations" in ending.result) this.#pastIterations += ending.result.iterations;
    return { index, ...ending };
  }
}

/** The side of the protocol that computes. */
export class Host {
  /** In the order of their turns. */
  #lanes = new Map<number, HostedLane>();
  #isTurnDue = false;

  constructor(
    private readonly currentEngine: () => Engine,
    private readonly reply: (reply: Reply) => void,
    private readonly firstSliceMs = SLICE_MS,
  ) {}

  /** Acts on a request. Every "close" is answered, also for a lane that has crashed. */
  receive(request: Request): void {
    const { lane: id } = request;
    switch (request.type) {
      case "open":
        this.#attempt(id, () => this.#open(request));
        break;
      case "queue":
        this.#lanes.get(id)?.enqueue(request.tasks);
        this.#planTurn();
        break;
      case "close":
        this.reply({ type: "closed", lane: id, isSpent: this.#close(id) });
        break;
    }
  }

  #open({ lane, kind, workload, cacheShare, timeLeft }: Request & { type: "open" }): Reply {
    const deadline = performance.now() + timeLeft;
    const engine = this.currentEngine();
    return engine.use((bindings) => {
      const session = new bindings.Session(kind, workload.set, workload.settings, cacheShare);
      this.#lanes = renewed(this.#lanes).set(lane, new HostedLane(engine, session, deadline, this.firstSliceMs));
      return { type: "opened", lane, preparation: session.preparation() };
    });
  }

  /** Says whether the lane's engine is spent. A lane that is gone has crashed, and so broken its engine. */
  #close(id: number): boolean {
    const lane = this.#lanes.get(id);
    this.#lanes.delete(id);
    try {
      return lane?.engine.use(() => (lane.session.delete(), lane.engine.isSpent)) ?? true;
    } catch {
      return true;
    }
  }

  /** A host at rest starts within the present task, so that a small fit makes the same frame as the input behind it. */
  #planTurn(): void {
    if (this.#isTurnDue) return;
    this.#isTurnDue = true;
    void Promise.resolve().then(() => this.#takeTurn());
  }

  #nextInTurn(): [number, HostedLane] | undefined {
    for (const entry of this.#lanes) if (entry[1].hasWork) return entry;
    return undefined;
  }

  /** Every turn is followed by one of the event loop, also in a loop of small calls. */
  #takeTurn(): void {
    const next = this.#nextInTurn();
    this.#isTurnDue = next !== undefined;
    if (!next) return;
    afterMacrotask(() => this.#takeTurn());
    const [id, lane] = next;
    this.#lanes.delete(id);
    this.#lanes.set(id, lane);
    this.#attempt(id, () => {
      const advance = lane.engine.use(() => lane.advance());
      return { type: "advanced", lane: id, ...advance };
    });
  }

  /** Sends the reply that `compute` gives, or else the news that the lane has crashed. */
  #attempt(id: number, compute: () => Reply): void {
    let reply: Reply;
    try {
      reply = compute();
    } catch (cause) {
      const { code, message } = cause instanceof SvmError ? cause : engineError(cause);
      this.#lanes.delete(id);
      reply = { type: "crashed", lane: id, code, message };
    }
    this.reply(reply);
  }
}
