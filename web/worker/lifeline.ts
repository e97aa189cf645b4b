/**
 * A browser fires no event when a worker is killed, but it does release the worker's Web Locks. So a worker holds a
 * lock for life, and its owner queues for it. An insecure page has no locks, and a sandboxed frame is refused them.
 */

/** In a worker: takes a lock that it never lets go, and then tells its name, or that there is none. */
export async function holdLifeline(tell: (name?: string) => void): Promise<void> {
  try {
    const name = `softmargin ${crypto.randomUUID()}`;
    await navigator.locks.request(name, () => new Promise(() => tell(name)));
  } catch {
    tell();
  }
}

/**
 * In its owner: calls `onEnd` once the worker that holds the lock has ended. A lock that is free from the start is only
 * cause for doubt: the worker may be dead already, but the two threads may also not see the same locks.
 */
export async function watchLifeline(name: string, onEnd: () => void, onDoubt: () => void): Promise<void> {
  try {
    const isHeld = await navigator.locks.request(name, { ifAvailable: true }, (lock) => !lock);
    await navigator.locks.request(name, isHeld ? onEnd : onDoubt);
  } catch {
    // The owner has the worker's silence to go by.
  }
}
