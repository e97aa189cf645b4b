/** Finds the name that a mistaken one stands for. */

/**
 * The name that was probably meant: one that `aliases` gives for it, or else the nearest in spelling, if it is near.
 * Case and punctuation are ignored, so the keys of `aliases` are in lower case and have none.
 */
export function suggest(
  given: string,
  names: readonly string[],
  aliases: Readonly<Record<string, string>> = {},
): string | undefined {
  const plain = plainly(given.slice(0, 40));
  if (Object.hasOwn(aliases, plain)) return aliases[plain];
  const distances = names.map((name) => editDistance(plain, plainly(name)));
  const least = Math.min(...distances);
  return least <= Math.min(2, plain.length / 3) ? names[distances.indexOf(least)] : undefined;
}

/** A name in lower case and without punctuation. */
export function plainly(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, "");
}

/** Levenshtein's distance, one row of its table at a time. */
function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++)
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + Number(a[i] !== b[j])));
    above = row;
  }
  return above[b.length];
}
