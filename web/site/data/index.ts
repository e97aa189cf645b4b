/** What the playground adds to a figure for a reader's own data. */
import css from "css-text:./data.css";
import { setReader } from "../../figure/load/load.js";
import { PANELS } from "../../element/panels/index.js";
import { addStyles } from "../../element/styles/sheets.js";
import { downloadsPanel } from "./download/panel.js";
import { dataPanel } from "./panel.js";
import { readInWorker } from "./read/index.js";
import "./page.css";

export { otherTasksView } from "./offers.js";
export { acceptFiles, openButton } from "./open.js";

/** Adds the panels `data` and `downloads`, and has files read in a worker. */
export function installDataPanels(): void {
  PANELS.set("data", dataPanel).set("downloads", downloadsPanel);
  addStyles(css);
  setReader(readInWorker);
}
