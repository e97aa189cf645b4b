/** The one style sheet that all figures share. Being adopted, it needs no leave from a Content Security Policy. */
import css from "css-text:./index.css";
import { DARK, LIGHT } from "../../plot/palette.js";
import { INKS, type Theme } from "../../plot/shapes.js";

const extras: string[] = [];
/** A sheet serves only the document whose window made it, and a figure may be moved into a frame or a pop-up. */
const sheets = new WeakMap<Document, CSSStyleSheet>();

/** Adds rules for panels that a page brings along. */
export function addStyles(rules: string): void {
  extras.push(rules);
  sheets.get(document)?.replaceSync(allRules());
}

/** Gives a shadow root the styles of a figure, where sheets can be adopted: a simulated DOM goes without. */
export function adoptStyles(root: ShadowRoot): void {
  const { ownerDocument } = root;
  if (!ownerDocument.defaultView || !("adoptedStyleSheets" in (root as object))) return;
  let sheet = sheets.get(ownerDocument);
  if (!sheet) {
    sheets.set(ownerDocument, (sheet = new ownerDocument.defaultView.CSSStyleSheet()));
    sheet.replaceSync(allRules());
  }
  root.adoptedStyleSheets = [sheet];
}

/** A page sets the ink `positive` as `--svm-positive`. */
function allRules(): string {
  const inks = ({ colours }: Theme): string =>
    INKS.map((ink) => `--${ink}:var(--svm-${ink},${colours[ink]})`).join(";");
  const watched = INKS.map((ink) => `0 0 var(--svm-${ink},#0000)`).join();
  return `.figure{${inks(LIGHT)}}[data-scheme=dark]{${inks(DARK)}}.probe{box-shadow:${watched}}${css}${extras.join("")}`;
}
