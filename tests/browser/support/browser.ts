/** One Chromium for each test file, and a local server for `dist/`. */
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const DIST = new URL("../../../dist/", import.meta.url);
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** The page as it is opened from disk. */
export const SITE_ON_DISK: string = new URL("site/index.html", DIST).href;

/** A policy that allows WebAssembly, but no Blob worker and no `eval`. */
export const STRICT_POLICY = "script-src 'self' 'wasm-unsafe-eval'";

/** Opens a tab for the running test, which fails if the tab throws. */
export type OpenTab = (options?: BrowserContextOptions) => Promise<Page>;

/** Starts the browser that `SOFTMARGIN_BROWSER` names, or else Playwright's own, for the tests of this file. */
export function useBrowser(): OpenTab {
  let browser: Browser | undefined;
  beforeAll(async () => {
    const executablePath = process.env["SOFTMARGIN_BROWSER"];
    browser = await chromium.launch({
      args: ["--disable-gpu", "--disable-quic"],
      ...(executablePath && { executablePath }),
    });
  });
  afterAll(() => browser?.close());

  return async (options) => {
    const page = await browser!.newPage({ viewport: { width: 1280, height: 720 }, ...options });
    page.setDefaultTimeout(60_000);
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    return page;
  };
}

/** Serves `dist/` and some more files, by path, until the running test ends. Returns the origin. */
export async function serve(policy?: string, files: Record<string, string> = {}): Promise<string> {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url!, "http://127.0.0.1").pathname;
    const body = files[path] ?? (await readFile(new URL(`.${path}`, DIST)).catch(() => undefined));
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
