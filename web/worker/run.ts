/** Runs the tasks of one call on its executors, with progress, a time limit and cancellation. */
import type { RunOptions } from "../core/options.js";
import { loadEngine } from "../engine/binary.js";
import type { Failure, Preparation, TaskKind, TaskKinds } from "../engine/bindings.js";
import { onAbort } from "../platform/abort.js";
import { checkMemory, suggestRank } from "./estimates.js";
import type { Executor } from "./executor.js";
import { chooseExecutors, localExecutor } from "./pool.js";
import type { SliceReport, Workload } from "./protocol.js";
import { TaskScheduler } from "./task-scheduler.js";

const PROGRESS_INTERVAL_MS = 50;

/** Tasks of one kind on one training set. */
export interface TaskList<Kind extends TaskKind> {
  readonly workload: Workload;
  readonly kind: Kind;
  readonly inputs: readonly TaskKinds[Kind]["input"][];
  /** Called as each task ends, in no fixed order. */
  readonly onResult: (index: number, result: TaskKinds[Kind]["result"]) => void;
  /** When the call was made, by `performance.now()`. */
  readonly startedAt: number;
}

/** How a run ended. Of several tasks that fail, the first in the list is reported, however many threads there are. */
export type RunResult =
  { readonly preparation: Preparation | undefined } | { readonly failure: Failure; readonly index: number };

/** A run's record of one of its sessions. */
interface SessionHandle {
  /** The session's number in the `TaskScheduler`. */
  readonly slot: number;
  readonly executor: Executor;
  readonly sessionId: number;
  /** The indices of the tasks that the session was assigned and has not finished. */
  readonly pending: Set<number>;
}

/** Runs all the tasks. It rejects with `signal.reason`, with what a callback threw, or with an `SvmError`. */
export async function runTasks<Kind extends TaskKind>(tasks: TaskList<Kind>, options: RunOptions): Promise<RunResult> {
  const { signal } = options;
  checkMemory(tasks.workload, tasks.kind);
  // Where the engine cannot run, this says why; a worker would only fail to start.
  await loadEngine();
  if (signal?.aborted) throw signal.reason;

  const run = new Run(tasks, options);
  return run.result.finally(onAbort(signal, () => run.abort(signal?.reason)));
}

class Run<Kind extends TaskKind> {
  readonly result: Promise<RunResult>;
  #resolve!: (result: RunResult) => void;
  #reject!: (reason: unknown) => void;
  #isAborted = false;

  readonly #sessions = new Set<SessionHandle>();
  readonly #scheduler: TaskScheduler;
  #preparation: Preparation | undefined;
  #firstFailure: { readonly failure: Failure; readonly index: number } | undefined;

  #done = 0;
  readonly #iterationsOfSlot: number[] = [];
  #reportedAt = -Infinity;

  constructor(
    private readonly tasks: TaskList<Kind>,
    private readonly options: RunOptions,
  ) {
    this.result = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    const executors = chooseExecutors(tasks.workload, tasks.inputs.length, options.workers ?? "auto");
    this.#scheduler = new TaskScheduler(tasks.inputs.length, executors.length);
    executors.forEach((executor, slot) =>
      this.#addSession(executor, slot, new Set(this.#scheduler.nextBatch(slot, 0))),
    );
  }

  /** Rejects at once. Each thread drops its work when its current slice ends. */
  abort(reason: unknown): void {
    this.#isAborted = true;
    for (const session of this.#sessions) this.#removeSession(session);
    this.#reject(reason);
  }

  #addSession(executor: Executor, slot: number, pending: Set<number>): void {
    const sessionId = executor.reserve({
      onReply: (reply) => {
        try {
          if (reply.type === "opened") this.#preparation = reply.preparation;
          else this.#onSlice(session, reply);
        } catch (reason) {
          this.abort(reason);
        }
      },
      onCrash: (error) => this.abort(error),
    });
    const session = { slot, executor, sessionId, pending };
    this.#sessions.add(session);

    void executor.started.then((hasStarted) => {
      if (!this.#sessions.has(session)) return;
      if (hasStarted) {
        this.#open(session);
      } else {
        this.#removeSession(session);
        this.#addSession(localExecutor(), slot, pending);
      }
    });
  }

  #open(session: SessionHandle): void {
    const { kind, workload, startedAt } = this.tasks;
    const timeLeft = (this.options.timeLimit ?? Infinity) - (performance.now() - startedAt);
    const cacheShare = 1 / this.#scheduler.slotCount;
    session.executor.send({ type: "open", sessionId: session.sessionId, kind, workload, cacheShare, timeLeft });
    this.#send(session, [...session.pending]);
    this.#assignMore(session);
  }

  #assignMore(session: SessionHandle): void {
    const batch = this.#scheduler.nextBatch(session.slot, session.pending.size);
    for (const index of batch) session.pending.add(index);
    if (batch.length > 0) this.#send(session, batch);
  }

  #send({ executor, sessionId }: SessionHandle, indices: readonly number[]): void {
    const tasks = indices.map((index) => ({ index, input: this.tasks.inputs[index] }));
    executor.send({ type: "queue", sessionId, tasks });
  }

  #onSlice(session: SessionHandle, { finished, iterations, kktViolation }: SliceReport): void {
    for (const task of finished) {
      session.pending.delete(task.index);
      if ("failure" in task && task.index < (this.#firstFailure?.index ?? Infinity)) {
        this.#firstFailure = task;
        this.#scheduler.dropFrom(task.index);
      }
    }
    if (this.#firstFailure) this.#dropTasksFrom(this.#firstFailure.index, session);
    // The session gets its next tasks first, so that it works while its results are handled here.
    this.#assignMore(session);
    if (session.pending.size === 0) this.#removeSession(session);

    for (const task of finished) {
      if (!("result" in task)) continue;
      this.tasks.onResult(task.index, task.result);
      this.#done++;
    }
    this.#iterationsOfSlot[session.slot] = Math.max(this.#iterationsOfSlot[session.slot] ?? 0, iterations);
    this.#reportProgress(kktViolation);
    if (this.#sessions.size === 0) this.#resolve(this.#firstFailure ?? { preparation: this.#preparation });
  }

  /**
   * After a failure only the earlier tasks matter, as one of them may fail too. The `reporting` session is kept even if
   * it has none, to take those that are not yet assigned.
   */
  #dropTasksFrom(firstDropped: number, reporting: SessionHandle): void {
    for (const session of this.#sessions) {
      for (const index of session.pending) if (index >= firstDropped) session.pending.delete(index);
      if (session !== reporting && session.pending.size === 0) this.#removeSession(session);
    }
  }

  #reportProgress(kktViolation: number): void {
    const now = performance.now();
    const total = this.tasks.inputs.length;
    if (this.#isAborted || (this.#done < total && now - this.#reportedAt < PROGRESS_INTERVAL_MS)) return;
    this.#reportedAt = now;
    const iterations = this.#iterationsOfSlot.reduce((sum, count) => sum + count, 0);
    const elapsed = now - this.tasks.startedAt;
    const suggestedRank = suggestRank(this.tasks.workload, this.tasks.kind, elapsed);
    this.options.onProgress?.({
      done: this.#done,
      total,
      iterations,
      kktViolation,
      elapsed,
      ...(suggestedRank && { suggestedRank }),
    });
  }

  #removeSession(session: SessionHandle): void {
    this.#sessions.delete(session);
    session.executor.release(session.sessionId);
  }
}
