import type { Page } from "playwright-core";
import { frameFor } from "../../../web/plot/frame.js";
import type { Ink } from "../../../web/plot/shapes.js";
import { FigureOnPage } from "../support/figure.js";
import { MIRROR } from "../support/tables.js";

/** The plot of `MIRROR` with a linear kernel, where places are given in the data's plane. */
export class Mirror extends FigureOnPage {
  /** `around` is the page, in which the figure takes the place of FIGURE. */
  static async open(page: Page, attributes: string, around = "FIGURE"): Promise<Mirror> {
    const figure = `<svm-figure ${attributes} kernel="linear" c="10" data="${MIRROR}"></svm-figure>`;
    await FigureOnPage.show(page, around.replace("FIGURE", figure));
    return new Mirror(page).settled();
  }

  get plot() {
    return this.element.getByRole("application");
  }

  /** The pixel of the window. */
  async at(x: number, y: number): Promise<[x: number, y: number]> {
    const [across, down] = await this.#share(x, y);
    const box = (await this.plot.boundingBox())!;
    return [box.x + across * box.width, box.y + down * box.height];
  }

  async clickAt(x: number, y: number): Promise<void> {
    await this.page.mouse.click(...(await this.at(x, y)));
    await this.settled();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /** The numbers of each edit: its row, its class, and its place if it has one. A removal has NaN for a class. */
  async edits(): Promise<number[][]> {
    const text = await this.read((figure) => (figure.edits ?? "") as string);
    return text.split(" ").flatMap((edit) => (edit ? [edit.split(/[:,]/).map(Number)] : []));
  }

  /** How many pixels have an ink's colour, within `reach` CSS pixels of a place. */
  async inked(ink: Ink, [x, y]: [number, number], reach: number): Promise<number> {
    return this.element.locator(".plot canvas >> nth=0").evaluate(
      (canvas: HTMLCanvasElement, { ink, share, reach }) => {
        const probe = new OffscreenCanvas(1, 1).getContext("2d")!;
        probe.fillStyle = getComputedStyle(canvas).getPropertyValue(`--${ink}`);
        probe.fillRect(0, 0, 1, 1);
        const wanted = probe.getImageData(0, 0, 1, 1).data;
        const tolerance = /region|margin/.test(ink) ? 1 : 45;
        const half = reach * devicePixelRatio;
        const [left, top] = [share[0] * canvas.width - half, share[1] * canvas.height - half].map(Math.round);
        const { data } = canvas.getContext("2d")!.getImageData(left, top, 2 * half, 2 * half);
        let found = 0;
        for (let at = 0; at < data.length; at += 4) {
          if (wanted.every((value, channel) => Math.abs(data[at + channel] - value) <= tolerance)) found++;
        }
        return found;
      },
      { ink, share: await this.#share(x, y), reach },
    );
  }

  async #share(x: number, y: number): Promise<[number, number]> {
    const canvas = this.element.locator(".plot canvas >> nth=0");
    const [width, height] = await canvas.evaluate(({ clientWidth, clientHeight }) => [clientWidth, clientHeight]);
    const frame = frameFor({ x: [-3, 3], y: [-2, 2] }, width, height);
    return [frame.x(x) / width, frame.y(y) / height];
  }
}
