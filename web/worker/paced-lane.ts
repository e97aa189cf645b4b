import type { PairFit, PairTask, Preparation, TaskEnding } from "../engine/bindings.js";
import { localStation } from "./pool.js";
import type { Workload } from "./protocol.js";

/** A lane on the calling thread that is given one task at a time. In between it holds memory, and nothing else. */
export class PacedLane {
  preparation: Preparation | undefined;
  readonly #id: number;
  #resolve: ((ending: TaskEnding<"pair">) => void) | undefined;
  #reject: ((reason: unknown) => void) | undefined;
  #fault: { readonly reason: unknown } | undefined;
  readonly #cancel = (): void => this.#fail(this.signal?.reason);

  /** The engine must be loaded. */
  constructor(
    workload: Workload,
    timeLeft: number,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.#id = localStation().reserve({
      onReply: (reply) => {
        if (reply.type === "opened") this.preparation = reply.preparation;
        else for (const outcome of reply.outcomes) this.#resolve?.(outcome as { result: PairFit });
      },
      onCrash: (error) => this.#fail(error),
    });
    signal?.addEventListener("abort", this.#cancel);
    if (signal?.aborted) this.#cancel();
    else localStation().send({ type: "open", lane: this.#id, kind: "pair", workload, cacheShare: 1, timeLeft });
  }

  /** Rejects with `signal.reason` or an `SvmError`, also for what has happened since the last task. */
  async run(input: PairTask): Promise<TaskEnding<"pair">> {
    if (this.#fault) throw this.#fault.reason;
    return new Promise((resolve, reject) => {
      [this.#resolve, this.#reject] = [resolve, reject];
      localStation().send({ type: "queue", lane: this.#id, tasks: [{ index: 0, input }] });
    });
  }

  close(): void {
    this.signal?.removeEventListener("abort", this.#cancel);
    localStation().release(this.#id);
  }

  #fail(reason: unknown): void {
    this.#fault = { reason };
    this.close();
    this.#reject?.(reason);
  }
}
