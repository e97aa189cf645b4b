/** Chromium and Firefox behind one driver, places for pages, and the check that a frame shows the homework's answer. */
import { pathToFileURL } from "node:url";
import { chromium, type Page as Tab } from "playwright-core";
import { launch, type Browser, type Frame, type LaunchOptions, type Page } from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findProgram } from "../../../scripts/support/programs.mjs";
import { LIGHT } from "../../../web/plot/palette.js";
import { serve } from "../support/browser.js";
import { scratchFolder } from "../../support/scratch.js";

export const BROWSERS: Record<string, LaunchOptions> = {
  Chromium: {
    executablePath: process.env["SOFTMARGIN_BROWSER"] ?? chromium.executablePath(),
    // Its own sandbox does not start for root, as whom CI runs. Playwright launches it so too.
    args: ["--no-sandbox", "--disable-gpu", "--disable-quic"],
  },
  Firefox: {
    browser: "firefox",
    executablePath: process.env["SOFTMARGIN_FIREFOX"] ?? findProgram("firefox") ?? findProgram("firefox-esr")!,
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
  },
};

/** The attributes of the lecture's homework. */
export const HOMEWORK = { dataset: "homework", kernel: "poly", c: "inf" };

/** Starts a browser for the tests of a group. The function opens an address, and fails the test if the page throws. */
export function useDriver(options: LaunchOptions): (address: string) => Promise<Page> {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    browser = await launch({ ...options, timeout: 100_000, defaultViewport: { width: 1100, height: 720 } });
    page = await browser.newPage();
    page.setDefaultTimeout(100_000);
  });
  afterAll(() => browser?.close());
  return async (address) => {
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    onTestFinished(() => {
      page.removeAllListeners("pageerror");
      expect(errors).toEqual([]);
    });
    await page.goto(address);
    return page;
  };
}

/** Writes files into a folder that lasts for the running test. Returns its address. */
export function onDisk(files: Record<string, string>): string {
  return pathToFileURL(scratchFolder(files)).href;
}

/** Opens an empty page beside the built files. */
export async function blank(tab: Tab): Promise<Tab> {
  const files = { "/blank.html": '<!doctype html><link rel="icon" href="data:,">' };
  await tab.goto(`${await serve(undefined, files)}/blank.html`);
  return tab;
}

/** The figure must start by itself, find f = (8x₁² − 16x₁ + 6x₂² − 15) / 9, and paint its regions and its boundary. */
export async function expectHomework(frame: Page | Frame): Promise<void> {
  const inks = [LIGHT.colours["positive-region"], LIGHT.colours["negative-region"], LIGHT.colours.boundary];
  const look = () =>
    frame.evaluate((inks) => {
      const figure = document.querySelector("svm-figure");
      const counts = new Map<string, number>();
      for (const canvas of figure?.shadowRoot?.querySelectorAll("canvas") ?? []) {
        const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width || 1, canvas.height || 1);
        for (let at = 0; at < data.length; at += 20) {
          const hex = `#${((1 << 24) | (data[at] << 16) | (data[at + 1] << 8) | data[at + 2]).toString(16).slice(1)}`;
          if (inks.includes(hex)) counts.set(hex, (counts.get(hex) ?? 0) + 1);
        }
      }
      const points = [0, 0, 1, 2, -2, 1];
      const f = Array.from(figure?.model?.decisionFunction({ data: points, rows: 3, cols: 2 }) ?? []);
      return { f, painted: inks.map((ink) => (counts.get(ink) ?? 0) > 30) };
    }, inks);
  await expect.poll(look, { timeout: 60_000, interval: 150 }).toEqual({
    f: [-15 / 9, 1 / 9, 55 / 9].map((value) => expect.closeTo(value, 4)),
    painted: [true, true, true],
  });
}
