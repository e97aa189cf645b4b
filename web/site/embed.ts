/** embed.html: the figure of a link, filling a frame. The page loads the classic script first. */
import { html, render } from "lit/html.js";
import type { Attributes } from "../element/settings/attributes.js";
import { languageFor } from "../element/text/language.js";
import type { SvmFigureElement } from "../element/types.js";
import { arrivalView, readLink, withoutData, type Arrival } from "./arrival.js";
import { shortHash } from "./link.js";
import { followScheme } from "./scheme.js";
import { WORDS } from "./words.js";
import "./styles/embed.css";

let figure: SvmFigureElement | undefined;
const updateScheme = followScheme(() => figure?.theme);

async function follow(): Promise<void> {
  const { hash } = location;
  const arrival = await readLink(location);
  if (hash !== location.hash) return;
  const { attributes = {}, requests } = arrival;
  draw(arrival, figureWith(requests.length > 0 ? withoutData(attributes) : attributes));
}

function draw(arrival: Arrival, element: SvmFigureElement): void {
  const language = arrival.language ?? languageFor(navigator.languages);
  const { figureTitle, openInPlayground } = WORDS[language];
  const onAnswer = (mayFetch: boolean): void =>
    draw({ ...arrival, problems: [], requests: [] }, mayFetch ? figureWith(arrival.attributes ?? {}) : element);
  // The reader may have moved points, so the link is written when it is about to be used.
  const refresh = async ({ target }: { target: HTMLAnchorElement }): Promise<void> => {
    if (arrival.requests.length > 0) return;
    target.hash = (await shortHash({ ...element.state, ...(arrival.language && { lang: language }) })) ?? location.hash;
  };
  figure = element;
  document.documentElement.lang = language;
  document.title = figureTitle;
  updateScheme();
  render(
    html`<main>
        <h1 class="visually-hidden">${figureTitle}</h1>
        ${arrivalView(arrival, language, onAnswer)} ${element}
      </main>
      <footer>
        <a href="index.html${location.hash}" target="_blank" rel="noopener" @pointerenter=${refresh} @focus=${refresh}
          >${openInPlayground}</a
        >
      </footer>`,
    document.body,
  );
}

function figureWith(attributes: Attributes): SvmFigureElement {
  const element = document.createElement("svm-figure");
  for (const [name, text] of Object.entries(attributes)) element.setAttribute(name, text);
  return element;
}

addEventListener("hashchange", () => void follow());
void follow();
