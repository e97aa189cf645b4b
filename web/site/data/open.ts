/** The ways to open a reader's own data: a picker, a drop and a paste. */
import { html, nothing } from "lit/html.js";
import type { Markup } from "../../element/parts/part.js";
import type { DataSettings, Settings } from "../../figure/settings/settings.js";
import type { Figure } from "../../figure/state/figure.js";
import { TranslatableError } from "../../figure/text/errors.js";
import { fileButton } from "./inputs.js";
import { UNSAVED } from "./made-files.js";
import { ReadError } from "./read/index.js";
import { rolesAmong, testTableAmong } from "./roles.js";
import { WORDS } from "./words/index.js";
import { tablesIn } from "./workbook/index.js";

/** The files that each figure is waiting for. The latest win. */
const awaited = new WeakMap<Figure, readonly File[]>();

/** Opens a file; or two, of which one is for testing. */
export function openFile(figure: Figure, ...files: File[]): void {
  void unpack(figure, files, async (tables) => {
    if (files.length > 2) throw new TranslatableError((language) => WORDS[language].tooManyFiles);
    const roles = await rolesAmong(tables);
    if (awaited.get(figure) === files) openTable(figure, roles);
  });
}

/** Gives the rows on show a test file. */
export function openTestFile(figure: Figure, file: File): void {
  void unpack(figure, [file], ([tables]) => changeData(figure, { testData: testTableAmong(tables) }));
}

/** Opens some text as if it were a file. */
export function openText(figure: Figure, text: string): void {
  openFile(figure, new File([text], WORDS[figure.language].pasted, { type: UNSAVED }));
}

/** Goes to other data, by default for the present task, and opens the Data tab if that was read or if some choice there could get it read. */
export function openTable(figure: Figure, source: Partial<DataSettings>): void {
  const { data } = figure;
  figure.open({ task: figure.task, ...source });
  const unsubscribe = data.subscribe(() => {
    if (data.isLoading) return;
    unsubscribe();
    const isOpen = !data.failure && data.settings.data === source.data;
    if (isOpen || (data.failure instanceof ReadError && data.failure.columns)) figure.set({ tab: "data" });
  });
}

/** Changes how the data is used, in a way that can be undone. */
export function changeData(figure: Figure, patch: Partial<Settings>): void {
  figure.data.checkpoint();
  figure.set(patch);
}

/** Takes files that are dropped, and files or tables that are pasted, anywhere on the page. */
export function acceptFiles(figure: Figure): void {
  const showTarget = (isShown: boolean): boolean => document.body.classList.toggle("dropping", isShown);
  // Left to itself, the browser would show a dropped file in place of the page.
  addEventListener("dragover", (event) => {
    if (showTarget(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", (event) => {
    showTarget(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(figure, ...event.dataTransfer.files);
  });
  addEventListener("paste", (event) => {
    const [target] = event.composedPath();
    const isTyping = target instanceof Element && target.matches("textarea, input[type=text], dialog *");
    if (isTyping || !event.clipboardData) return;
    // With its cells, a spreadsheet copies a picture of them.
    const text = event.clipboardData.getData("text/plain");
    const files = [...event.clipboardData.files].filter(({ type }) => !type.startsWith("image/"));
    if (files.length > 0) openFile(figure, ...files);
    else if (/\n|^[[{]/.test(text.trim())) openText(figure, text);
  });
}

/** The picker, and what it is reading. */
export function openButton(figure: Figure): Markup {
  const words = WORDS[figure.language];
  const { data, settings } = figure;
  const file = awaited.get(figure)?.[0] ?? (data.isLoading ? settings.data : undefined);
  return html`<span class="reading" role="status">${file instanceof File ? words.reading(file.name) : nothing}</span>
    ${fileButton(words.open, (files) => openFile(figure, ...files), { takesMany: true })}`;
}

/** Whether files are being copied or unpacked, which comes before the figure is given them. */
export function isUnpacking(figure: Figure): boolean {
  return awaited.has(figure);
}

async function unpack(
  figure: Figure,
  files: readonly File[],
  use: (tables: File[][]) => Promise<void> | void,
): Promise<void> {
  awaited.set(figure, files);
  figure.changed();
  try {
    const tables = await Promise.all(files.slice(0, 2).map(tablesIn));
    if (awaited.get(figure) === files) await use(tables);
  } catch (failure) {
    if (awaited.get(figure) === files) figure.data.failure = failure;
  }
  if (awaited.get(figure) === files) awaited.delete(figure);
  figure.data.changed();
}
