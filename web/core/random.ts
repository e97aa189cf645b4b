/**
 * Uniform in [0, 1): a Weyl sequence put through MurmurHash3's finaliser. It must never change, or a seed
 * would give other folds, and other points in a figure.
 */
export function seededRandom(state: number): () => number {
  return () => {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
