import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { check } from "../measure.mjs";
import { figure, startTable } from "../table.mjs";

const SCRIPT = fileURLToPath(new URL("../../../dist/svm-figure.js", import.meta.url));
/** The playground's first screen. */
const PARTS = 'controls="dataset kernel c gamma edit pin prune" readouts="status error test-error support"';
const INPUTS = 41;
const FIGURES = 30;
const PANELS = ["alpha", "steps", "grid", "rows"];
/** For each kind of page, the style of the figures' container and the attributes of the figure at a place. */
const PAGES = {
  "a column": ["max-width: 800px", () => ""],
  "five abreast": ["display: grid; grid-template-columns: repeat(5, 1fr)", () => ""],
  "with controls and a panel": ["max-width: 900px", (at) => `${PARTS} panels="${PANELS[at % PANELS.length]}"`],
};

/** How soon a figure answers a drag or a slider, and how long it ever keeps its page waiting. */
export function page({ rows }) {
  return inBrowser(async (browser) => {
    const title = `Milliseconds from an input to the picture of its fit, of ${INPUTS} (Chromium ${browser.version()})`;
    const printLatency = startTable(title, ["input", "points", "median", "90%", "of it, work"]);
    for (const size of rows ? [rows] : [200, 1000]) {
      for (const [name, gesture] of Object.entries({ drag, "C slider": slide("C"), "γ slider": slide("γ") })) {
        const samples = await withFigure(browser, size, (tab) => latencies(tab, gesture));
        const [waits, work] = ["wait", "work"].map((key) => samples.map((each) => each[key]).sort((a, b) => a - b));
        const at = (sorted, share) => figure(sorted[Math.floor(share * (sorted.length - 1))]);
        printLatency([name, size, at(waits, 0.5), at(waits, 0.9), at(work, 0.5)]);
      }
    }
    const headings = ["rows", "seconds", "longest task, ms", "tasks over 50 ms"];
    const printTasks = startTable("The main thread, from loading the rows to the finished picture", headings);
    for (const size of rows ? [rows] : [30_000, 50_000]) {
      const { seconds, longest, long } = await withFigure(browser, 40, (tab) => tab.evaluate(watchLoad, size));
      printTasks([size, figure(seconds), figure(longest), long]);
    }
    const columns = ["page", "tasks over 50 ms", "longest of them, ms"];
    const printScroll = startTable(`Scrolling down ${FIGURES} figures, none of which has started`, columns);
    for (const [name, [style, attributesAt]] of Object.entries(PAGES)) {
      const durations = await inTab(browser, course(style, attributesAt), (tab) => tab.evaluate(watchScroll));
      printScroll([name, durations.length, durations.length > 0 ? figure(Math.max(...durations)) : "none"]);
    }
  });
}

/** Takes some measurements in a browser of their own. */
export async function inBrowser(measure) {
  const executablePath = process.env.SOFTMARGIN_BROWSER;
  const browser = await chromium.launch({ args: ["--disable-gpu"], ...(executablePath && { executablePath }) });
  try {
    await measure(browser);
  } finally {
    await browser.close();
  }
}

/** Takes a measurement in a new tab, which has some markup and the classic script. */
export async function inTab(browser, markup, measure) {
  const tab = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  tab.on("pageerror", (error) => check(false, `The page threw ${error.stack}`));
  await tab.setContent(markup);
  await tab.addScriptTag({ path: SCRIPT });
  const result = await measure(tab);
  await tab.close();
  return result;
}

function withFigure(browser, size, measure) {
  const markup = `<svm-figure ${PARTS} dataset="moons" size="${size}" style="height: 640px"></svm-figure>`;
  return inTab(browser, markup, (tab) => tab.evaluate(settle).then(() => measure(tab)));
}

/** The figures are out of view at first, so that the engine too starts while the page scrolls. */
function course(style, attributesAt) {
  const sets = ["moons", "circles", "xor", "spiral", "overlapping", "iris"];
  const markup = (_, at) =>
    `<svm-figure dataset="${sets[at % sets.length]}" c="${at + 1}" ${attributesAt(at)}></svm-figure>`;
  return `<!doctype html><p style="height: 1200px">Notes</p>
    <div style="${style}">${Array.from({ length: FIGURES }, markup).join("")}</div>`;
}

async function settle() {
  const element = document.querySelector("svm-figure");
  for (let round = 0; round < 2; round++) {
    await element.settled();
    await new Promise(requestAnimationFrame);
  }
}

/** Takes hold of a bounded SV, whose every move changes the fit, and leads it round a circle. */
async function drag(tab) {
  await tab.locator("svm-figure").evaluate((element) => {
    element.point = element.model.solution.category.indexOf("bounded");
  });
  await tab.evaluate(settle);
  const [x, y] = await tab.locator(".plot canvas >> nth=1").evaluate(middleOfInk);
  await tab.mouse.move(x, y);
  await tab.mouse.down();
  return (step) => tab.mouse.move(x + 30 * Math.sin(step / 4), y + 30 * Math.cos(step / 4) - 30);
}

