/** What a figure takes from the page round it: the language, the colour scheme, the colours and the font. */
import { INKS, type Theme } from "../../plot/shapes.js";
import { languageFor, type Language } from "../text/language.js";

/** Light or dark. */
export type Scheme = "light" | "dark";

/** The language of the nearest `lang`, or else the browser's. */
export function languageAround(element: Element): Language {
  const marked = element.closest("[lang]")?.getAttribute("lang");
  if (marked) return languageFor([marked]);
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? languageAround(root.host) : languageFor(navigator.languages);
}

/** Light text means a dark page. Few hosts declare `color-scheme`, and many ignore the system's. */
export function schemeAround(element: Element): Scheme {
  const [red, green, blue] = channelsOf(getComputedStyle(element).color);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "dark" : "light";
}

/** Each ink is the CSS variable of its name. */
export function themeOf(element: Element): Theme {
  const style = getComputedStyle(element);
  const colours = Object.fromEntries(INKS.map((ink) => [ink, style.getPropertyValue(`--${ink}`).trim()]));
  return { colours: colours as Theme["colours"], fontFamily: style.fontFamily };
}

/**
 * Calls back when any of these may have changed, until the signal aborts. No event tells of a change of style, but
 * `probe` has a transition on the colours that matter, whose end is an event.
 */
export function watchSurroundings(element: Element, probe: Element, onChange: () => void, signal: AbortSignal): void {
  probe.addEventListener("transitionend", onChange, { signal });
  // A hidden element has no transitions, but its animation plays again whenever it is shown.
  probe.addEventListener("animationend", onChange, { signal });
  const languages = new MutationObserver(onChange);
  languages.observe(element.ownerDocument, { subtree: true, attributeFilter: ["lang"] });
  signal.addEventListener("abort", () => languages.disconnect());
  watchDensity(onChange, signal);
}

/** Zooming, or a move to another screen, changes the density without changing any size. */
function watchDensity(onChange: () => void, signal: AbortSignal): void {
  if (typeof matchMedia === "undefined") return;
  const listener = (): void => {
    onChange();
    watchDensity(onChange, signal);
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", listener, { once: true, signal });
}

/** Red, green and blue, from 0 to 255. Only a canvas can convert from the newer colour spaces. */
function channelsOf(colour: string): ArrayLike<number> & Iterable<number> {
  if (!/^(ok|lab|lch|color)/.test(colour)) return colour.match(/[\d.]+/g)?.map(Number) ?? [0, 0, 0];
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return [0, 0, 0];
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
}
