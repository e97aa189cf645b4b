/** A figure, as its reader works it. Each action waits until the picture has caught up. */
import type { Locator, Page } from "playwright-core";
import type { SvmFigureElement } from "../../../web/element/types.js";
import { serve } from "./browser.js";

/** A page with the classic script and some markup. */
export function pageWith(markup: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <title>Notes</title><link rel="icon" href="data:,"><script src="/svm-figure.js"></script>
    <body style="font-family: system-ui, sans-serif"><main>${markup}</main>`;
}

export class FigureOnPage {
  readonly element: Locator;

  constructor(
    readonly page: Page,
    selector = "svm-figure >> nth=0",
  ) {
    this.element = page.locator(selector);
  }

  /** Opens a page that has some markup, and some more files beside it. Returns its first figure. */
  static async show(page: Page, markup: string, files: Record<string, string> = {}): Promise<FigureOnPage> {
    await page.goto(`${await serve(undefined, { "/notes.html": pageWith(markup), ...files })}/notes.html`);
    return new FigureOnPage(page).settled();
  }

  /** Opens the playground. */
  static async playground(page: Page, hash = ""): Promise<FigureOnPage> {
    await page.goto(`${await serve()}/site/index.html${hash}`);
    return new FigureOnPage(page).settled();
  }

  /** Waits for the fit, for every job, and for the pixels of each part that says `aria-busy` while it draws. */
  async settled(): Promise<this> {
    await this.element.evaluate(async (figure: SvmFigureElement) => {
      do {
        await figure.settled();
        await new Promise(requestAnimationFrame);
      } while (figure.shadowRoot!.querySelector('[aria-busy="true"]'));
    });
    return this;
  }

  /** Something of the element, such as `(figure) => figure.model.solution.counts`. */
  read<Value>(get: (figure: SvmFigureElement) => Value): Promise<Awaited<Value>> {
    return this.element.evaluate(get) as Promise<Awaited<Value>>;
  }

  /** Sets attributes, or removes those that are `null`. */
  async set(attributes: Record<string, string | null>): Promise<void> {
    await this.element.evaluate((figure, given) => {
      for (const [name, text] of Object.entries(given)) {
        if (text === null) figure.removeAttribute(name);
        else figure.setAttribute(name, text);
      }
    }, attributes);
    await this.settled();
  }

  panel(name: string): Locator {
    return this.element.locator(`.panel[data-name="${name}"]`);
  }

  button(name: string): Locator {
    return this.element.getByRole("button", { name, exact: true });
  }

  async click(button: string): Promise<void> {
    await this.button(button).click();
    await this.settled();
  }

  async pick(radio: string): Promise<void> {
    await this.element.getByRole("radio", { name: radio, exact: true }).check();
    await this.settled();
  }

  list(name: string): Locator {
    return this.element.getByRole("combobox", { name, exact: true });
  }

  async select(name: string, label: string): Promise<void> {
    await this.list(name).selectOption({ label });
    await this.settled();
  }

  box(name: string): Locator {
    return this.element.getByRole("textbox", { name, exact: true });
  }

  /** Does not wait for the fit. */
  async enter(name: string, text: string): Promise<void> {
    await this.box(name).fill(text);
    await this.box(name).press("Enter");
  }

  async type(name: string, text: string): Promise<void> {
    await this.enter(name, text);
    await this.settled();
  }

  async text(selector = ".figure"): Promise<string> {
    return (await this.element.locator(selector).allInnerTexts()).join(" ").replace(/\s+/g, " ").trim();
  }

  /** The first number of a readout, by its name in `readouts`. */
  async readout(name: string): Promise<number> {
    return numberIn(await this.text(`[data-readout="${name}"]`));
  }
}

/** The first number in a text, as the figure writes numbers. */
export function numberIn(text: string): number {
  return Number(/-?[\d.]+(e-?\d+)?/.exec(text.replaceAll(",", "").replaceAll("−", "-"))?.[0]);
}
