import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { serve, STRICT_POLICY, useBrowser } from "../support/browser.js";

const openTab = useBrowser();

/** Two rows of points at x₁ = ±2, for which f(x) = x₁ / 2. It also notes whether any worker ever answered. */
const SCRIPT = `
  import { train } from "/index.js";

  let workerAnswered = false;
  globalThis.Worker = class extends Worker {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", () => (workerAnswered = true));
    }
  };
  const y = Array.from({ length: 2000 }, (_, row) => (row % 2 ? 1 : -1));
  const X = y.map((sign, row) => [2 * sign, Math.floor(row / 2) / 1000]);
  const model = await train(X, y, { kernel: "linear", tol: 1e-6, workers: 1 });
  document.body.textContent = JSON.stringify({ workerAnswered, f: model.decisionFunction([[3, 0.5]])[0] });
`;

async function run(page: Page, policy?: string): Promise<{ workerAnswered: boolean; f: number }> {
  const files = { "/user.html": '<!doctype html><script type="module" src="user.js"></script>', "/user.js": SCRIPT };
  await page.goto(`${await serve(policy, files)}/user.html`);
  return JSON.parse(await page.locator("body", { hasText: "workerAnswered" }).innerText());
}

test("the package trains in a worker", async () => {
  expect(await run(await openTab())).toEqual({ workerAnswered: true, f: expect.closeTo(1.5, 5) });
});

test("the package trains on the calling thread where a policy forbids workers", async () => {
  expect(await run(await openTab(), STRICT_POLICY)).toEqual({ workerAnswered: false, f: expect.closeTo(1.5, 5) });
});
