/** One Chromium for each test file, and a local server for `dist/`. */
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { chromium, type Browser, type Page, type ViewportSize } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const DIST = new URL("../../../dist/", import.meta.url);
const LAPTOP = { width: 1280, height: 720 };
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** The page as it is opened from disk. */
export const SITE_ON_DISK: string = new URL("site/index.html", DIST).href;

/** A policy that allows WebAssembly, but no Blob worker and no `eval`. */
export const STRICT_POLICY = "script-src 'self' 'wasm-unsafe-eval'";

/**
 * A tab for the running test, which fails if the tab throws. A new tab costs more than most tests do, so they share
 * one, and each loads its page afresh. Only another density or language needs a tab of its own.
 */
type OpenTab = (screen?: {
  viewport?: ViewportSize;
  deviceScaleFactor?: number;
  locale?: string;
  javaScriptEnabled?: boolean;
}) => Promise<Page>;

/** Starts the browser that `SOFTMARGIN_BROWSER` names, or else Playwright's own, for the tests of this file. */
export function useBrowser(): OpenTab {
  let browser: Browser | undefined;
  let shared: Page | undefined;
  beforeAll(async () => {
    const executablePath = process.env["SOFTMARGIN_BROWSER"];
    browser = await chromium.launch({
      args: ["--disable-gpu", "--disable-quic"],
      ...(executablePath && { executablePath }),
    });
  });
  afterAll(() => browser?.close());

  return async ({ viewport = LAPTOP, ...others } = {}) => {
    const page =
      Object.keys(others).length > 0 ? await browser!.newPage(others) : (shared ??= await browser!.newPage());
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme: "light" });
    page.setDefaultTimeout(60_000);
    const errors: Error[] = [];
    const onError = (error: Error) => errors.push(error);
    page.on("pageerror", onError);
    onTestFinished(async () => {
      page.off("pageerror", onError);
      if (page !== shared) await page.close();
      expect(errors).toEqual([]);
    });
    return page;
  };
}

/** The text of a file in `dist/`. */
export function builtText(path: string): string {
  return readFileSync(new URL(path, DIST), "utf8");
}

/** The file that an action downloads. */
export async function downloaded(page: Page, action: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** Serves `dist/` and some more files, by path, until the running test ends. Returns the origin. */
export async function serve(policy?: string, files: Record<string, string> = {}): Promise<string> {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url!, "http://127.0.0.1").pathname;
    const body = files[decodeURI(path)] ?? (await readFile(new URL(`.${path}`, DIST)).catch(() => undefined));
    response.writeHead(body === undefined ? 404 : 200, {
      "content-type": `${TYPES[extname(path)] ?? "text/plain"}; charset=utf-8`,
      ...(policy && { "content-security-policy": policy }),
    });
    response.end(body);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
