/** The one style sheet that all figures share. Being adopted, it needs no leave from a Content Security Policy. */
import css from "css-text:./index.css";
import { DARK, LIGHT } from "../../plot/palette.js";
import { INKS, type Theme } from "../../plot/shapes.js";

const extras: string[] = [];
let sheet: CSSStyleSheet | undefined;

/** Adds rules for panels that a page brings along. */
export function addStyles(rules: string): void {
  extras.push(rules);
  sheet?.replaceSync(allRules());
}

/** Gives a shadow root the styles of a figure, where sheets can be adopted: a simulated DOM goes without. */
export function adoptStyles(root: ShadowRoot): void {
  if (!("adoptedStyleSheets" in (root as object))) return;
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(allRules());
  root.adoptedStyleSheets = [sheet];
}

/** A page sets the ink `positive` as `--svm-positive`. */
function allRules(): string {
  const inks = ({ colours }: Theme): string =>
    INKS.map((ink) => `--${ink}:var(--svm-${ink},${colours[ink]})`).join(";");
  const watched = INKS.map((ink) => `0 0 var(--svm-${ink},#0000)`).join();
  return `.figure{${inks(LIGHT)}}[data-scheme=dark]{${inks(DARK)}}.probe{box-shadow:${watched}}${css}${extras.join("")}`;
}
