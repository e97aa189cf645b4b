import type { Locator, Page } from "playwright-core";
import type { Counts } from "softmargin";
import type { Ink } from "../../../web/plot/shapes.js";
import { serve } from "./browser.js";
import { noise } from "./tables.js";

/** The page, as its user works it. Each action waits until the picture has caught up. */
export class Site {
  constructor(readonly page: Page) {}

  /** Opens the page at an address, or over HTTP. */
  static async visit(page: Page, url?: string): Promise<Site> {
    await page.goto(url ?? `${await serve()}/site/index.html`);
    const site = new Site(page);
    await site.settled();
    return site;
  }

  /** Starts a fit that would take minutes, and waits until it reports progress. */
  async startLongFit(): Promise<void> {
    await this.open("noise.csv", noise(1500));
    await this.enter("C", "1e9");
    await this.page.locator(".training", { hasText: /\d steps/ }).waitFor();
  }

  /** The inside of the axes. */
  get plot(): Locator {
    return this.page.getByRole("application");
  }

  async settled(): Promise<void> {
    // A locator would look ever more rarely, and `waitForFunction` needs `eval`, which a strict policy forbids.
    await this.page.evaluate(async () => {
      const idle = 'body:has(.reading:empty) figure[aria-busy="false"]';
      while (!document.querySelector(idle)) await new Promise((resume) => setTimeout(resume, 10));
    });
  }

  async open(name: string, contents: string | Buffer): Promise<void> {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(contents) };
    await this.page.getByLabel("Open a table").setInputFiles(file);
    await this.settled();
  }

  async pick(radio: string): Promise<void> {
    await this.page.getByRole("radio", { name: radio, exact: true }).check();
    await this.settled();
  }

  list(name: string): Locator {
    return this.page.getByRole("combobox", { name, exact: true });
  }

  async select(name: string, label: string): Promise<void> {
    await this.list(name).selectOption({ label });
    await this.settled();
  }

  selected(name: string): Promise<string> {
    return this.list(name).inputValue();
  }

  box(name: string): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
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

  async text(selector: string): Promise<string> {
    return (await this.page.locator(selector).allInnerTexts()).join(" ").replace(/\s+/g, " ").trim();
  }

  async counts(): Promise<Counts> {
    const [nonSv, free, bounded] = (await this.page.locator("[data-category] .count").allInnerTexts()).map(numberIn);
    return { nonSv, free, bounded };
  }

  /** How many points are positive, and how many negative. */
  async classSizes(): Promise<number[]> {
    return (await this.page.locator("[data-class] .size").allInnerTexts()).map(numberIn);
  }

  /** The first number of a line of the readouts. */
  async readout(name: string): Promise<number> {
    return numberIn(await this.text(`dt:text-is("${name}") + dd`));
  }

  /** How many pixels have an ink's colour, within `reach` CSS pixels of a place given as fractions of the plot. */
  inked(ink: Ink, [across, down] = [0.5, 0.5], reach = 450): Promise<number> {
    return this.plot.evaluate(
      (inside: HTMLElement, { ink, across, down, reach }) => {
        const hex = getComputedStyle(inside).getPropertyValue(`--${ink}`);
        const probe = new OffscreenCanvas(1, 1).getContext("2d")!;
        probe.fillStyle = hex;
        probe.fillRect(0, 0, 1, 1);
        const wanted = probe.getImageData(0, 0, 1, 1).data;
        const tolerance = /region|margin/.test(ink) ? 1 : 45;

        const x = inside.offsetLeft + across * inside.offsetWidth;
        const y = inside.offsetTop + down * inside.offsetHeight;
        const [left, top, size] = [x - reach, y - reach, 2 * reach].map((css) => Math.round(css * devicePixelRatio));
        const { data } = document.querySelector("canvas")!.getContext("2d")!.getImageData(left, top, size, size);
        let found = 0;
        for (let at = 0; at < data.length; at += 4) {
          if (data[at + 3] && wanted.every((value, channel) => Math.abs(data[at + channel] - value) <= tolerance))
            found++;
        }
        return found;
      },
      { ink, across, down, reach },
    );
  }

  /** The pixels by which the page, or its panel, is wider and taller than its room. */
  overflow(): Promise<{ x: number; y: number }> {
    return this.page.evaluate(() => {
      const boxes = [document.documentElement, document.querySelector(".panel")!];
      return {
        x: Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth)),
        y: Math.max(...boxes.map((box) => box.scrollHeight - box.clientHeight)),
      };
    });
  }
}

function numberIn(text: string): number {
  return Number(/-?[\d.]+(e-?\d+)?/.exec(text.replaceAll(",", "").replaceAll("−", "-"))?.[0]);
}
