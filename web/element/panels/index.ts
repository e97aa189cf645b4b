import type { Panel } from "../parts/part.js";
import { numbersPanel } from "../readouts/index.js";

/** The panels, by the names that `panels` and `tabs` take. The playground adds its own. */
export const PANELS = new Map<string, Panel>([["numbers", numbersPanel]]);
