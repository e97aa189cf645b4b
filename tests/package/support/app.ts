/** A user's page that trains on its own thread, in a worker of its own and in a figure, for every kind of tool to build. */
import type { Page } from "playwright-core";
import { expect } from "vitest";

/** Declares `fit`. The widest margin between 0 and 2 has f(x) = x − 1, so f(3) = 2. */
const FIT = `
  async function fit(train) {
    let workerAnswered = false;
    const { Worker } = globalThis;
    globalThis.Worker = class extends Worker {
      constructor(...parameters) {
        super(...parameters);
        this.addEventListener("message", () => (workerAnswered = true));
      }
    };
    const model = await train([[0], [2]], [0, 1], { kernel: "linear", C: 10, workers: 1 });
    globalThis.Worker = Worker;
    return { f: model.decisionFunction([[3]])[0], workerAnswered };
  }`;

/** Declares `drawn`, which adds a figure with the same margin and gives its f(3), and `report`. */
export const PAGE = `${FIT}
  const drawn = () => new Promise((resolve, reject) => {
    const figure = document.createElement("svm-figure");
    const attributes = { kernel: "linear", c: "10", label: "label", data: "a,b,label\\n0,0,no\\n0,1,no\\n2,0,yes\\n2,1,yes" };
    for (const [name, value] of Object.entries(attributes)) figure.setAttribute(name, value);
    figure.addEventListener("svm-fit", ({ detail }) => resolve(detail.model.decisionFunction([[3, 0]])[0]));
    figure.addEventListener("svm-error", ({ detail }) => reject(new Error(JSON.stringify(detail))));
    document.body.append(figure);
  });
  function report(work) {
    const output = document.body.appendChild(document.createElement("output"));
    output.id = "outcome";
    work().catch((error) => ({ code: error.code, message: error.message }))
      .then((outcome) => (output.textContent = JSON.stringify(outcome)));
  }`;

/** The page's module. */
export const MAIN = `
  import { train } from "softmargin";
  import "softmargin/element";
  ${PAGE}
  const inOwnWorker = () => new Promise((resolve, reject) => {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
  });
  report(async () => ({ page: await fit(train), ownWorker: await inOwnWorker(), figure: await drawn() }));`;

/** Its `worker.js`. */
export const WORKER = `import { train } from "softmargin"; ${FIT} fit(train).then((outcome) => postMessage(outcome));`;

/** What `fit` should give. */
export const FITTED = { f: 2, workerAnswered: true };

/** What the page should report. The figure fits to a tolerance. */
export const OUTCOME = { page: FITTED, ownWorker: FITTED, figure: expect.closeTo(2, 2) };

/** A page that runs these scripts. */
export const pageWith = (scripts: string) =>
  `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>${scripts}</body>`;

/** What the page at an address reports, and what it says on the console meanwhile. */
export async function visit(page: Page, address: string): Promise<{ outcome: unknown; logged: string[] }> {
  const logged: string[] = [];
  const listen = (message: { text(): string }) => logged.push(message.text());
  page.on("console", listen);
  try {
    await page.goto(address);
    const outcome: unknown = JSON.parse(await page.locator("#outcome:not(:empty)").innerText());
    return { outcome, logged: logged.filter((line) => !/^\[(vite|HMR)]/.test(line)) };
  } finally {
    page.off("console", listen);
  }
}
