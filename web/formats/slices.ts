/** Reading is written as generators, so that it can pause and let its thread handle input and timers. */
import { yieldToEventLoop } from "../platform/event-loop.js";

/** Work that yields wherever it may pause, with the fraction of the whole that is done if it knows that. */
export type Steps<Result = void> = Generator<number | undefined, Result, undefined>;

/** How a caller watches and cancels reading. */
export interface SliceOptions {
  /** Cancels the call, which then rejects with `signal.reason`. */
  readonly signal?: AbortSignal | undefined;
  /** Called now and then, and once at the end, with an estimate from 0 to 1 that never falls. */
  readonly onProgress?: ((progress: { readonly fraction: number }) => void) | undefined;
}

/** A loop over cells yields after so many, since a generator's step costs more than a cell does. */
export const CELLS_IN_A_STEP = 4096;
const SLICE_MILLISECONDS = 6;

/** Runs work to its end, with a turn of the event loop after each slice. */
export async function runInSlices<Result>(steps: Steps<Result>, { signal, onProgress }: SliceOptions): Promise<Result> {
  let fraction = 0;
  for (;;) {
    if (signal?.aborted) throw signal.reason;
    for (const end = performance.now() + SLICE_MILLISECONDS; performance.now() < end;) {
      const step = steps.next();
      if (step.done) return step.value;
      fraction = Math.max(fraction, step.value ?? 0);
    }
    onProgress?.({ fraction });
    await yieldToEventLoop();
  }
}

/** Runs work to its end with no pause. */
export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** `items.map` for a function that works in steps. The items may take the progress from one fraction to another. */
export function* mapInSteps<Item, Result>(
  items: readonly Item[],
  work: (item: Item, at: number) => Steps<Result>,
  [from, to]: readonly number[] = [0, 0],
): Steps<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(yield* work(item, results.length));
    yield from + ((to - from) * results.length) / items.length;
  }
  return results;
}

/** `items.findIndex`, in steps. */
export function* findCell<Item>(items: ArrayLike<Item>, test: (item: Item, at: number) => unknown): Steps<number> {
  for (let at = 0; at < items.length; at++) {
    if (at % CELLS_IN_A_STEP === 0) yield;
    if (test(items[at], at)) return at;
  }
  return -1;
}

/** `items.forEach`, in steps. */
export function forEachCell<Item>(items: ArrayLike<Item>, visit: (item: Item, at: number) => unknown): Steps<unknown> {
  return findCell(items, (item, at) => void visit(item, at));
}

/** `items.map`, in steps. */
export function* mapCells<Item, Result>(
  items: ArrayLike<Item>,
  change: (item: Item, at: number) => Result,
): Steps<Result[]> {
  const results = new Array<Result>(items.length);
  yield* forEachCell(items, (item, at) => (results[at] = change(item, at)));
  return results;
}

/** The index of each string in its list. */
export function* indexInSteps(items: readonly string[]): Steps<ReadonlyMap<string, number>> {
  const indices = new Map<string, number>();
  yield* forEachCell(items, (item, at) => indices.set(item, at));
  return indices;
}

/** Strings in the order of `sort`, by merging in steps. */
export function* sortInSteps(items: string[]): Steps<string[]> {
  if (items.length <= CELLS_IN_A_STEP) return items.sort();
  const half = items.length >> 1;
  const [front, back] = yield* mapInSteps([items.slice(0, half), items.slice(half)], sortInSteps);
  let [a, b] = [0, 0];
  return yield* mapCells(items, () => (b === back.length || (a < half && front[a] < back[b]) ? front[a++] : back[b++]));
}
