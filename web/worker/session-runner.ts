/** Runs the sessions of one thread round-robin, a time slice each. The same code serves workers and the calling thread. */
import { SvmError } from "../core/errors.js";
import type { Session } from "../engine/bindings.js";
import { type Engine, engineError } from "../engine/engine.js";
import { afterMacrotask } from "../platform/event-loop.js";
import type { FinishedTask, Reply, Request, SliceReport, Task } from "./protocol.js";

/** Half a frame is short enough for a page to stay smooth, and long enough to make the yields between slices cheap. */
const SLICE_MS = 8;

/** About a millisecond of work, after which the clock is read. */
const WORK_PER_STEP = 1e6;

/** A session of the engine, with the tasks that wait for it. */
class TaskQueue {
  readonly #tasks: Task[] = [];
  #isMidTask = false;
  #pastIterations = 0;
  /** When the task under way began, and its work since then. */
  #startedAt = 0;
  #work = 0;

  constructor(
    readonly engine: Engine,
    readonly session: Session,
    private deadline: number,
    private sliceMs: number,
  ) {}

  get hasWork(): boolean {
    return this.#tasks.length > 0;
  }

  enqueue(tasks: readonly Task[]): void {
    this.#tasks.push(...tasks);
  }

  /** Works for one slice, or until the queue is empty. Slices double until they have their full length. */
  runSlice(): SliceReport {
    const until = performance.now() + this.sliceMs;
    this.sliceMs = Math.min(2 * this.sliceMs, SLICE_MS);
    const finished: FinishedTask[] = [];
    do {
      const task = this.#step();
      if (task) finished.push(task);
    } while (this.hasWork && performance.now() < until);
    const { iterations, kktViolation } = this.session.progress();
    return { finished, iterations: this.#pastIterations + (this.#isMidTask ? iterations : 0), kktViolation };
  }

  #step(): FinishedTask | undefined {
    const { session } = this;
    const { index, input } = this.#tasks[0];
    const now = performance.now();
    if (!this.#isMidTask) {
      session.start(input);
      [this.#startedAt, this.#work] = [now, 0];
    } else if (now > this.#startedAt) {
      session.expectStopAfter((this.#work / (now - this.#startedAt)) * (this.deadline - now));
    }
    if (now >= this.deadline) {
      session.stop();
      this.deadline = Infinity;
    }
    const ending = session.advance(WORK_PER_STEP);
    this.#work += WORK_PER_STEP;
    this.#isMidTask = !ending;
    if (!ending) return undefined;

    this.#tasks.shift();
    if ("result" in ending && "iterations" in ending.result) this.#pastIterations += ending.result.iterations;
    return { index, ...ending };
  }
}

/** The side of the protocol that computes: it takes requests, and sends replies. */
export class SessionRunner {
  /** The queue of each session, by its id. The session that has waited longest comes first. */
  readonly #queues = new Map<number, TaskQueue>();
  #isSliceScheduled = false;
  #isInEngine = false;

  constructor(
    private readonly currentEngine: () => Engine,
    private readonly reply: (reply: Reply) => void,
    private readonly firstSliceMs = SLICE_MS,
  ) {}

  /** Acts on a request. Every "close" is answered, also for a session that has crashed. */
  receive(request: Request): void {
    // A user's kernel may cancel its own call, and a session cannot be freed while it runs.
    if (this.#isInEngine) {
      queueMicrotask(() => this.receive(request));
      return;
    }
    const { sessionId } = request;
    switch (request.type) {
      case "open":
        this.#replyOrCrash(sessionId, () => this.#open(request));
        break;
      case "queue":
        this.#queues.get(sessionId)?.enqueue(request.tasks);
        this.#scheduleSlice();
        break;
      case "close":
        this.reply({ type: "closed", sessionId, shouldDiscardEngine: this.#close(sessionId) });
        break;
    }
  }

  #open({ sessionId, kind, workload, cacheShare, timeLeft }: Request & { type: "open" }): Reply {
    const deadline = performance.now() + timeLeft;
    const engine = this.currentEngine();
    return engine.use((bindings) => {
      const session = new bindings.Session(kind, workload.set, workload.settings, cacheShare);
      this.#queues.set(sessionId, new TaskQueue(engine, session, deadline, this.firstSliceMs));
      return { type: "opened", sessionId, preparation: session.preparation() };
    });
  }

  /** Returns whether to discard the session's engine. A session that is gone has crashed, and so broken its engine. */
  #close(sessionId: number): boolean {
    const queue = this.#queues.get(sessionId);
    this.#queues.delete(sessionId);
    try {
      queue?.engine.use(() => queue.session.delete());
      return queue?.engine.shouldDiscard ?? true;
    } catch {
      return true;
    }
  }

  /** An idle runner starts in a microtask, so that a small fit is drawn in the same frame as the input that caused it. */
  #scheduleSlice(): void {
    if (this.#isSliceScheduled) return;
    this.#isSliceScheduled = true;
    void Promise.resolve().then(() => this.#runNextSlice());
  }

  #firstWithWork(): [number, TaskQueue] | undefined {
    for (const entry of this.#queues) if (entry[1].hasWork) return entry;
    return undefined;
  }

  /** Every slice is followed by a turn of the event loop, also in a loop of small calls. */
  #runNextSlice(): void {
    const next = this.#firstWithWork();
    this.#isSliceScheduled = next !== undefined;
    if (!next) return;
    afterMacrotask(() => this.#runNextSlice());
    const [sessionId, queue] = next;
    // Inserting the session again moves it to the back.
    this.#queues.delete(sessionId);
    this.#queues.set(sessionId, queue);
    this.#replyOrCrash(sessionId, () => ({ type: "advanced", sessionId, ...queue.engine.use(() => queue.runSlice()) }));
  }

  /** Sends the reply that `compute` returns. If that throws, it drops the session and reports the crash. */
  #replyOrCrash(sessionId: number, compute: () => Reply): void {
    let reply: Reply;
    this.#isInEngine = true;
    try {
      reply = compute();
    } catch (cause) {
      const { code, notice, message } = cause instanceof SvmError ? cause : engineError(cause);
      this.#queues.delete(sessionId);
      reply = { type: "crashed", sessionId, code, reason: notice ?? message };
    }
    this.#isInEngine = false;
    this.reply(reply);
  }
}
