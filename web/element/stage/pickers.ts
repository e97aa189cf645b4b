/** The choice of what to see, where a plane of two classes cannot show it all. */
import { html, nothing } from "lit/html.js";
import { dropdown } from "../parts/inputs.js";
import type { Markup } from "../parts/part.js";
import type { Figure } from "../../figure/state/figure.js";
import { viewNote } from "./scene/captions.js";
import { DECISION, type Measure } from "./scene/projection.js";
import { measureName, type Scene } from "./scene/compose.js";
import { WORDS } from "./words/index.js";

/** The pickers of the axes and of the pair of classes, and a note on what the view is. */
export function pickersView(figure: Figure, scene: Scene): Markup {
  const note = viewNote(figure, scene, true);
  if (!note) return nothing;
  const { X, classes, targets } = scene.dataset;
  return html`<div class="pickers">
      ${X.cols > 2 && !targets ? axisPickers(figure, scene) : nothing}
      ${classes.length > 2 ? pairPickers(figure, scene) : nothing}
    </div>
    <p class="hint view-note">${note}</p>`;
}

function axisPickers(figure: Figure, { dataset, features, measures }: Scene): Markup[] {
  const { across, up } = WORDS[figure.language].view;
  const columns = new Set([...features, ...measures.filter((measure) => typeof measure === "number")]);
  const offered: Measure[] = [DECISION, ...[...columns].sort((a, b) => a - b)];
  const options = offered.map((measure) => [measure, measureName(figure, dataset, measure)] as const);
  return twoOf([across, up], options, measures, (chosen) => {
    figure.set({
      axes: chosen.map((measure) => (typeof measure === "number" ? dataset.featureNames[measure] : measure)),
    });
  });
}

function pairPickers(figure: Figure, { dataset }: Scene): Markup[] {
  const { pair, against } = WORDS[figure.language].view;
  const { fit, settings } = figure;
  const { classes } = dataset;
  const present = fit ? new Set(fit.pairs.flatMap(({ negative, positive }) => [negative, positive])) : classes.keys();
  const options = [...present].map((classIndex) => [classIndex, figure.className(classIndex, dataset)] as const);
  const { negative, positive } = fit?.pairs[figure.pair] ?? { negative: 0, positive: 1 };
  // The pair is the same either way round, but a picker should keep what was chosen in it.
  const isReversed =
    settings.pair?.[0] === String(classes[positive]) || settings.pair?.[1] === String(classes[negative]);
  return twoOf([pair, against], options, isReversed ? [positive, negative] : [negative, positive], (chosen) => {
    figure.set({ pair: chosen.map((classIndex) => String(classes[classIndex])) });
  });
}

/** Two lists of the same options. To choose in one what the other has swaps them. */
function twoOf<Value>(
  labels: readonly string[],
  options: readonly (readonly [Value, string])[],
  chosen: readonly Value[],
  onChoose: (both: Value[]) => void,
): Markup[] {
  return labels.map((label, side) =>
    dropdown(label, options, chosen[side], (value) =>
      onChoose(chosen.map((old, at) => (at === side ? value : old === value ? chosen[side] : old))),
    ),
  );
}
