/** The ways in which a figure can travel. Each works out what it has to offer for the figure as it is now. */
import type { Attributes } from "../../element/settings/attributes.js";
import { figurePng, figureSvg } from "../../element/stage/export.js";
import type { Figure } from "../../element/state/figure.js";
import type { PictureSize } from "../../element/types.js";
import { LIGHT } from "../../plot/palette.js";
import { loadDelivery } from "../delivery.js";
import { hashOf } from "../departure.js";
import { WORDS as PAGE_WORDS } from "../words.js";
import { isLocal } from "./address.js";
import { withChoices, type Choices } from "./choices.js";
import { frameSnippet, imageSnippet, notebookSnippet, savedPage, scriptSnippet } from "./snippets.js";
import { WORDS } from "./words.js";

/** More characters than this would choke the editor that they are pasted into. */
const LONGEST_SNIPPET = 300_000;

/** What is to be shared. */
export interface Order {
  readonly figure: Figure;
  readonly choices: Choices;
  /** Those of the figure with its choices made, and all its data inside. */
  readonly attributes: Attributes;
  readonly pictureSize: PictureSize;
}

/** A file that is made when it is asked for. */
export interface Download {
  readonly name: string;
  readonly label: string;
  make(): Promise<Blob>;
}

/** What a way has to offer. */
export interface Offer {
  /** To copy. An iframe's depends on the height of the preview. */
  readonly text?: ((height: number) => string) | undefined;
  readonly downloads: readonly Download[];
  /** Why this way will not do, or not for everyone. The HTML file, which always does, is offered with it. */
  readonly obstacle?: string | undefined;
  /** What else the author should know. */
  readonly advice?: string | undefined;
  /** Whether the figure's attributes travel with it, and so any data that they hold. */
  readonly carriesData: boolean;
  /** The preview, as SVG, if that is not a live figure. */
  readonly picture?: string;
}

/** The ways, in the order of their tabs. */
export const WAYS = { link, frame, script, file, image, notebook };

/** The name of a way. */
export type Way = keyof typeof WAYS;

/** The self-contained page. */
export function htmlFile({ figure, attributes }: Order, label: string): Download {
  const { language } = figure;
  const page = (code: string): string =>
    savedPage(PAGE_WORDS[language].figureTitle, WORDS[language].noScript, attributes, code);
  return {
    name: "svm-figure.html",
    label,
    make: async () => new Blob([page((await scriptTexts()).figure)], { type: "text/html" }),
  };
}

async function link({ figure }: Order): Promise<Offer> {
  const { address, obstacle } = await linkTo("index.html", figure);
  if (address === undefined) return { downloads: [], obstacle, carriesData: false };
  return { text: () => address, downloads: [], obstacle, carriesData: true };
}

async function frame({ figure, choices }: Order): Promise<Offer> {
  const { address, obstacle } = await linkTo("embed.html", figure, choices);
  if (address === undefined) return { downloads: [], obstacle, carriesData: false };
  const title = PAGE_WORDS[choices.lang ?? figure.language].figureTitle;
  return { text: (height) => frameSnippet(address, title, height), downloads: [], obstacle, carriesData: true };
}

/** A script at a local address would serve nobody else, so the snippet then names a copy beside the author's page. */
function script({ figure, attributes }: Order): Offer {
  const name = "svm-figure.js";
  const address = new URL(name, location.href);
  return {
    ...pasted(figure, scriptSnippet(isLocal(address) ? name : address.href, attributes)),
    downloads: [
      download(figure, name, async () => new Blob([(await scriptTexts()).figure], { type: "text/javascript" })),
    ],
    advice: isLocal(address) ? WORDS[figure.language].scriptBeside : undefined,
  };
}

function file(order: Order): Offer {
  return { downloads: [htmlFile(order, WORDS[order.figure.language].saveFile)], carriesData: true };
}

/** A picture is for paper or another's page, so it is light whatever the playground is. */
async function image({ figure, pictureSize }: Order): Promise<Offer> {
  const { language } = figure;
  const picture = await figureSvg(figure, pictureSize, LIGHT);
  const { address, obstacle } = await linkTo("index.html", figure);
  const name = "svm-figure.svg";
  return {
    picture,
    text: () => imageSnippet(name, PAGE_WORDS[language].figureTitle, obstacle ? undefined : address),
    carriesData: !obstacle,
    advice: obstacle && `${WORDS[language].unlinked} ${obstacle}`,
    downloads: [
      download(figure, name, () => Promise.resolve(new Blob([picture], { type: "image/svg+xml" }))),
      download(figure, "svm-figure.png", () => figurePng(figure, pictureSize, LIGHT)),
    ],
  };
}

function notebook({ figure, attributes }: Order): Offer {
  const make = async (): Promise<Blob> => {
    const texts = await scriptTexts();
    return new Blob([texts.figure, texts.widget], { type: "text/javascript" });
  };
  return { ...pasted(figure, notebookSnippet(attributes)), downloads: [download(figure, "widget.js", make)] };
}

/** The address of the figure on one of our pages, if its data fits; and why others could not open it, if so. */
async function linkTo(
  page: string,
  figure: Figure,
  choices?: Choices,
): Promise<{ address?: string; obstacle?: string }> {
  const words = WORDS[figure.language];
  const hash = await hashOf(figure, (state) => (choices ? withChoices(state, choices) : state));
  if (hash === undefined) return { obstacle: words.tooLargeForLink };
  const url = new URL(page, location.href);
  return { address: url.href + hash, ...(isLocal(url) && { obstacle: words.local }) };
}

function pasted({ language }: Figure, snippet: string): Pick<Offer, "text" | "obstacle" | "carriesData"> {
  if (snippet.length > LONGEST_SNIPPET) return { obstacle: WORDS[language].tooLargeToPaste, carriesData: false };
  return { text: () => snippet, carriesData: true };
}

function download({ language }: Figure, name: string, make: Download["make"]): Download {
  return { name, label: WORDS[language].download(name), make };
}

/** The text of svm-figure.js, and what widget.js adds to it. */
function scriptTexts(): Promise<{ figure: string; widget: string }> {
  return loadDelivery("script-texts.js");
}
