/** The still pictures that stand in for the figures: before they start, on paper, and without JavaScript. */
import { PANELS } from "../../../element/panels/index.js";
import { stagePicture } from "../../../element/stage/picture.js";
import type { Figure } from "../../../figure/state/figure.js";
import { DARK, LIGHT } from "../../../plot/palette.js";
import { INKS, type Picture, type Theme } from "../../../plot/shapes.js";
import { toSvg } from "../../../plot/svg.js";
import { gridPicture } from "./grid-picture.js";

/** The sizes that a figure's parts have on a wide screen, in CSS pixels. */
const PANEL_WIDTH = 380;
const PLOT_SIZES = { alone: [650, 505], beside: [510, 440], pair: [450, 430], trio: [345, 335] } as const;

/** How much room a plot has. */
export type PlotLayout = keyof typeof PLOT_SIZES;

const BY_VARIABLES: Theme = {
  colours: Object.fromEntries(INKS.map((ink) => [ink, `var(--${ink})`])) as Theme["colours"],
  fontFamily: LIGHT.fontFamily,
};

/** The rules that give the pictures their colours. Paper is always light. */
export function inkRules(): string {
  const inks = ({ colours }: Theme): string => `:root{${INKS.map((ink) => `--${ink}:${colours[ink]}`).join(";")}}`;
  return `${inks(LIGHT)}@media screen and (prefers-color-scheme:dark){${inks(DARK)}}`;
}

/** A figure's plot and panels, as SVG elements whose ids start with `key`. */
export async function poster(figure: Figure, layout: PlotLayout, key: string): Promise<string> {
  const [width, height] = PLOT_SIZES[layout];
  const pictures = [await stagePicture(figure, width, height)];
  for (const name of figure.settings.panels) pictures.push(await panelPicture(figure, name));
  // Like shapes have like ids, and a browser would take each from the first picture, even once that is hidden.
  return pictures
    .map((picture, index) => toSvg(picture, BY_VARIABLES).replace(/(?<= id="|href="#|url\(#)/g, `${key}-${index}-`))
    .join("")
    .replaceAll('role="img"', 'aria-hidden="true"');
}

async function panelPicture(figure: Figure, name: string): Promise<Picture> {
  const part = PANELS.get(name)?.create(figure);
  // The first request starts the work.
  part?.picture?.(PANEL_WIDTH);
  await figure.settled();
  const picture = name === "grid" ? await gridPicture(figure, PANEL_WIDTH) : part?.picture?.(PANEL_WIDTH);
  if (!picture) throw new Error(`The panel "${name}" has no picture.`);
  return picture;
}
