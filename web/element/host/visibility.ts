/** Starts figures as they come into view, one to a task, so that many together never hold up the page. */
import { afterMacrotask } from "../../worker/macrotask.js";

const waiting = new Map<Element, () => void>();
const due = new Set<Element>();
let observer: IntersectionObserver | undefined;

/** Calls `start` once, when the element is nearly in view or the page is to be printed. */
export function whenVisible(element: Element, start: () => void): void {
  if (waiting.size === 0) addEventListener("beforeprint", startAll);
  waiting.set(element, start);
  if (typeof IntersectionObserver === "undefined") {
    enqueue(element);
    return;
  }
  observer ??= new IntersectionObserver(
    (entries) =>
      entries.forEach(({ target, isIntersecting }) => (isIntersecting ? enqueue(target) : due.delete(target))),
    { rootMargin: "200px" },
  );
  observer.observe(element);
}

/** Forgets an element, whether or not it is waiting. */
export function stopWaiting(element: Element): void {
  waiting.delete(element);
  due.delete(element);
  observer?.unobserve(element);
  if (waiting.size === 0) removeEventListener("beforeprint", startAll);
}

/** Whether an element has something to show while it waits. */
export function hasPoster(element: Element): boolean {
  return element.querySelector(":scope > :not(script)") !== null;
}

function enqueue(element: Element): void {
  due.add(element);
  afterMacrotask(() => {
    if (due.has(element)) start(element);
  });
}

/** A poster prints better than a figure that has had no time to fit. */
function startAll(): void {
  for (const element of waiting.keys()) if (!hasPoster(element)) start(element);
}

function start(element: Element): void {
  const callback = waiting.get(element);
  stopWaiting(element);
  callback?.();
}
