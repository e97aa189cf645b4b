/** Work that may take a moment or many minutes: it starts by itself when it is small, and else when the reader asks. */
import { html, nothing } from "lit/html.js";
import type { Dataset } from "../../data/dataset.js";
import type { Markup } from "../../parts/part.js";
import type { Settings } from "../../settings/settings.js";
import type { Figure } from "../../state/figure.js";
import type { Job, JobControl } from "../../state/jobs.js";
import { pause } from "../../state/pacing.js";
import { explain } from "../../text/trouble.js";
import { WORDS } from "./words.js";

/** Work, in the units of `isSmall`, of about a second. */
const SMALL_WORK = 3e9;
/** Milliseconds without a change before work starts by itself, so that it does not compete with a drag. */
const LULL = 250;
/** Milliseconds between two pictures of work under way. Hundreds of quick fits would else each draw the whole. */
const REDRAW = 80;
/** Milliseconds that work may take if nobody asked for it. */
const PATIENCE = 20_000;

/** What is to be worked out. Two plans of the same rows and key have the same result. */
export interface Plan {
  readonly dataset: Dataset;
  readonly key: string;
  /** How many models it fits, roughly. */
  readonly fits: number;
}

/** A result, whole or in part. */
export interface Outcome {
  /** From 0 to 1. */
  readonly progress: number;
  /** Whether more time might give a better one. */
  readonly isCutShort: boolean;
}

/** What work is given besides its plan. */
export interface Control<Value> extends JobControl<Value> {
  /** For the option `timeLimit` of the next call. */
  readonly timeLeft: () => number | undefined;
  /** What an attempt at the same plan had found when it stopped. What is final in it need not be done again. */
  readonly found?: Value | undefined;
}

/** One attempt at a plan. */
export interface Attempt<Of extends Plan, Value> {
  readonly plan: Of;
  status: "waiting" | "running" | "cancelled" | "ended";
  value: Value | undefined;
  failure?: unknown;
  /** Resolves when it no longer runs. */
  ending?: Promise<void>;
  /** The result for an earlier plan, to show faintly in the meantime. */
  earlier: Value | undefined;
}

/** A kind of work: how a plan follows from a figure, and how it is carried out. */
export interface Task<Of extends Plan, Value> {
  plan(settings: Settings, dataset: Dataset): Of;
  work(control: Control<Value>, plan: Of): Promise<void>;
}

/** Keeps a task in step with a figure. Let it outlive its panel, so that closing a tab loses nothing. */
export class Errand<Of extends Plan, Value extends Outcome> {
  #attempt: Attempt<Of, Value> | undefined;
  #controller = new AbortController();

  constructor(
    private readonly figure: Figure,
    private readonly task: Task<Of, Value>,
  ) {}

  /** How the work stands, once there are rows. Ask on every view, as for any job. */
  follow(): Attempt<Of, Value> | undefined {
    const { dataset, settings, jobs } = this.figure;
    if (!dataset) return undefined;
    const attempt = this.#current() ?? this.#begin(this.task.plan(settings, dataset), false);
    jobs.derive(this.#watch, attempt);
    return attempt;
  }

  /** Starts the work, or goes on with it, with no time limit. */
  start(): void {
    if (this.#attempt) this.#begin(this.#attempt.plan, true);
    this.figure.changed();
  }

  /** Stops the work, and keeps what it has found. */
  cancel(): void {
    this.#controller.abort();
    if (this.#attempt) this.#attempt.status = "cancelled";
    this.figure.changed();
  }

  /** A line with Run, or with a progress bar and Cancel, and any failure. `summary` says what the work is. */
  view({ status, value, failure }: Attempt<Of, Value>, summary: string): Markup {
    const { language } = this.figure;
    const words = WORDS[language];
    const isRunning = status === "running";
    const isWhole = status === "ended" && !value?.isCutShort;
    const note = status === "waiting" ? words.waiting(summary) : summary;
    const toggle = (): void => (isRunning ? this.cancel() : this.start());
    return html`<div class="errand" data-status=${status}>
        <span class="hint" role="status">${status === "cancelled" ? words.cancelled : note}</span>
        ${isRunning ? html`<progress aria-label=${summary} value=${value?.progress ?? 0}></progress>` : nothing}
        <button ?hidden=${isWhole} @click=${toggle}>${isRunning ? words.cancel : words.run}</button>
      </div>
      ${failure ? html`<p class="notice failure" role="alert">${explain(failure, language)}</p>` : nothing}`;
  }

  /** The last attempt, if the figure still asks for its plan. */
  #current(): Attempt<Of, Value> | undefined {
    const { dataset, settings } = this.figure;
    const plan = this.#attempt?.plan;
    const holds = plan && plan.dataset === dataset && plan.key === this.task.plan(settings, dataset).key;
    return holds ? this.#attempt : undefined;
  }

  #begin(plan: Of, isAskedFor: boolean): Attempt<Of, Value> {
    const last = this.#attempt;
    const starts = isAskedFor || isSmall(plan);
    const isAkin = starts && last?.plan.dataset.table === plan.dataset.table;
    const earlier = isAkin ? (last.earlier ?? last.value) : undefined;
    this.#controller.abort();
    this.#controller = new AbortController();
    const value = last?.plan === plan ? last.value : undefined;
    this.#attempt = { plan, status: starts ? "running" : "waiting", value, earlier };
    if (starts) this.#attempt.ending = this.#run(this.#attempt, isAskedFor, last && !isAskedFor ? LULL : 0);
    return this.#attempt;
  }

  async #run(attempt: Attempt<Of, Value>, isAskedFor: boolean, delay: number): Promise<void> {
    const { figure } = this;
    const { signal } = this.#controller;
    let redraw: ReturnType<typeof setTimeout> | undefined;
    const report = (value: Value): void => {
      if (signal.aborted) return;
      attempt.value = value;
      redraw ??= setTimeout(() => {
        redraw = undefined;
        figure.changed();
      }, REDRAW);
    };
    const deadline = performance.now() + PATIENCE;
    const timeLeft = (): number | undefined => (isAskedFor ? undefined : Math.max(deadline - performance.now(), 100));
    // What the reader asked for goes on while it is out of sight.
    const unsubscribe = figure.subscribe(() => {
      if (isAskedFor && this.#current() === attempt) figure.jobs.derive(this.#watch, attempt);
    });
    const failure = await pause(delay, signal)
      .then(() => this.task.work({ signal, timeLeft, report, found: attempt.value }, attempt.plan))
      .catch((thrown: unknown) => thrown);
    unsubscribe();
    clearTimeout(redraw);
    if (signal.aborted) return;
    Object.assign(attempt, { status: "ended", earlier: undefined, failure });
    figure.changed();
  }

  /** As a job, an attempt makes `settled` wait, and is dropped when nothing wants it or the figure stops. */
  readonly #watch: Job<[Attempt<Of, Value>], void> = async ({ signal }, attempt) => {
    signal.addEventListener("abort", () => {
      if (attempt !== this.#attempt) return;
      this.#controller.abort();
      this.#attempt = undefined;
    });
    await attempt.ending;
  };
}

/** Counts each fit as its whole kernel matrix, with an allowance for each entry. */
function isSmall({ dataset: { X }, fits }: Plan): boolean {
  return fits * X.rows * (X.data.length + 20 * X.rows) < SMALL_WORK;
}
