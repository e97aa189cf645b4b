import type { Panel } from "../parts/part.js";
import { numbersPanel } from "../readouts/index.js";
import { alphaPanel } from "./alpha/index.js";
import { biasPanel } from "./bias/index.js";
import { boundPanel } from "./bound/index.js";
import { confusionPanel } from "./confusion/index.js";
import { gridPanel } from "./grid/index.js";
import { lossPanel } from "./loss/index.js";
import { marginsPanel } from "./margins/index.js";
import { multipliersPanel } from "./multipliers/index.js";
import { pathPanel } from "./path/index.js";
import { residualsPanel } from "./residuals/index.js";
import { rocPanel } from "./roc/index.js";
import { rowsPanel } from "./rows/index.js";
import { stepsPanel } from "./steps/index.js";

/** The panels, by the names that `panels` and `tabs` take. The playground adds its own. */
export const PANELS = new Map<string, Panel>([
  ["numbers", numbersPanel],
  ["path", pathPanel],
  ["alpha", alphaPanel],
  ["multipliers", multipliersPanel],
  ["loss", lossPanel],
  ["bias", biasPanel],
  ["margins", marginsPanel],
  ["steps", stepsPanel],
  ["grid", gridPanel],
  ["bound", boundPanel],
  ["confusion", confusionPanel],
  ["roc", rocPanel],
  ["residuals", residualsPanel],
  ["rows", rowsPanel],
]);
