import { fastest } from "../measure.mjs";
import { figure, startTable } from "../table.mjs";
import { inBrowser, inTab } from "./page.mjs";

const SIZE = 200;
const FIGURES = {
  "moons, Gaussian": 'dataset="moons"',
  "noisy, Gaussian": 'dataset="noisy"',
  "noisy, γ = 10": 'dataset="noisy" gamma="10"',
  "clouds, linear": 'dataset="overlapping" kernel="linear"',
  "circles, quadratic": 'dataset="circles" kernel="poly"',
  "sine, regression": 'dataset="sine"',
};

/** How long the panel `path` takes, from when a fitted figure is given it until all of it is narrowed and painted. */
export function path({ runs, rows = SIZE }) {
  return inBrowser(async (browser) => {
    const title = `Seconds to the whole path of ${rows} points, each time in a new tab (Chromium ${browser.version()})`;
    const printRow = startTable(title, ["figure".padEnd(18), "first", "fastest"]);
    for (const [name, attributes] of Object.entries(FIGURES)) {
      const markup = `<svm-figure ${attributes} size="${rows}"></svm-figure>`;
      const { first, seconds } = await fastest(runs, () => inTab(browser, markup, (tab) => tab.evaluate(watchPath)));
      printRow([name, figure(first), figure(seconds)]);
    }
  });
}

async function watchPath() {
  const element = document.querySelector("svm-figure");
  await element.settled();
  // A new tab keeps the browser busy for a while.
  await new Promise((resume) => setTimeout(resume, 500));
  const start = performance.now();
  element.setAttribute("panels", "path");
  await element.settled();
  const seconds = (performance.now() - start) / 1000;
  if (!element.shadowRoot.querySelector('.path [data-status="ended"] > button[hidden]')) {
    throw new Error("The path is not whole. One of many rows waits to be run.");
  }
  return { seconds };
}