/** The middle of the ring round the chosen point. */
function middleOfInk(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const inked = [...data.keys()].filter((at) => at % 4 === 3 && data[at] > 0).map((at) => at >> 2);
  const mean = (of) => inked.reduce((sum, pixel) => sum + of(pixel), 0) / inked.length;
  const { left, top } = canvas.getBoundingClientRect();
  return [left + mean((pixel) => pixel % canvas.width), top + mean((pixel) => Math.floor(pixel / canvas.width))];
}

/** Takes hold of a slider, and leads it to and fro over a quarter of its track. */
function slide(name) {
  return async (tab) => {
    const slider = tab.getByRole("slider", { name: `${name} slider` });
    const { x, y, width, height } = await slider.boundingBox();
    const share = await slider.evaluate(({ value, min, max }) => (value - min) / (max - min));
    const moveTo = (offset) => tab.mouse.move(x + width * (share + offset), y + height / 2);
    await moveTo(-1 / 8);
    await tab.mouse.down();
    return (step) => moveTo(1 / 8 - Math.abs((step % 20) - 10) / 40);
  };
}

async function latencies(tab, gesture) {
  const move = await gesture(tab);
  await tab.evaluate(installStopwatch);
  const samples = [];
  for (let step = 1; step <= INPUTS; step++) {
    await tab.evaluate(settle);
    await tab.evaluate(() => void (window.lap = window.nextLap()));
    await move(step);
    samples.push(await tab.evaluate(finishLap));
  }
  return samples;
}

function finishLap() {
  const failure = new Error("An input brought no new picture.");
  return Promise.race([window.lap, new Promise((_, reject) => setTimeout(reject, 10_000, failure))]);
}

/**
 * A lap starts when the page is handed a move, and ends when the frame that first shows the new fit has been drawn.
 * `work` leaves out the wait for that frame to begin.
 */
function installStopwatch() {
  const element = document.querySelector("svm-figure");
  const plot = element.shadowRoot.querySelector(".plot");
  const context = plot.querySelector("canvas").getContext("2d");
  const once = (target, type) =>
    new Promise((resolve) => target.addEventListener(type, resolve, { once: true, capture: true }));

  // The plot may be painted with its old regions first, so each painting is known by the outlines that it fills.
  let [outlines, onPaint] = [""];
  window.Path2D = class extends Path2D {
    constructor(source) {
      super(source);
      this.source = source;
    }
  };
  const { clearRect, fill } = CanvasRenderingContext2D.prototype;
  context.fill = (path, rule) => fill.call(context, ((outlines += path.source), path), rule);
  context.clearRect = (...box) => {
    const [before, startedAt] = [outlines, performance.now()];
    outlines = "";
    queueMicrotask(() => onPaint?.(outlines !== before || plot.ariaBusy === "false", startedAt));
    clearRect.apply(context, box);
  };

  window.nextLap = async () => {
    await once(window, "pointermove");
    const start = performance.now();
    await once(element, "svm-fit");
    const fittedAt = performance.now();
    const paintedAt = await new Promise((resolve) => (onPaint = (isNew, at) => isNew && resolve(at)));
    // A task posted during a frame runs when its pixels have been drawn.
    await scheduler.postTask(() => undefined, { priority: "user-blocking" });
    const end = performance.now();
    return { wait: end - start, work: end - start - (paintedAt - fittedAt) };
  };
}

/** The browser reports only tasks over 50 ms. Shorter ones show as the gaps between the turns of a quick timer. */
async function watchLoad(size) {
  const element = document.querySelector("svm-figure");
  let [long, longest, last] = [0, 0, performance.now()];
  new PerformanceObserver((list) => (long += list.getEntries().length)).observe({ type: "longtask" });
  let isDone = false;
  const watch = async () => {
    while (!isDone) {
      await scheduler.postTask(() => undefined, { priority: "user-blocking", delay: 1 });
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    }
  };
  const start = performance.now();
  void watch();
  element.size = size;
  await element.settled();
  const seconds = (performance.now() - start) / 1000;
  await new Promise((resume) => setTimeout(resume, 200));
  isDone = true;
  if (element.model?.solution.rows.length !== size) throw new Error(`No fit of ${size} rows.`);
  return { seconds, longest, long };
}

/** The durations of the long tasks while the page is scrolled, 40 pixels a frame, and then read to the last figure. */
async function watchScroll() {
  const durations = [];
  await new Promise((resume) => setTimeout(resume, 500));
  new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: "longtask",
  });
  const nextFrame = () => new Promise(requestAnimationFrame);
  while (scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
    scrollBy(0, 40);
    await nextFrame();
  }
  // A figure that went by before its turn starts when the reader comes back to it.
  for (const element of document.querySelectorAll("svm-figure")) {
    if (!element.model) element.scrollIntoView();
    for (let frames = 0; !element.model; await nextFrame()) {
      if (frames++ > 600) throw new Error("A figure did not start.");
    }
  }
  await new Promise((resume) => setTimeout(resume, 500));
  return durations;
}
