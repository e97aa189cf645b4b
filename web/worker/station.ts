/** The places where lanes run, as a call sees them: the calling thread, or a worker. */
import { SvmError } from "../core/errors.js";
import { renewed } from "../core/objects.js";
import { engineBinary } from "../engine/binary.js";
import { engineError } from "../engine/engine.js";
import { localEngine, releaseSpentEngine, SPENT_IDLE_MS } from "../engine/local.js";
import { BackgroundTimer } from "../engine/timers.js";
import { Host } from "./host.js";
import { watchLifeline } from "./lifeline.js";
import type { Reply, Request } from "./protocol.js";
import type { Platform, Thread } from "./spawn.js";

/** An idle worker waits this long for the next call, which saves that call its start. A spent one waits only briefly. */
const IDLE_MS = 5000;

/** Calls that keep coming may keep a spent worker for this long. They may well be small ones, which do not need it. */
const SPENT_LIFE_MS = 5000;

/**
 * A busy worker reports after every slice, so where it has no lifeline, silence means death. The wait is long because
 * taking in a large X is one step, and a false alarm loses the job. Giving up on a worker's start loses nothing.
 */
const LONGEST_SILENCE_SECONDS = 60;
const LONGEST_START_SECONDS = 10;

/** For a worker whose lifeline was found free, until it is heard from. */
const LONGEST_DOUBT_SECONDS = 3;

/** Whoever hears from a lane. */
export interface LaneListener {
  onReply(reply: Reply & { type: "opened" | "advanced" }): void;
  onCrash(error: SvmError): void;
}

/** A host, with the listeners of the lanes that are reserved on it. */
export abstract class Station {
  protected listeners = new Map<number, LaneListener>();
  #lanesEver = 0;

  /** Resolves to whether the host runs. Nothing may be sent before. */
  abstract readonly started: Promise<boolean>;

  abstract send(request: Request): void;

  /** How many lanes share this station. */
  get load(): number {
    return this.listeners.size;
  }

  /** Gives the number of a new lane. */
  reserve(listener: LaneListener): number {
    this.listeners = renewed(this.listeners).set(++this.#lanesEver, listener);
    return this.#lanesEver;
  }

  /** Frees a lane, opened or not. Its listener hears no more. */
  release(lane: number): void {
    if (this.listeners.delete(lane)) this.send({ type: "close", lane });
  }

  protected deliver(reply: Reply): void {
    const listener = this.listeners.get(reply.lane);
    if (reply.type === "closed") this.onClosed(reply.isSpent);
    else if (reply.type === "crashed") listener?.onCrash(new SvmError(reply.code, reply.message));
    else listener?.onReply(reply);
  }

  protected abstract onClosed(isSpent: boolean): void;
}

/** The calling thread. */
export class LocalStation extends Station {
  readonly #host = new Host(localEngine, (reply) => this.deliver(reply));
  readonly started = Promise.resolve(true);

  send(request: Request): void {
    this.#host.receive(request);
  }

  protected onClosed(): void {
    releaseSpentEngine();
  }
}

/** A worker, which ends itself when it has been idle for a while. */
export class WorkerStation extends Station {
  readonly started: Promise<boolean>;
  readonly #thread: Thread;
  #settleStart: ((hasStarted: boolean) => void) | undefined;
  #hasEnded = false;
  /** When its heap was first found too large to keep. */
  #spentAt: number | undefined;
  #silentSeconds = 0;
  #longestSilence = LONGEST_START_SECONDS;
  /** Counts silent seconds while there are lanes, and waits for the end while there are none. */
  readonly #timer = new BackgroundTimer();

  constructor(
    platform: Platform,
    private readonly onEnd: (hasDied: boolean) => void,
  ) {
    super();
    this.started = new Promise((resolve) => (this.#settleStart = resolve));
    this.#thread = platform.spawn({
      onMessage: (message) => {
        this.#silentSeconds = 0;
        this.#longestSilence = LONGEST_SILENCE_SECONDS;
        if (message.type === "ready") this.#onReady(message.lifeline);
        else this.deliver(message);
      },
      onDeath: (cause, wasKilled) => {
        // A kill is no sign that workers cannot start here, however early it comes.
        if (wasKilled) this.#finishStart(true);
        this.#end(cause);
      },
    });
    this.#thread.post({ type: "start", binary: engineBinary() });
  }

  send(request: Request): void {
    if (this.#hasEnded) return;
    try {
      this.#thread.post(request);
    } catch (cause) {
      this.#end(cause);
    }
  }

  override reserve(listener: LaneListener): number {
    if (this.load === 0) {
      this.#thread.keepAlive(true);
      this.#silentSeconds = 0;
      this.#watchForSilence();
    }
    return super.reserve(listener);
  }

  override release(lane: number): void {
    super.release(lane);
    if (this.load === 0) this.#thread.keepAlive(false);
    this.#restIfIdle();
  }

  protected onClosed(isSpent: boolean): void {
    this.#spentAt = isSpent ? (this.#spentAt ?? performance.now()) : undefined;
    this.#restIfIdle();
  }

  #onReady(lifeline: string | undefined): void {
    this.#finishStart(true);
    if (!lifeline) return;
    void watchLifeline(
      lifeline,
      () => this.#end(new Error("a worker was killed")),
      () => (this.#longestSilence = LONGEST_DOUBT_SECONDS),
    );
  }

  #finishStart(hasStarted: boolean): void {
    this.#settleStart?.(hasStarted);
    this.#settleStart = undefined;
  }

  /** Ticks are counted, not time, because a laptop's sleep or a frozen tab is not the worker's silence. */
  #watchForSilence(): void {
    this.#timer.set(1000, () => {
      if (++this.#silentSeconds < this.#longestSilence) this.#watchForSilence();
      else this.#end(new Error(`a worker gave no answer for ${this.#silentSeconds} seconds`));
    });
  }

  #restIfIdle(): void {
    if (this.load > 0 || this.#hasEnded) return;
    if (this.#spentAt === undefined) this.#timer.set(IDLE_MS, () => this.#end());
    else if (performance.now() - this.#spentAt < SPENT_LIFE_MS) this.#timer.set(SPENT_IDLE_MS, () => this.#end());
    else this.#end();
  }

  /** The lanes of a worker that never started have lost nothing, and learn from `started` to go elsewhere. */
  #end(cause?: unknown): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#timer.clear();
    this.#thread.terminate();
    this.onEnd(cause !== undefined && !this.#settleStart);
    if (this.#settleStart) this.#finishStart(false);
    else for (const listener of this.listeners.values()) listener.onCrash(engineError(cause));
  }
}
