/** The controls of the points: which set they are from, and the pen that adds to them. */
import { html, nothing } from "lit/html.js";
import type { Task } from "../../api/index.js";
import { TASKS } from "../../core/predictor.js";
import { line } from "../../plot/draw.js";
import { listedClasses, pointGlyph } from "../../plot/marks/points.js";
import { isPlane } from "../../figure/data/dataset.js";
import {
  builtInChoice,
  datasetsFor,
  datasetTitle,
  generatorDefaults,
  type DatasetName,
} from "../../figure/data/sets/index.js";
import { icon } from "../parts/icon.js";
import { dropdown, segments, type Options } from "../parts/inputs.js";
import type { Markup } from "../parts/part.js";
import type { Figure } from "../../figure/state/figure.js";
import { WORDS } from "../../figure/text/words/index.js";
import { linear, logarithmic, slider } from "./slider.js";

const SIZES = logarithmic(1, 3.5);
const NOISES = linear(0, 1, 0.01);
/** The pens of more classes than this would not fit side by side. */
const MAX_SEGMENTS = 3;
const ARROW = icon([line("M-2,-7L-6,-3L-2,1M-6,-3H2a4,4 0 0 1 0,8H-1", "boundary", 1.5)]);

/** The choice of a task. */
export function taskView(figure: Figure): Markup {
  const { task, tasks } = WORDS[figure.language].controls;
  const options = TASKS.map((name) => [name, tasks[name]] as const);
  return html`<div class="inline">${dropdown(task, options, figure.task, (name) => chooseTask(figure, name))}</div>`;
}

/** Goes to another task, with the same data if that suits it. */
export function chooseTask(figure: Figure, task: Task): void {
  const set = builtIn(figure);
  if (set) {
    const suited = datasetsFor(task);
    figure.open({ task, dataset: suited.includes(set) ? set : suited[0] });
    return;
  }
  const { settings } = figure.data;
  const { reading, y = [] } = figure.dataset?.table ?? {};
  // A label that was no guess is the target of a regression if it can be, and stays out of a one-class SVM's features.
  const sure = settings.label ?? (reading?.labelGuessed ? undefined : reading?.labelName);
  const fits = task === "regression" ? typeof y[0] === "number" : task === "one-class" || figure.task === "one-class";
  const label = (reading?.schema.kind === "table" && fits && sure) || undefined;
  figure.open({ ...settings, task, label, features: undefined, positive: undefined, negative: undefined });
}

/** The choice of a built-in set. */
export function datasetView(figure: Figure): Markup {
  const { language, task } = figure;
  const { dataset, ownData } = WORDS[language].controls;
  const chosen = builtIn(figure);
  const { data } = figure.settings;
  const sets: Options<DatasetName | undefined> = datasetsFor(task).map((name) => [name, datasetTitle(name, language)]);
  const own = [undefined, (data as File | undefined)?.name ?? ownData] as const;
  const open = (name: DatasetName | undefined): void => name && figure.open({ task, dataset: name });
  return html`<div class="inline">${dropdown(dataset, chosen ? sets : [own, ...sets], chosen, open)}</div>`;
}

/** How many points a generated set has. */
export function sizeView(figure: Figure): Markup {
  const defaults = generator(figure);
  if (!defaults) return nothing;
  const label = WORDS[figure.language].controls.size;
  return slider(figure, { name: "size", label, value: figure.settings.size ?? defaults.size, track: SIZES });
}

/** How noisy a generated set is. */
export function noiseView(figure: Figure): Markup {
  const defaults = generator(figure);
  if (!defaults) return nothing;
  const label = WORDS[figure.language].controls.noise;
  return slider(figure, { name: "noise", label, value: figure.settings.noise ?? defaults.noise, track: NOISES });
}

/** A button that generates the set again from the next seed. */
export function seedView(figure: Figure): Markup {
  const resample = (): void => {
    figure.data.checkpoint();
    figure.set({ seed: (figure.settings.seed + 1) >>> 0 });
  };
  return generator(figure)
    ? html`<button @click=${resample}>${WORDS[figure.language].controls.seed}</button>`
    : nothing;
}

/** The class of the next added point, and the ways to take a change back, which keep the focus when used up. */
export function editView(figure: Figure): Markup {
  const { data } = figure;
  const { undo, redo } = WORDS[figure.language].controls;
  return html`<div class="editing">
    ${penView(figure)}
    <button aria-label=${undo} title=${undo} aria-disabled=${!data.canUndo} @click=${() => data.undo()}>
      ${ARROW}
    </button>
    <button
      class="mirrored"
      aria-label=${redo}
      title=${redo}
      aria-disabled=${!data.canRedo}
      @click=${() => data.redo()}
    >
      ${ARROW}
    </button>
  </div>`;
}

function penView(figure: Figure): Markup {
  const { dataset } = figure;
  if (dataset?.task !== "classification" || !isPlane(dataset) || figure.settings.readonly) return nothing;
  const { pen } = WORDS[figure.language].controls;
  const choose = (classIndex: number): void => {
    figure.pen = classIndex;
    figure.changed();
  };
  const classCount = dataset.classes.length;
  const marked = (classIndex: number): Markup =>
    html`${icon(pointGlyph(classIndex, classCount).strokes)}<span class="name">${figure.className(classIndex)}</span>`;
  const isList = classCount > MAX_SEGMENTS;
  const options = listedClasses(classCount).map(
    (classIndex) => [classIndex, isList ? figure.className(classIndex) : marked(classIndex)] as const,
  );
  if (isList) return dropdown(pen, options, figure.pen, choose);
  return html`<div class="field">
    <span aria-hidden="true">${pen}</span>${segments(pen, options, figure.pen, choose)}
  </div>`;
}

function builtIn({ settings }: Figure): DatasetName | undefined {
  return settings.data === undefined && settings.src === undefined ? builtInChoice(settings).dataset : undefined;
}

function generator(figure: Figure): ReturnType<typeof generatorDefaults> {
  const name = builtIn(figure);
  return name && generatorDefaults(name);
}
