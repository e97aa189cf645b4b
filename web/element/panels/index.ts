import type { Panel } from "../parts/part.js";
import { numbersPanel } from "../readouts/index.js";
import { boundPanel } from "./bound/index.js";
import { confusionPanel } from "./confusion/index.js";
import { gridPanel } from "./grid/index.js";
import { rowsPanel } from "./rows/index.js";

/** The panels, by the names that `panels` and `tabs` take. The playground adds its own. */
export const PANELS = new Map<string, Panel>([
  ["numbers", numbersPanel],
  ["grid", gridPanel],
  ["bound", boundPanel],
  ["confusion", confusionPanel],
  ["rows", rowsPanel],
]);
