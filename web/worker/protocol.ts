/** The messages between a call and a host. A call opens a lane on each host that it uses: a session and its tasks. */
import type { SvmErrorCode } from "../core/errors.js";
import type { FitSettings, Preparation, TaskEnding, TaskKind, TaskKinds, TrainingSet } from "../engine/bindings.js";

/** What a session is built from. */
export interface Workload {
  readonly set: TrainingSet;
  readonly settings: FitSettings;
  /** How many fits of all the rows its tasks are worth. Default 1. */
  readonly effort?: number;
}

/** A task, with its place in the call's list. */
export interface Task<Kind extends TaskKind = TaskKind> {
  readonly index: number;
  readonly input: TaskKinds[Kind]["input"];
}

/** How a task ended. */
export type Outcome<Kind extends TaskKind = TaskKind> = { readonly index: number } & TaskEnding<Kind>;

/** From a call to a host. `timeLeft` is in milliseconds; when it is used up, tasks end with the status `limit`. */
export type Request = { readonly lane: number } & (
  | {
      readonly type: "open";
      readonly kind: TaskKind;
      readonly workload: Workload;
      readonly cacheShare: number;
      readonly timeLeft: number;
    }
  | { readonly type: "queue"; readonly tasks: readonly Task[] }
  | { readonly type: "close" }
);

/** What a lane did in one slice of time. `iterations` counts those of all its tasks so far. */
export interface Advance<Kind extends TaskKind = TaskKind> {
  readonly outcomes: readonly Outcome<Kind>[];
  readonly iterations: number;
  readonly kktViolation: number;
}

/** From a host to a call. A host is spent when its engine has trapped or holds much memory. */
export type Reply = { readonly lane: number } & (
  | { readonly type: "opened"; readonly preparation: Preparation | undefined }
  | ({ readonly type: "advanced" } & Advance)
  | { readonly type: "crashed"; readonly code: SvmErrorCode; readonly message: string }
  | { readonly type: "closed"; readonly isSpent: boolean }
);

/** What a worker receives: first the bytes of the engine, then requests. */
export type ToWorker = { readonly type: "start"; readonly binary: Uint8Array } | Request;

/** What a worker sends: first that its engine runs, with the name of its lifeline if it has one; then replies. */
export type FromWorker = { readonly type: "ready"; readonly lifeline: string | undefined } | Reply;
