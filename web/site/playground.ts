import { live } from "lit/directives/live.js";
import { html, nothing, render, type TemplateResult } from "lit/html.js";
import { readAttributes, type Attributes } from "../figure/settings/attributes.js";
import { INITIAL, type Settings } from "../figure/settings/settings.js";
import type { Figure } from "../figure/state/figure.js";
import { figureOf } from "../element/svm-figure.js";
import { languageFor, LANGUAGES, type Language } from "../figure/text/language.js";
import { errorMessage, type Sentence } from "../figure/text/errors.js";
import { AddressBar } from "./address-bar.js";
import { linkNoticeView, readLink, type ParsedLink } from "./read-link.js";
import { acceptFiles, openButton, otherTasksView } from "./data/index.js";
import { lessonPage } from "./lesson/pages.js";
import { hasOwnData, PRESENTATION, withoutData } from "./link-state.js";
import { ShareDialog } from "./share/dialog.js";
import { deleteOldFiles } from "./storage/files.js";
import { loadOwnData } from "./storage/own-data.js";
import { until } from "./until.js";
import { LANGUAGE_NAMES, WORDS } from "./words.js";

/** What opens when no link says otherwise. At this C, the example has points of all three categories. */
const EXAMPLE: Attributes = { c: "3" };

/** The page round the figure: its header, its address, and the way to share it. */
export class Playground {
  readonly #element = document.createElement("svm-figure");
  readonly #figure: Figure = figureOf(this.#element);
  readonly #address = new AddressBar(
    this.#figure,
    () => this.#languageChoice(),
    () => this.#draw(),
  );
  readonly #share = new ShareDialog(this.#figure, () => this.#draw());
  #chosenLanguage: Language | undefined;
  /** The link that was followed, until the reader has answered what it had to say. */
  #parsedLink: ParsedLink | undefined;
  #isDue = false;

  /** Follows the page's address, now and whenever it changes. */
  async start(): Promise<void> {
    this.#element.setAttribute("loading", "eager");
    addEventListener("hashchange", () => void this.#follow());
    acceptFiles(this.#figure);
    await this.#follow();
    this.#figure.subscribe(() => this.#drawSoon());
    // A browser that allows no storage has nothing to delete.
    await deleteOldFiles().catch(() => undefined);
  }

  get #language(): Language {
    return this.#chosenLanguage ?? languageFor(navigator.languages);
  }

  async #follow(): Promise<void> {
    const { href } = location;
    const parsedLink = await readLink(href, loadOwnData);
    if (href !== location.href) return;
    const { attributes = EXAMPLE, omitted, requests, language, isForSharing } = parsedLink;
    this.#parsedLink = parsedLink;
    this.#chosenLanguage = language ?? this.#chosenLanguage;
    this.#show(requests.length > 0 ? withoutData(attributes) : attributes, omitted?.settings);
    if (omitted?.settings) this.#address.resume(omitted.id);
    this.#share.startFrom(attributes);
    this.#draw();
    if (isForSharing) this.#share.open("frame");
    else this.#share.close();
    void this.#fallBackIfEmpty(parsedLink);
  }

  /** Data that cannot be loaded leaves the earlier rows on show, but the page's first link finds none. */
  async #fallBackIfEmpty(parsedLink: ParsedLink): Promise<void> {
    const figure = this.#figure;
    await until(figure, () => figure.dataset !== undefined || figure.data.failure !== undefined);
    if (figure.dataset) return;
    const { failure } = figure.data;
    const sentence: Sentence = (language) => WORDS[language].link.unusable(errorMessage(failure, language));
    this.#parsedLink = { ...parsedLink, problems: [...parsedLink.problems, sentence] };
    this.#show(withoutData(parsedLink.attributes ?? {}));
  }

  /** A figure's panels are among the playground's tabs, so the tab of its first one opens. */
  #show(attributes: Attributes, ownData?: Partial<Settings>): void {
    const { settings } = readAttributes(attributes);
    const wanted = settings.tab ?? settings.panels?.at(0);
    const tab = PRESENTATION.tabs.map((group) => group.split("+")).find((names) => wanted && names.includes(wanted));
    this.#figure.data.checkpoint();
    this.#figure.set({ ...INITIAL, ...ownData, ...settings, ...PRESENTATION, tab: tab?.[0] });
    this.#address.accept();
  }

  #answer(mayFetch: boolean): void {
    if (mayFetch && this.#parsedLink?.attributes) this.#show(this.#parsedLink.attributes);
    this.#parsedLink = undefined;
    this.#draw();
  }

  #languageChoice(): Attributes {
    return this.#chosenLanguage ? { lang: this.#chosenLanguage } : {};
  }

  #chooseLanguage(language: Language): void {
    this.#chosenLanguage = language;
    this.#address.writeSoon();
    this.#draw();
  }

  #drawSoon(): void {
    if (!this.#isDue) queueMicrotask(() => this.#draw());
    this.#isDue = true;
  }

  #draw(): void {
    this.#isDue = false;
    const language = this.#language;
    const words = WORDS[language];
    if (document.title !== words.title || document.documentElement.lang !== language) {
      document.title = words.title;
      // The figure would learn of it only after the header's Open button, which asks the figure, had been drawn.
      document.documentElement.lang = this.#figure.language = language;
    }
    // A reader who was told that the data is missing has now opened some.
    const omitted = this.#parsedLink?.omitted;
    if (omitted && !omitted.settings && hasOwnData(this.#figure.settings)) this.#parsedLink = undefined;
    const unsaved = html`<p class="notice warning">${words.link.unsaved}</p>`;
    const parsedLink = this.#parsedLink ?? { problems: [], requests: [] };
    render(
      html`${this.#header(language)}
        <main>
          ${linkNoticeView(parsedLink, language, (mayFetch) => this.#answer(mayFetch))} ${this.#pocketNotice(language)}
          ${otherTasksView(this.#figure, "new")}
          <div class="unsaved" role="status">${this.#address.isDataUnsaved ? unsaved : nothing}</div>
          ${this.#element}
        </main>
        ${this.#share.view(language)}`,
      document.body,
    );
    this.#share.startWork();
  }

  #header(language: Language): TemplateResult {
    const words = WORDS[language];
    const onLanguage = ({ target }: { target: HTMLSelectElement }): void =>
      this.#chooseLanguage(LANGUAGES[target.selectedIndex]);
    const option = (tag: Language): TemplateResult =>
      html`<option lang=${tag} .selected=${live(tag === language)}>${LANGUAGE_NAMES[tag]}</option>`;
    return html`<header>
      <h1>softmargin</h1>
      <p class="tagline">${words.tagline}</p>
      <div class="actions">
        ${openButton(this.#figure)}
        <button aria-haspopup="dialog" @click=${() => this.#share.open()}>${words.share}</button>
        <a href=${lessonPage(language)}>${words.lesson}</a>
      </div>
      <select aria-label=${words.language} @change=${onLanguage}>
        ${LANGUAGES.map(option)}
      </select>
    </header>`;
  }

  /** Only a link can ask for the pocket algorithm, and no control leads back from it. */
  #pocketNotice(language: Language): TemplateResult | typeof nothing {
    if (this.#figure.settings.mode !== "pocket") return nothing;
    const { pocket, useSvm } = WORDS[language].link;
    const leave = (): void => this.#figure.set({ mode: "svm" });
    return html`<p class="notice"><span>${pocket}</span> <button @click=${leave}>${useSvm}</button></p>`;
  }
}
