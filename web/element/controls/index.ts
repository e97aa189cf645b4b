import { html } from "lit/html.js";
import type { Markup, Part } from "../parts/part.js";
import { writePin } from "../../figure/settings/settings.js";
import type { Figure } from "../../figure/state/figure.js";
import { WORDS } from "../../figure/text/words/index.js";
import { datasetView, editView, noiseView, seedView, sizeView, taskView } from "./data.js";
import { formulaView } from "./formula.js";
import {
  classWeightView,
  constantView,
  degreeView,
  epsilonView,
  gammaView,
  kernelControl,
  nuView,
  penaltyView,
  scaleView,
} from "./model.js";
import { leaveOutControl, pruneControl } from "./removal.js";

/** The controls, by the names that `controls` takes, in the order in which they appear. The formula always does. */
export const CONTROLS = {
  task: stateless(taskView),
  dataset: stateless(datasetView),
  size: stateless(sizeView),
  noise: stateless(noiseView),
  seed: stateless(seedView),
  kernel: kernelControl,
  formula: stateless(formulaView),
  c: stateless(penaltyView),
  epsilon: stateless(epsilonView),
  nu: stateless(nuView),
  gamma: stateless(gammaView),
  degree: stateless(degreeView),
  coef0: stateless(constantView),
  "class-weight": stateless(classWeightView),
  scale: stateless(scaleView),
  edit: stateless(editView),
  pin: stateless(pinView),
  prune: pruneControl,
  "leave-out": leaveOutControl,
  reset: stateless(resetView),
};

function stateless(view: (figure: Figure) => Markup): (figure: Figure) => Part {
  return (figure) => ({ view: () => view(figure) });
}

function pinView(figure: Figure): Markup {
  const { pin, pinCurve, unpin } = WORDS[figure.language].controls;
  const label = figure.task === "regression" ? pinCurve : pin;
  const isPinned = figure.settings.pin !== undefined;
  const toggle = (): void => figure.set({ pin: isPinned ? undefined : writePin(figure.settings) });
  return html`<button ?disabled=${!isPinned && !figure.fit} @click=${toggle}>${isPinned ? unpin : label}</button>`;
}

function resetView(figure: Figure): Markup {
  return html`<button @click=${() => figure.reset()}>${WORDS[figure.language].controls.reset}</button>`;
}
