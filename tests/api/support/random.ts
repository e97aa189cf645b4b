/** A seeded source of random numbers: the same seed gives the same sequence. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed | 0;
  }

  /** Uniform in [low, high). The bits are a Weyl sequence put through MurmurHash3's finaliser. */
  uniform(low = 0, high = 1): number {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + (((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * (high - low);
  }

  /** A whole number from `low` to `high`, both included. */
  integer(low: number, high: number): number {
    return Math.floor(this.uniform(low, high + 1));
  }

  /** A number in [low, high) whose logarithm is uniform. */
  logUniform(low: number, high: number): number {
    return Math.exp(this.uniform(Math.log(low), Math.log(high)));
  }

  /** Normally distributed, by the Box–Muller transform. */
  normal(mean = 0, deviation = 1): number {
    return mean + deviation * Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** True with the given probability. */
  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  /** One of the items. */
  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.integer(0, items.length - 1)];
  }

  /** A copy of the items in random order. */
  shuffled<Item>(items: Iterable<Item>): Item[] {
    const left = [...items];
    for (let last = left.length - 1; last > 0; last--) {
      const other = this.integer(0, last);
      [left[last], left[other]] = [left[other], left[last]];
    }
    return left;
  }
}
