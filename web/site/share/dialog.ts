import { html, nothing, type TemplateResult } from "lit/html.js";
import { segments } from "../../element/parts/inputs.js";
import type { Attributes } from "../../element/settings/attributes.js";
import { Jobs, type Job } from "../../element/state/jobs.js";
import type { Figure } from "../../element/state/figure.js";
import type { Language } from "../../element/text/language.js";
import { explain } from "../../element/text/trouble.js";
import type { PictureSize } from "../../element/types.js";
import { wholeState } from "../departure.js";
import { saveFile } from "../save-file.js";
import { until } from "../until.js";
import { choicesIn, choicesView, presented } from "./choices.js";
import { Preview } from "./preview.js";
import { htmlFile, WAYS, type Offer, type Order, type Saving, type Way } from "./ways.js";
import { WORDS } from "./words.js";

const SHAPES: readonly (readonly [PictureSize, string])[] = [
  [{ width: 800, height: 600 }, "4:3"],
  [{ width: 960, height: 540 }, "16:9"],
  [{ width: 640, height: 640 }, "1:1"],
];

/** What the reader has chosen in the dialog. */
type Wishes = Omit<Order, "figure" | "attributes"> & { readonly way: Way };

/** An offer, with what it answers. */
interface Prepared {
  readonly way: Way;
  readonly order: Order;
  readonly offer: Offer;
}

/** The Share dialog. It is modal, so the figure stays as it was when the dialog opened. */
export class ShareDialog {
  readonly #jobs: Jobs;
  readonly #preview: Preview;
  /** Present while it is open. */
  #state: Promise<Attributes> | undefined;
  #wishes: Wishes = { way: "link", choices: choicesIn({}), pictureSize: SHAPES[0][0] };
  /** How the last copy or download went. */
  #outcome = "";

  constructor(
    private readonly figure: Figure,
    private readonly redraw: () => void,
  ) {
    this.#jobs = new Jobs(redraw);
    this.#preview = new Preview(redraw);
  }

  /** Takes its first choices from the figure of a link. */
  startFrom(attributes: Attributes): void {
    this.#wishes = { ...this.#wishes, choices: choicesIn(attributes) };
  }

  open(way = this.#wishes.way): void {
    const { figure } = this;
    this.#state = until(figure, () => !figure.data.isLoading).then(() => wholeState(figure));
    this.#wish({ way });
    if (!this.#dialog?.open) this.#dialog?.showModal();
    this.#dialog?.querySelector<HTMLElement>(":checked")?.focus();
  }

  close(): void {
    this.#dialog?.close();
  }

  view(language: Language): TemplateResult {
    return html`<dialog class="share" aria-labelledby="share-title" @close=${() => this.#onClose()}>
      ${this.#state ? this.#contents(this.#state, language) : nothing}
    </dialog>`;
  }

  get #dialog(): HTMLDialogElement | null {
    return document.querySelector("dialog.share");
  }

  #contents(state: Promise<Attributes>, language: Language): TemplateResult {
    const words = WORDS[language];
    const { way } = this.#wishes;
    const job = this.#jobs.derive(this.#prepare, state, this.#wishes, language);
    const prepared = job.value?.way === way ? job.value : undefined;
    const ways = (Object.keys(WAYS) as Way[]).map((name) => [name, words.ways[name]] as const);
    const waiting = job.failure
      ? html`<p class="notice failure" role="alert">${explain(job.failure, language)}</p>`
      : html`<p class="hint">${words.preparing}</p>`;
    return html`<div class="heading">
        <h2 id="share-title">${words.title}</h2>
        ${segments(words.way, ways, way, (chosen) => this.#wish({ way: chosen }))}
        <button @click=${() => this.close()}>${words.close}</button>
      </div>
      <div class="offer" aria-busy=${job.isRunning}>
        <p>${words.about[way]} ${prepared?.offer.advice}</p>
        ${prepared ? this.#offerView(prepared, language) : waiting}
      </div>
      ${way === "link" ? nothing : this.#previewView(job.value, language)}`;
  }

  #offerView({ way, order, offer }: Prepared, language: Language): TemplateResult {
    const words = WORDS[language];
    const button = (saving: Saving): TemplateResult =>
      html`<button @click=${() => this.#save(saving, language)}>${saving.label}</button>`;
    const obstacle = html`<p class="notice warning">
      <span>${offer.obstacle}</span> ${button(htmlFile(order, words.saveInstead))}
    </p>`;
    const text = offer.text?.(this.#preview.frameHeight);
    const box = html`<textarea
      readonly
      rows=${way === "image" ? 1 : way === "notebook" ? 6 : 3}
      spellcheck="false"
      aria-label=${words.text}
      .value=${text ?? ""}
      @focus=${({ target }: { target: HTMLTextAreaElement }) => target.select()}
    ></textarea>`;
    const holdsData = "data" in order.attributes && way !== "image" && (text !== undefined || way === "file");
    return html`${offer.obstacle ? obstacle : nothing} ${text === undefined ? nothing : box}
      <div class="row">
        ${text === undefined ? nothing : html`<button @click=${() => this.#copy(text, language)}>${words.copy}</button>`}
        ${offer.savings.map(button)}
        <span role="status">${this.#outcome}</span>
        ${holdsData ? html`<span class="hint">${words.holdsData}</span>` : nothing}
      </div>`;
  }

  #previewView(prepared: Prepared | undefined, language: Language): TemplateResult {
    const { preview, shape } = WORDS[language];
    const picture = prepared?.offer.picture;
    const still = picture
      ? html`<img alt=${preview} src="data:image/svg+xml,${encodeURIComponent(picture)}" />`
      : nothing;
    const { way, choices, pictureSize } = this.#wishes;
    const pictureChoices = html`<div class="choices">
      ${segments(shape, SHAPES, pictureSize, (size) => this.#wish({ pictureSize: size }))}
    </div>`;
    const isStill = way === "image";
    return html`<div class="workbench">
      ${isStill ? pictureChoices : choicesView(choices, language, (made) => this.#wish({ choices: made }))}
      <section class="preview" aria-label=${preview}>
        <h3>${preview}</h3>
        ${isStill ? still : prepared && this.#preview.show(prepared.order.attributes)}
      </section>
    </div>`;
  }

  readonly #prepare: Job<[Promise<Attributes>, Wishes, Language], Prepared> = async (_, state, { way, ...wishes }) => {
    const { figure } = this;
    const order = { ...wishes, figure, attributes: presented(await state, wishes.choices) };
    if (way === "image") await until(figure, () => figure.phase !== "training");
    return { way, order, offer: await WAYS[way](order) };
  };

  /** A frame from another origin, or a page on plain HTTP, may not write to the clipboard. */
  async #copy(text: string, language: Language): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.#change(WORDS[language].copied);
    } catch {
      this.#dialog?.querySelector("textarea")?.focus();
      this.#change(WORDS[language].selected);
    }
  }

  async #save(saving: Saving, language: Language): Promise<void> {
    try {
      saveFile(saving.name, await saving.make());
      this.#change();
    } catch (failure) {
      this.#change(WORDS[language].unsaved(saving.name, explain(failure, language)));
    }
  }

  #wish(patch: Partial<Wishes>): void {
    this.#wishes = { ...this.#wishes, ...patch };
    this.#change();
  }

  #change(outcome = ""): void {
    this.#outcome = outcome;
    this.redraw();
  }

  /** The event comes a task after the closing, by when the dialog may be open again. */
  #onClose(): void {
    if (this.#dialog?.open) return;
    this.#state = undefined;
    this.#jobs.clear();
    this.#preview.clear();
    this.#change();
  }
}
