/** 0, 1 … length − 1. */
export function range(length: number): number[] {
  return listOf(length, (index) => index);
}

/** The total of some numbers. */
export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The mean of the values that are not NaN. */
export function mean(values: readonly number[]): number {
  const known = values.filter((value) => !Number.isNaN(value));
  return sum(known) / known.length;
}

/** The list of what `itemAt` gives for 0, 1 … length − 1. It is several times faster than `Array.from`. */
export function listOf<Item>(length: number, itemAt: (at: number) => Item): Item[] {
  const items = [];
  for (let at = 0; at < length; at++) items.push(itemAt(at));
  return items;
}

/** The items that have keys of the same JSON, together. Groups and their items keep the order in which they came. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const given = keyOf(item);
    const key = typeof given === "number" ? given : JSON.stringify(given);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
