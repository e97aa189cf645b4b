/**
 * A browser fires no event when a worker is killed, but it does release the worker's Web Locks. So a worker holds a
 * lock for life, and its owner queues for it. An insecure page has no locks, and a sandboxed frame is refused them.
 */

/** In a worker: takes a lock that it never lets go, and then tells its name. */
export async function holdLifeline(tell: (name: string) => void): Promise<void> {
  try {
    const name = `softmargin ${crypto.randomUUID()}`;
    await navigator.locks.request(name, () => new Promise(() => tell(name)));
  } catch {
    // The owner has the worker's silence to go by.
  }
}

/** In its owner: calls back once the worker that holds the lock has ended. */
export async function watchLifeline(name: string, onEnd: () => void): Promise<void> {
  try {
    // A lock that is free from the start proves nothing: the two threads may not see the same locks.
    const isHeld = await navigator.locks.request(name, { ifAvailable: true }, (lock) => !lock);
    if (isHeld) await navigator.locks.request(name, onEnd);
  } catch {
    // As above.
  }
}
