/** Values that take time to work out, such as a test error. Each is computed only while something shows it. */

/** What a job is given besides its inputs. */
export interface JobControl<Value> {
  readonly signal: AbortSignal;
  /** Shows a value that is not the last. */
  readonly report: (partial: Value) => void;
}

/** A computation. It runs again when one of its inputs is another object or value, and an earlier run is cancelled. */
export type Job<Inputs extends readonly unknown[], Value> = (
  control: JobControl<Value>,
  ...inputs: Inputs
) => Promise<Value>;

/** How a job stands. */
export interface Derived<Value> {
  /** While `isStale`, that of earlier inputs. */
  readonly value: Value | undefined;
  readonly isStale: boolean;
  readonly isRunning: boolean;
  readonly failure: unknown;
}

interface Entry {
  readonly inputs: readonly unknown[];
  readonly controller: AbortController;
  state: Derived<unknown>;
  isWanted: boolean;
}

/** The jobs of one figure. */
export class Jobs {
  readonly #entries = new Map<unknown, Entry>();

  constructor(private readonly onChange: () => void) {}

  get isBusy(): boolean {
    return [...this.#entries.values()].some(({ state }) => state.isRunning);
  }

  /** How a job stands for these inputs, starting it if they are new. Ask on every view: see `sweep`. */
  derive<Inputs extends readonly unknown[], Value>(job: Job<Inputs, Value>, ...inputs: Inputs): Derived<Value> {
    let entry = this.#entries.get(job);
    if (!entry || inputs.some((input, at) => !Object.is(input, entry?.inputs[at]))) {
      entry?.controller.abort();
      const state = { value: entry?.state.value, isStale: true, isRunning: true, failure: undefined };
      entry = { inputs, controller: new AbortController(), state, isWanted: true };
      this.#entries.set(job, entry);
      void this.#run(entry, (control: JobControl<Value>) => job(control, ...inputs));
    }
    entry.isWanted = true;
    return entry.state as Derived<Value>;
  }

  /** Cancels each running job that nothing has asked for since the last sweep. */
  sweep(): void {
    for (const [job, entry] of this.#entries) {
      if (!entry.isWanted && entry.state.isRunning) {
        entry.controller.abort();
        this.#entries.delete(job);
      }
      entry.isWanted = false;
    }
  }

  /** Cancels and forgets them all. */
  clear(): void {
    for (const { controller } of this.#entries.values()) controller.abort();
    this.#entries.clear();
  }

  async #run<Value>(entry: Entry, job: (control: JobControl<Value>) => Promise<Value>): Promise<void> {
    const { signal } = entry.controller;
    const show = (value: Value | undefined, isRunning: boolean, failure?: unknown): void => {
      if (signal.aborted) return;
      entry.state = { value, isStale: false, isRunning, failure };
      this.onChange();
    };
    try {
      show(await job({ signal, report: (partial) => show(partial, true) }), false);
    } catch (failure) {
      show(undefined, false, failure);
    }
  }
}
