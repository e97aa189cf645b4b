/** The least share of a notice that must be in view for it to be read where it is. */
const READABLE = 0.9;

const examined = new WeakSet<Element>();

/**
 * Call it after a figure is drawn. A notice with `data-may-float` that appears out of view while the reader works in its
 * figure floats at the foot of the window, until they press or type elsewhere.
 */
export function floatNewNotices(root: ShadowRoot): void {
  root.querySelectorAll<HTMLElement>("[data-may-float]").forEach((notice) => {
    if (examined.has(notice) || typeof IntersectionObserver === "undefined") return;
    examined.add(notice);
    const observer = new IntersectionObserver(([{ intersectionRatio }]) => {
      observer.disconnect();
      const isInUse = notice.isConnected && root.host.matches(":focus-within, :hover");
      if (isInUse && intersectionRatio < READABLE) float(notice);
    });
    observer.observe(notice);
  });
}

function float(notice: HTMLElement): void {
  notice.popover = "manual";
  notice.showPopover();
  const floating = new AbortController();
  const putBack = (event: Event): void => {
    if (event.composedPath().includes(notice)) return;
    notice.popover = null;
    floating.abort();
  };
  for (const type of ["pointerdown", "keydown"]) {
    notice.ownerDocument.addEventListener(type, putBack, { capture: true, signal: floating.signal });
  }
}
