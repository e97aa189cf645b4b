/** A stretch of the task list that is still to be dealt: from `start` up to, but not including, `end`. */
interface Stretch {
  start: number;
  end: number;
}

/** Keeps a message, and the wait for a lane's last hand, small. */
const LARGEST_HAND = 256;

/**
 * Deals the tasks of a call to its lanes. Neighbouring tasks share kernel values, so each lane gets a contiguous run:
 * two lanes share a stretch of the list and work from its ends inward, until they meet wherever the work balances.
 */
export class Dealer {
  readonly #stretches: Stretch[] = [];
  readonly #stretchOf: Stretch[] = [];

  constructor(
    taskCount: number,
    private readonly laneCount: number,
  ) {
    const startOf = (lane: number): number => Math.round((taskCount * Math.min(lane, laneCount)) / laneCount);
    for (let lane = 0; lane < laneCount; lane += 2) {
      const stretch = { start: startOf(lane), end: startOf(lane + 2) };
      this.#stretches.push(stretch);
      this.#stretchOf.push(stretch, stretch);
    }
  }

  /**
   * More tasks for a lane that has `held` unfinished ones. It gets them before it runs out, so that it never waits for
   * a message; but hands shrink towards the end, and the last tasks go to whichever lanes are free first.
   */
  deal(lane: number, held: number): number[] {
    const left = this.#stretches.reduce((sum, stretch) => sum + lengthOf(stretch), 0);
    const size = Math.min(Math.ceil(left / (4 * this.laneCount)), LARGEST_HAND);
    if (held > size || (held > 0 && left < this.laneCount)) return [];

    if (lengthOf(this.#stretchOf[lane]) === 0) {
      this.#stretchOf[lane] = this.#stretches.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));
    }
    const stretch = this.#stretchOf[lane];
    const length = Math.min(size, lengthOf(stretch));
    return Array.from({ length }, () => (lane % 2 === 0 ? stretch.start++ : --stretch.end));
  }

  /** Deals no task from `index` on. */
  dropFrom(index: number): void {
    for (const stretch of this.#stretches) stretch.end = Math.max(stretch.start, Math.min(stretch.end, index));
  }
}

function lengthOf({ start, end }: Stretch): number {
  return end - start;
}
